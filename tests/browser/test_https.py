"""The nginx example, run for real in front of two servers, on a port that is not 443."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.support.chromium import HOST, Device
from tests.support.nginx import nginx
from tests.support.services import Redis, SkippingCounts, free_port, migrated


def test_one_setting_is_enough_and_a_server_can_go_down_mid_round(browser, tmp_path):
    port = free_port()
    origin = f"https://{HOST}:{port}"
    with Redis() as redis:
        settings = {"BLOCKFALL_PUBLIC_URL": origin, "REDIS_URL": redis.url}
        servers = [SkippingCounts(migrated(tmp_path), **settings) for _ in range(2)]
        with servers[0], servers[1], nginx(tmp_path, port, servers):
            tablet = Device(browser, port, scheme="https", ignore_https_errors=True)
            tour.sign_up(tablet.page, "sam")
            assert all(cookie["secure"] for cookie in tablet.context.cookies())
            tablet.play("/drop/").place(2)
            for server in servers:
                server.terminate()
                # On the other server the piece would go on falling, and land during a slow start.
                tablet.page.evaluate("dispatchEvent(new Event('blur'))")
                server.start()
                tablet.button("Resume").click()
                tablet.playing()
            tablet.place(1)
            assert tablet.state["placed"] == 3
            code = tour.start_contest(tablet, ["Ana", "Bo"])
            hosting.open_panel(tablet)
            expect(tablet.page.locator(".code")).to_have_attribute("href", f"{origin}/tv/{code}/")
            assert tablet.problems == []


def test_without_the_setting_the_refusal_names_it(browser, site, tmp_path):
    port = free_port()
    with (
        nginx(tmp_path, port, [site, site]) as plain,
        closing(HTTPConnection("127.0.0.1", plain)) as http,
    ):
        http.request("GET", "/tv/")
        assert http.getresponse().headers["Location"] == "https://games.example.org/tv/"
        tablet = Device(browser, port, scheme="https", ignore_https_errors=True)
        tablet.page.goto("/contests/new/")
        tablet.button("Start the contest").click()
        expect(tablet.page.get_by_text("BLOCKFALL_PUBLIC_URL")).to_be_visible()


@pytest.mark.parametrize(
    ("left_out", "on_the_page", "in_the_log"),
    [
        ("proxy_set_header Upgrade", "Upgrade and Connection headers", "must pass Upgrade"),
        ("proxy_set_header Host", "pass on the Host header", "pass the Host header on"),
    ],
)
def test_a_proxys_mistake_is_named(browser, site, tmp_path, left_out, on_the_page, in_the_log):
    port = free_port()
    with nginx(tmp_path, port, [site, site], change=(left_out, "#")):
        tablet = Device(browser, port, scheme="https", ignore_https_errors=True)
        tablet.page.goto("/")
        expect(tablet.page.get_by_text(on_the_page)).to_be_visible()
        tablet.context.close()
    assert site.output.count(in_the_log) == 1


def test_forms_work_behind_a_proxy_that_hides_referrers(tablet):
    def hide(route):
        answer = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
        route.fulfill(response=answer, headers=answer.headers | {"referrer-policy": "no-referrer"})

    tablet.page.route("**/contests/new/", hide, times=1)
    assert tour.start_contest(tablet, ["Ana", "Bo"])
