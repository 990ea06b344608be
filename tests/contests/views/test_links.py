import pytest

from games.web import links
from tests.support.clubs import Circle


@pytest.fixture(autouse=True)
def network(monkeypatch):
    monkeypatch.setattr(links, "network_addresses", lambda: ["192.168.1.20"])


@pytest.mark.parametrize(
    ("opened", "listening", "lasting", "shared"),
    [
        ("http://Den.local:8000", "0.0.0.0", False, "http://192.168.1.20:8000"),
        ("http://den.local", "::", False, "http://192.168.1.20"),
        ("http://den.local:8000", "10.0.0.7", False, "http://den.local:8000"),
        ("https://den.local", "0.0.0.0", False, "https://den.local"),
        ("http://den.local:8000", "0.0.0.0", True, "http://den.local:8000"),
        ("http://localhost:8000", "0.0.0.0", True, "http://192.168.1.20:8000"),
    ],
)
def test_a_name_that_a_phone_may_not_reach_gives_way_to_the_ip_address(
    rf, monkeypatch, opened, listening, lasting, shared
):
    monkeypatch.setattr(links.BoundAddress, "host", listening)
    scheme, host = opened.split("://")
    request = rf.get("/", headers={"Host": host}, secure=scheme == "https")
    assert links.shareable_url(request, "/join/", lasting=lasting) == f"{shared}/join/"


def test_a_clubs_link_keeps_the_name_that_lasts_and_the_join_link_does_not(owner):
    circle, by_name = Circle(owner), {"Host": "den.local"}
    code = circle.evening(["Ana", "Bo"]).contest.code
    assert (
        f"http://den.local{circle.link}" in owner.get(f"{circle.url}tools/", headers=by_name).text
    )
    assert "192.168.1.20/join/" in owner.get(f"/tv/{code}/", headers=by_name).text
