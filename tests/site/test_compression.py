import gzip
import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import get_resolver

from blockfall_site.web.compression import SECRET_LINKS, CompressionMiddleware
from contests.models.clubs import new_link
from games.accounts import first_admin
from tests.support.clubs import Circle
from tests.support.evening import Evening

GZIP = {"accept-encoding": "gzip, deflate"}


def is_compressed(visitor, path):
    response = visitor.get(path, headers=GZIP)
    assert response.status_code == 200, path
    return "Content-Encoding" in response


def test_the_scripts_catalog_is_compressed(client):
    assert b"gettext" in gzip.decompress(client.get("/words.js?lang=de", headers=GZIP).content)


def test_pages_and_exports_are_compressed(owner, staff):
    circle = Circle(owner)
    contest = circle.evening("ABCDEFGH").contest.get_absolute_url()
    for path in ["/", "/me/", "/contests/new/", contest, f"{contest}standings.json"]:
        assert is_compressed(owner, path), path
    assert is_compressed(staff, "/admin/")


def test_the_length_of_a_page_is_padded_at_random(client):
    assert len({len(client.get("/words.js", headers=GZIP).content) for _ in range(10)}) > 1


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip;q=0", None), ("gzip; q=0.00, br", None), ("", None), ("gzip;q=0.5", "gzip")],
)
def test_a_page_is_compressed_only_for_whoever_accepts_that(client, accepted, encoding):
    response = client.get("/words.js", headers={"accept-encoding": accepted})
    assert response.get("Content-Encoding") == encoding
    assert "Accept-Encoding" in response["Vary"]


def test_nothing_that_holds_a_secret_link_is_compressed(owner, staff):
    circle = Circle(owner)
    circle.night(Ana=1, Bo=2, Cy=3, Di=4, Ed=5)
    contest, link = circle.evening(["Ana", "Bo"]).contest, circle.link
    tools = f"{contest.get_absolute_url()}tools/"
    of_the_club = [f"{circle.url}tools/", f"{circle.url}season.json", link, f"{link}tv/"]
    for path in [tools, *of_the_club, f"/accounts/login/?next={link}"]:
        assert not is_compressed(owner, path), path
    assert not is_compressed(staff, f"/admin/contests/contest/{contest.pk}/change/")
    assert not is_compressed(staff, re.search(r'/contests/host/[^"]+', owner.get(tools).text)[0])


def test_the_first_admins_page_is_not_compressed(db, guest):
    assert not is_compressed(guest, first_admin.setup_path())


def test_every_route_with_a_token_or_a_link_in_it_counts_as_secret():
    routes = [f"/{each[1]}" for each in extract_views_from_urlpatterns(get_resolver().url_patterns)]
    secret = [route for route in routes if re.search(r"<[^>]*(token|link|secret|key)>", route)]
    assert {route.split("<")[0] for route in secret} == set(SECRET_LINKS)


@pytest.mark.parametrize("link", ["/club/{}/", "?next=%2Fclub%2F{}%2F"])
def test_a_new_page_with_a_secret_link_needs_no_marking(rf, link):
    page = CompressionMiddleware(lambda _: HttpResponse(link.format(new_link()) + " " * 1000))
    assert "Content-Encoding" not in page(rf.get("/new/", headers=GZIP))


async def test_a_stream_is_sent_as_it_is(rf):
    async def chunks():
        for _ in range(2):
            yield b" " * 1000

    response = CompressionMiddleware(lambda _: StreamingHttpResponse(chunks()))(
        rf.get("/new/", headers=GZIP)
    )
    assert [chunk async for chunk in response] == [b" " * 1000] * 2


def test_the_play_pages_repeat_nothing_of_their_address(transactional_db, guest):
    evening, gzipped = Evening(guest), {"Accept-Encoding": "gzip"}
    path = evening.contest.get_absolute_url()
    turn = guest.get(f"{path}?turn=planted&next=planted&lang=planted", headers=gzipped)
    page = gzip.decompress(turn.content).decode()
    assert ("Pass to" in page, "planted" in page, "/contests/host/" in page) == (True, False, False)
    assert "Content-Encoding" not in guest.get(f"{path}tools/", headers=gzipped)
    solo = guest.get("/?lesson=planted&next=planted&lang=planted", headers=gzipped)
    assert b"planted" not in gzip.decompress(solo.content)
