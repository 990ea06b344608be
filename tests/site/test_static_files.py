import gzip
import zlib

import pytest

from tests.support.services import ROOT

GZIP = {"Accept-Encoding": "gzip, deflate"}


@pytest.mark.parametrize("path", ["js/link.js", "css/play.css", "admin/css/base.css"])
def test_a_file_is_compressed_in_one_piece_for_whoever_accepts_that(client, path):
    plain, packed = (client.get(f"/static/{path}", headers=each) for each in [{}, GZIP])
    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert packed["Vary"] == "Accept-Encoding"
    # Like a browser, and unlike gzip.decompress, this stops after the first piece.
    assert zlib.decompress(packed.content, wbits=31) == plain.content


def test_a_script_is_served_as_it_is_written(client):
    assert client.get("/static/js/dom.js").content == (ROOT / "static/js/dom.js").read_bytes()


def test_a_browser_asks_each_time_and_is_told_when_nothing_has_changed(client):
    first = client.get("/static/js/dom.js", headers=GZIP)
    assert first["Cache-Control"].startswith("max-age=0")
    again = GZIP | {"If-None-Match": first["ETag"]}
    assert client.get("/static/js/dom.js", headers=again).status_code == 304
    assert client.get("/static/js/link.js", headers=again).status_code == 200


def test_the_scripts_catalog_is_compressed(client):
    assert b"gettext" in gzip.decompress(client.get("/words.js?lang=de", headers=GZIP).content)


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/contests/new/", "/me/export.json", "/static/none.js"])
def test_nothing_that_could_hold_a_secret_is_compressed(client, path):
    assert "Content-Encoding" not in client.get(path, headers=GZIP)
