from ipaddress import ip_network

import pytest

from blockfall_site.gateway import client_address
from blockfall_site.hosts import is_own_origin
from games.web import links

PUBLIC = "https://games.example.org:8443"


@pytest.mark.parametrize(
    "host",
    ["localhost", "192.168.1.5:8000", "[fe80::1]", "den", "DEN.local", "den.lan", "a.home.arpa"],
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
