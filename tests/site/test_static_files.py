import gzip

import pytest
from channels.testing import HttpCommunicator
from django.templatetags.static import static

from blockfall_site.web import static_urls
from blockfall_site.web.static_files import with_static_files
from tests.support.evening import Evening
from tests.support.services import ROOT

GZIP = {"accept-encoding": "gzip, deflate"}


async def get(application, path, headers=GZIP, method="GET"):
    sent = [(name.encode(), value.encode()) for name, value in headers.items()]
    answer = await HttpCommunicator(application, method, path, headers=sent).get_response()
    return answer | {name.decode(): value.decode() for name, value in answer["headers"]}


@pytest.fixture(scope="module")
def files():
    return with_static_files(None)


@pytest.mark.parametrize("name", ["js/link.js", "css/play.css", "icons/icon.svg"])
async def test_a_file_comes_as_it_is_written_and_compressed_for_whoever_accepts_that(files, name):
    plain, packed = [await get(files, f"/static/{name}", headers) for headers in [{}, GZIP]]
    assert plain["body"] == gzip.decompress(packed["body"]) == (ROOT / "static" / name).read_bytes()
    assert (plain.get("content-encoding"), packed["content-encoding"]) == (None, "gzip")
    assert (packed["content-length"], packed["vary"]) == (
        str(len(packed["body"])),
        "Accept-Encoding",
    )


async def test_at_a_plain_address_a_browser_asks_each_time_and_hears_that_it_is_the_same(files):
    first = await get(files, "/static/js/dom.js")
    assert first["cache-control"].startswith("max-age=0")
    again = GZIP | {"if-none-match": first["etag"]}
    assert (await get(files, "/static/js/dom.js", again))["status"] == 304
    assert (await get(files, "/static/js/link.js", again))["status"] == 200


@pytest.mark.parametrize("headers", [{}, GZIP])
async def test_a_file_may_be_kept_for_good_only_under_this_releases_fingerprint(files, headers):
    paths = [static("js/dom.js"), "/static/0123456789/js/dom.js", static("none.js")]
    ours, earlier, missing = [await get(files, path, headers) for path in paths]
    assert ours["cache-control"] == "max-age=31536000, public, immutable"
    assert (earlier["cache-control"], earlier["body"]) == ("max-age=0, public", ours["body"])
    assert (missing["status"], missing.get("cache-control")) == (404, None)


def test_the_fingerprint_follows_names_and_contents_and_not_the_place(settings, tmp_path):
    def fingerprint(folder, name, text):
        settings.STATICFILES_DIRS = [tmp_path / folder]
        (tmp_path / folder / "js").mkdir(parents=True)
        (tmp_path / folder / "js" / name).write_text(text)
        return static_urls.fingerprint.__wrapped__()

    first, copy = fingerprint("a", "dom.js", "old"), fingerprint("b", "dom.js", "old")
    edited, renamed = fingerprint("c", "dom.js", "new"), fingerprint("d", "page.js", "old")
    assert first == copy
    assert len({first, edited, renamed}) == 3


def test_in_development_nothing_is_kept(settings):
    settings.DEVELOPMENT = True
    assert static("js/dom.js") == "/static/js/dom.js"


@pytest.mark.parametrize("development", [False, True])
@pytest.mark.parametrize("name", ["none.js", "js/", "../manage.py", "%2e%2e/manage.py"])
async def test_nothing_else_is_there(settings, development, name):
    settings.DEVELOPMENT = development
    assert (await get(with_static_files(None), f"/static/{name}"))["status"] == 404


def test_the_scripts_catalog_is_compressed(client):
    assert b"gettext" in gzip.decompress(client.get("/words.js?lang=de", headers=GZIP).content)


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/me/", "/contests/new/", "/me/export.json"])
def test_nothing_that_could_hold_a_secret_is_compressed(client, path):
    assert "Content-Encoding" not in client.get(path, headers=GZIP)


def test_the_pages_that_are_compressed_repeat_nothing_of_their_address(transactional_db, guest):
    evening, gzipped = Evening(guest), {"Accept-Encoding": "gzip"}
    path = evening.contest.get_absolute_url()
    turn = guest.get(f"{path}?turn=planted&next=planted&lang=planted", headers=gzipped)
    page = gzip.decompress(turn.content).decode()
    assert ("Pass to" in page, "planted" in page, "/contests/host/" in page) == (True, False, False)
    assert "Content-Encoding" not in guest.get(f"{path}tools/", headers=gzipped)
    solo = guest.get("/?lesson=planted&next=planted&lang=planted", headers=gzipped)
    assert b"planted" not in gzip.decompress(solo.content)
