import gzip

import pytest
from channels.testing import HttpCommunicator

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


async def test_a_browser_asks_each_time_and_is_told_when_nothing_has_changed(files):
    first = await get(files, "/static/js/dom.js")
    assert first["cache-control"].startswith("max-age=0")
    again = GZIP | {"if-none-match": first["etag"]}
    assert (await get(files, "/static/js/dom.js", again))["status"] == 304
    assert (await get(files, "/static/js/link.js", again))["status"] == 200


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
