import re
from ipaddress import ip_network

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from blockfall_site import environment
from blockfall_site.server import starting
from blockfall_site.server.welcome import welcome
from blockfall_site.web.gateway import client_address
from blockfall_site.web.hosts import is_own_origin
from games.web import links
from tests.support.services import ROOT

PUBLIC = "https://games.example.org:8443"


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "192.168.1.5:8000", "[fe80::1]", "den", "DEN.local", "den.lan"),
        *("a.home.arpa", "pi.home", "pi.internal", "pi.localdomain"),
    ],
)
def test_a_home_server_answers_to_home_names(client, host):
    assert client.get("/tv/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    ("public", "host"),
    [
        (None, "evil.example"),
        (None, "den.local.evil.example"),
        (None, "<b>"),
        (PUBLIC, "den.local"),
    ],
)
def test_another_name_is_refused_with_the_setting_that_would_allow_it(
    client, settings, public, host
):
    settings.PUBLIC_URL = public
    response = client.get("/tv/", headers={"Host": host})
    assert (response.status_code, response["Content-Type"]) == (400, "text/plain; charset=utf-8")
    assert "BLOCKFALL_PUBLIC_URL" in response.text
    assert "BLOCKFALL_ALLOWED_HOSTS" in response.text


@pytest.mark.parametrize("public", [None, "http://games.example.org"])
def test_an_allowed_host_works_beside_the_usual_ones(client, settings, monkeypatch, public):
    monkeypatch.setenv("BLOCKFALL_ALLOWED_HOSTS", " http://PI.fritz.box:8000/, *.ts.net,")
    settings.OTHER_HOSTS, settings.PUBLIC_URL = environment.allowed_hosts(), public
    assert settings.OTHER_HOSTS == ["pi.fritz.box", ".ts.net"]
    for host in ["pi.fritz.box:8000", "pi.tail1.ts.net", "games.example.org" if public else "den"]:
        policy = client.get("/tv/", headers={"Host": host})["Content-Security-Policy"]
        assert (f"ws://{host}" in policy, is_own_origin(f"http://{host}", host)) == (True, True)
        assert not is_own_origin("http://evil.example", host)


def test_an_allowed_host_that_is_no_name_is_refused(monkeypatch):
    monkeypatch.setenv("BLOCKFALL_ALLOWED_HOSTS", "pi.box,my_pc/games")
    with pytest.raises(ImproperlyConfigured, match=r"BLOCKFALL_ALLOWED_HOSTS.*my_pc/games"):
        environment.allowed_hosts()


def with_network(monkeypatch, routed, *adapters):
    def ip(text):
        address, _, prefix = text.partition("/")
        return ifaddr.IP(address, int(prefix or 24), "")

    listed = [ifaddr.Adapter("", "", [ip(each) for each in ips]) for ips in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(links, "routed_address", lambda: routed)


def test_the_host_is_given_the_routed_address_and_what_else_to_try(monkeypatch):
    unplugged, two_on_one = ["192.168.56.1"], ["10.0.0.6", "10.0.0.7"]
    with_network(monkeypatch, "10.0.0.7", ["127.0.0.1", "169.254.3.3"], unplugged, two_on_one)
    said = welcome(links.served_origins("0.0.0.0", 8000), None, "cp1252")
    assert said.splitlines()[1] == "  http://10.0.0.7:8000/"
    assert "port 8000 through" in said
    assert "--host 192.168.56.1, --host 10.0.0.6\n" in said
    assert "█" not in said


@pytest.mark.parametrize(("listed", "host"), [(["10.0.0.7"], "10.0.0.7"), ([], "localhost")])
def test_with_no_route_or_no_address_it_still_serves(monkeypatch, listed, host):
    with_network(monkeypatch, None, listed)
    assert links.served_origins("0.0.0.0", 8000)[0] == f"http://{host}:8000"


@pytest.mark.parametrize(
    ("routed", "other"), [("10.8.0.2", "10.8.0.2/32"), (None, "172.17.0.1/16")]
)
def test_the_wifi_comes_before_a_vpn_or_a_container_bridge(monkeypatch, routed, other):
    with_network(monkeypatch, routed, [other], ["192.168.1.20"])
    assert links.network_addresses() == ["192.168.1.20", other.partition("/")[0]]


def test_the_system_is_asked_for_its_route(monkeypatch):
    monkeypatch.setattr(links, "_FAR_AWAY", ("127.0.0.9", 9))
    assert links.routed_address() == "127.0.0.1"


def test_compose_passes_every_setting_on_and_trusts_only_its_proxy():
    compose = (ROOT / "compose.yaml").read_text()
    documented = re.findall(
        r"^\| `([A-Z_]+)` ", (ROOT / "docs/configuration.md").read_text(), re.MULTILINE
    )
    assert {name for name in documented if f" {name}: " not in compose} == {
        "BLOCKFALL_DATA_DIR",
        "BLOCKFALL_BACKUP_DIR",
        "BLOCKFALL_DEVELOPMENT",
    }
    proxy = re.search(r"ipv4_address: (\S+)", compose)[1]
    assert f"BLOCKFALL_TRUSTED_PROXIES: {proxy},$" in compose


def test_a_name_that_no_setting_could_allow_is_refused_with_its_own_cause(client):
    response = client.get("/tv/", headers={"Host": "my_pc:8000"})
    assert (response.status_code, "underscore" in response.text) == (400, True)


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        (PUBLIC, "games.example.org:8443", True),
        (PUBLIC, "games.example.org", True),
        (PUBLIC, "127.0.0.1:8000", True),
        ("https://games.example.org", "games.example.org", False),
        ("http://games.example.org:8443", "games.example.org:8443", False),
    ],
)
def test_with_a_public_url_only_that_origin_opens_sockets(settings, origin, host, allowed):
    settings.PUBLIC_URL = PUBLIC
    assert is_own_origin(origin, host) == allowed


@pytest.mark.parametrize(
    ("peer", "header", "client_is"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "made-up, 198.51.100.7, 198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_the_client_is_the_first_stranger_from_the_right(settings, peer, header, client_is):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert client_address(peer, header) == client_is


def test_a_server_on_every_address_offers_the_network_ones_first(monkeypatch):
    monkeypatch.setattr(links, "network_addresses", lambda: ["192.168.1.5"])
    assert links.served_origins("0.0.0.0", 80) == ["http://192.168.1.5:80", "http://localhost:80"]


def test_the_content_security_policy_allows_only_this_origin(client):
    policy = client.get("/tv/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    sources = {source for directive in policy.split("; ") for source in directive.split()[1:]}
    assert sources == {"'none'", "'self'", "ws://testserver"}


@pytest.mark.parametrize(
    ("before", "is_said"), [("", False), ("10.0.0.7", False), ("10.0.0.9", True)]
)
def test_serve_says_when_its_address_has_changed_and_which_one_lasts(db, before, is_said):
    if before:
        starting.note_address(f"http://{before}:9000")
    now = "http://10.0.0.7:8000"
    said = welcome([now], None, "utf-8", starting.note_address(now))
    assert ("it was 10.0.0.9" in said, ".local:8000/" in said) == (is_said, is_said)
