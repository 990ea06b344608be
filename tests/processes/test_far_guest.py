"""The recipe for a guest who is far away, with nginx standing in for the tunnel."""

import re
import socket
import ssl
from contextlib import closing
from http.client import HTTPSConnection
from types import SimpleNamespace

import pytest

from tests.support.nginx import nginx
from tests.support.remote import Visitor
from tests.support.services import PATIENCE_SECONDS, ROOT, SkippingCounts, free_port, migrated

RECIPE = (ROOT / "docs/deployment.md").read_text().partition("## A guest who is far away")[2]
SETTINGS = dict(re.findall(r"(BLOCKFALL_\w+)=(\S+)", RECIPE.partition("\n## ")[0]))
NAME = SETTINGS["BLOCKFALL_ALLOWED_HOSTS"]
NGINX_LINE = re.search(r"`(proxy_set_header .+?)`", RECIPE)[1]

# The certificate was made a moment ago, and nobody has signed it.
UNCHECKED = ssl.create_default_context()
UNCHECKED.check_hostname, UNCHECKED.verify_mode = False, ssl.CERT_NONE


class FarVisitor(Visitor):
    """Asks for the tunnel's name, which here leads to nginx on loopback."""

    def connection(self):
        connection = HTTPSConnection(NAME, self.server.port)
        connection.sock = UNCHECKED.wrap_socket(self._dial(), server_hostname=NAME)
        return connection

    def open(self, path):
        return super().open(path, sock=self._dial(), ssl=UNCHECKED)

    def _dial(self):
        return socket.create_connection(("127.0.0.1", self.server.port), PATIENCE_SECONDS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with SkippingCounts(migrated(tmp_path_factory.mktemp("site")), **SETTINGS) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def far(request, site, tmp_path):
    port, added = free_port(), getattr(request, "param", NGINX_LINE)
    tunnel = SimpleNamespace(port=port, url=f"https://{NAME}:{port}")
    with (
        nginx(tmp_path, port, [site, site], change=("location / {", f"location / {{ {added}")),
        closing(FarVisitor(tunnel)) as visitor,
    ):
        yield visitor


def test_a_far_guest_and_one_in_the_room_start_together_and_both_score(site, far):
    host = Visitor(site)
    contest = host.start_contest(["Ana", "Bo"], together="on")
    code = host.get(f"{contest}standings.json").json()["code"]
    with closing(Visitor(site)) as near:
        for name, guest in {"Ana": near, "Bo": far}.items():
            assert guest.post(f"/join/{code}/", name=name).status == 302
            assert host.post(f"{contest}seats/", name=name, seat="admit").status == 302
        assert f"{far.server.url}/join/" in far.get(f"/tv/{code}/").text
        turns = [guest.play(f"/ws/seats/{code}/play/") for guest in [near, far]]
        for turn in turns:
            turn.send("resume")
        for turn in turns:
            turn.until(phase="countdown")
        site.end_counts()
        for pieces, turn in enumerate(turns, start=1):
            turn.until(phase="playing")
            turn.place(pieces)
            turn.command("end", "over")
    scores = {turn.state["player"]: turn.state["score"] for turn in turns}
    standings = host.get(f"{contest}standings.json").json()["standings"]
    assert {row["name"]: row["score"] for row in standings} == scores
    assert all(scores.values())
    assert far.get(f"{contest}standings.json").status == 404


def test_only_the_far_guests_cookies_and_sockets_are_kept_to_https(site, far):
    for guest, scheme in [(far, "wss"), (Visitor(site), "ws")]:
        headers = guest.get("/join/").headers
        secure = {"; Secure" in cookie for cookie in headers.get_all("Set-Cookie")}
        assert secure == {guest is far}
        assert f" {scheme}://" in headers["Content-Security-Policy"]


def test_coming_from_the_same_computer_does_not_lead_to_the_first_admins_link(site, far):
    link = re.search(r"/accounts/setup/\S+", site.output)[0]
    for path in ["/", "/admin/", "/admin/login/", "/accounts/login/", "/accounts/signup/"]:
        reply = far.get(path)
        assert "/accounts/setup/" not in f"{reply.headers}{reply.text}"
    assert [far.get(path).status for path in [f"{link[:-2]}/", link]] == [404, 200]


@pytest.mark.parametrize("far", [""], indirect=True)
def test_the_log_names_the_header_that_a_proxy_left_out(site, far):
    assert far.post("/join/", code="AAAAAA").status == 403
    assert "have it send X-Forwarded-Proto" in site.output
