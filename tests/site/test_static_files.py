import gzip
import re
import shutil

import fontpkg
import pytest
from channels.testing import HttpCommunicator
from django.templatetags.static import static

from blockfall_site.web import static_urls
from blockfall_site.web.static_copy import compressed_copy
from blockfall_site.web.static_files import with_static_files
from tests.support.services import ROOT

GZIP = {"accept-encoding": "gzip, deflate"}
FOR_GOOD = "max-age=315360000, public, immutable"
LINK_JS = (ROOT / "static/js/network/link.js").read_bytes()


async def get(application, path, headers=GZIP, method="GET"):
    sent = [(name.encode(), value.encode()) for name, value in headers.items()]
    answer = await HttpCommunicator(application, method, path, headers=sent).get_response()
    return answer | {name.decode(): value.decode() for name, value in answer["headers"]}


@pytest.fixture(scope="module")
def files():
    return with_static_files(None)


@pytest.mark.parametrize("name", ["js/network/link.js", "css/play/play.css", "icons/icon.svg"])
async def test_a_file_comes_as_it_is_written_and_compressed_for_whoever_accepts_that(files, name):
    plain, packed = [await get(files, f"/static/{name}", headers) for headers in [{}, GZIP]]
    assert plain["body"] == gzip.decompress(packed["body"]) == (ROOT / "static" / name).read_bytes()
    assert (plain.get("content-encoding"), packed["content-encoding"]) == (None, "gzip")
    assert (packed["content-length"], packed["vary"]) == (
        str(len(packed["body"])),
        "Accept-Encoding",
    )


async def test_a_file_that_has_been_sent_whole_can_still_be_had_in_part(files):
    await get(files, "/static/js/network/link.js", {})
    part = await get(files, "/static/js/network/link.js", {"range": "bytes=2-9"})
    assert (part["status"], part["body"]) == (206, LINK_JS[2:10])


async def test_at_a_plain_address_a_browser_asks_each_time_and_hears_that_it_is_the_same(files):
    first = await get(files, "/static/js/browser/dom.js")
    assert first["cache-control"].startswith("max-age=0")
    again = GZIP | {"if-none-match": first["etag"]}
    assert (await get(files, "/static/js/browser/dom.js", again))["status"] == 304
    assert (await get(files, "/static/js/network/link.js", again))["status"] == 200


@pytest.mark.parametrize("headers", [{}, GZIP])
async def test_a_file_may_be_kept_for_good_only_under_this_releases_fingerprint(files, headers):
    paths = [static("js/browser/dom.js"), "/static/0123456789/js/browser/dom.js", static("none.js")]
    ours, earlier, missing = [await get(files, path, headers) for path in paths]
    assert ours["cache-control"] == FOR_GOOD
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
    assert static("js/browser/dom.js") == "/static/js/browser/dom.js"


@pytest.mark.parametrize("development", [False, True])
@pytest.mark.parametrize("name", ["none.js", "js/", "../manage.py", "%2e%2e/manage.py"])
async def test_nothing_else_is_there(settings, development, name):
    settings.DEVELOPMENT = development
    assert (await get(with_static_files(None), f"/static/{name}"))["status"] == 404


@pytest.mark.parametrize("accepted", ["gzip;q=0", "br, gzip; q=0.0", "identity"])
async def test_a_file_is_not_compressed_for_whoever_refuses_that(files, accepted):
    answer = await get(files, "/static/js/network/link.js", {"accept-encoding": accepted})
    assert (answer["body"], answer.get("content-encoding")) == (LINK_JS, None)


async def test_the_two_forms_of_a_file_share_no_strong_tag(files):
    plain, packed = [
        await get(files, "/static/js/network/link.js", headers) for headers in [{}, GZIP]
    ]
    assert plain["etag"].startswith("W/") or plain["etag"] != packed["etag"]


async def test_the_typeface_is_where_the_style_sheet_looks_for_it(files):
    name = re.search(r'"\.\./\.\./(.*\.ttf)"', (ROOT / "static/css/site/base.css").read_text())[1]
    answer = await get(files, f"/static/{name}")
    assert gzip.decompress(answer["body"]) == fontpkg.path("Nunito").read_bytes()


async def test_the_admins_files_are_there_too(files):
    answer = await get(files, static("admin/css/base.css"))
    assert (answer["status"], answer["cache-control"]) == (200, FOR_GOOD)


async def test_in_development_an_edit_shows_at_once(settings, tmp_path):
    settings.DEVELOPMENT, settings.STATICFILES_DIRS = True, [tmp_path]
    files = with_static_files(None)
    for text in [b"old " * 100, b"newer " * 100]:
        (tmp_path / "page.js").write_bytes(text)
        assert (await get(files, "/static/page.js"))["body"] == text


async def test_the_copy_is_made_once_and_again_if_it_is_damaged(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    earlier_release = tmp_path / "static-cache" / "0123456789"
    earlier_release.mkdir(parents=True)
    packed = compressed_copy() / "js" / "network" / "link.js.gz"
    made = packed.stat().st_ctime_ns
    compressed_copy()
    assert (packed.stat().st_ctime_ns, earlier_release.exists()) == (made, False)
    packed.write_bytes(b"")
    answer = await get(with_static_files(None), "/static/js/network/link.js")
    assert gzip.decompress(answer["body"]) == LINK_JS


async def test_without_its_copy_a_server_sends_the_originals(settings, tmp_path, caplog):
    settings.DATA_DIR = tmp_path
    deleted = with_static_files(None)
    shutil.rmtree(tmp_path / "static-cache")
    (tmp_path / "static-cache").touch()
    never_made = with_static_files(None)
    assert not caplog.text
    for files in [deleted, never_made]:
        answer = await get(files, static("js/network/link.js"))
        assert (answer["body"], answer["cache-control"]) == (LINK_JS, FOR_GOOD)
    assert caplog.text.count("sent uncompressed") == 1
