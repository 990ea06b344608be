import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.hands import press_key
from tests.browser.scripted import ScriptedPlay
from tests.support.remote import Visitor
from tests.support.services import SkippingCounts, migrated


@pytest.fixture
def far_away(new_device, proxy):
    return new_device(port=proxy.port)


def connection_lost(device):
    return device.page.get_by_role("heading", name="Connection lost")


def back_and_paused(device):
    device.until(phase="paused", reason="reconnected")
    expect(device.button("Resume")).to_be_visible()
    return device.state


def test_when_the_socket_only_looks_open_the_server_pauses_and_the_page_reconnects(far_away, proxy):
    far_away.play("/").page.keyboard.press("ArrowLeft")
    before = far_away.settle()
    proxy.freeze_open_connections()
    after = back_and_paused(far_away)
    assert (after["session"], after["active"]["x"]) == (before["session"], before["active"]["x"])
    far_away.button("Resume").click()
    far_away.playing().drop()
    assert far_away.state["placed"] == 1


def test_moves_show_through_a_stall_which_pauses_and_they_are_not_played_after_it(far_away, proxy):
    proxy.round_trip_ms = 200
    far_away.play("/drop/").place(1)
    before = far_away.state
    proxy.stall()
    press_key(far_away, "ArrowLeft", "ArrowLeft")
    assert far_away.shown()["active"]["x"] == before["active"]["x"] - 1
    far_away.page.keyboard.press("Space")
    expect(connection_lost(far_away)).to_be_visible()
    far_away.page.wait_for_timeout(1000)  # The stall itself: three seconds in all.
    proxy.flow()
    after = back_and_paused(far_away)
    assert (after["placed"], after["active"]["x"]) == (1, before["active"]["x"])


def test_a_lost_server_shows_plainly_and_the_session_returns_with_it(new_device, tmp_path):
    with SkippingCounts(migrated(tmp_path)) as server:
        tablet = new_device(port=server.port).play("/")
        tablet.place(2)
        board = tablet.state["board"]
        server.terminate()
        expect(connection_lost(tablet)).to_be_visible()
        server.start()
        assert back_and_paused(tablet)["board"] == board


@pytest.mark.parametrize("cached", [False, True])
def test_back_to_the_game_reconnects_and_is_current(tablet, cached):
    tablet.play("/drop/").place(2)
    if cached:
        # What a browser does to a page that it keeps for Back, whatever the headers say.
        for event in ["pagehide", "pageshow"]:
            tablet.page.evaluate(
                f"dispatchEvent(new PageTransitionEvent('{event}', {{persisted: true}}))"
            )
    else:
        tablet.link("My scores").click()
        tablet.page.wait_for_url("**/me/")
        tablet.page.go_back()
    expect(tablet.button("Resume")).to_be_visible()
    assert tablet.shown()["placed"] == 2


def test_copied_is_said_only_where_there_is_a_clipboard(tablet):
    tour.start_contest(tablet, ["Ana", "Bo"])
    tablet.page.goto(f"{tablet.page.url}tools/")
    tablet.page.get_by_text("Move hosting to another device").click()
    tablet.page.get_by_text("Show the link").click()
    tablet.button("Copy").click()
    expect(tablet.button("Copied")).to_be_visible()


def test_a_form_from_a_stale_tab_can_be_sent_again_and_makes_one_contest(tablet):
    page = tablet.page
    page.goto("/contests/new/")
    page.get_by_label("Player 1").fill("Ana, Bo")
    other = tablet.context.new_page()
    tour.sign_up(other, "stale")
    tablet.button("Start the contest").click()
    with page.expect_request("**/contests/new/") as sent:
        tablet.button("Send it again").click()
    expect(page.get_by_role("heading", name="Pass to Ana")).to_be_visible()
    again = "body => fetch('/contests/new/', {method: 'POST', body: new URLSearchParams(body)})"
    assert (
        page.evaluate(f"body => ({again})(body).then(r => r.url)", sent.value.post_data) == page.url
    )


def test_no_socket_is_tried_again_until_the_server_answers(tablet):
    """Firefox holds each new one back for longer after one that failed."""
    play = ScriptedPlay(tablet)
    probes, sockets = [], []
    probe = re.compile(r"/ws/\?")
    tablet.page.route(probe, lambda route: probes.append(route) or route.abort())
    tablet.page.route_web_socket(
        "**/ws/**", lambda socket: sockets.append(socket) or socket.close()
    )
    play.socket.close()
    tablet.wait_for(lambda: play.run(500) or len(probes) >= 5)
    assert len(sockets) == 1
    tablet.page.unroute(probe)
    tablet.wait_for(lambda: play.run(100) or len(sockets) > 1)


def test_pings_carry_the_round_trip_even_in_busy_play(far_away, proxy):
    proxy.round_trip_ms = 120
    far_away.play("/drop/")
    far_away.page.keyboard.down("ArrowLeft")
    far_away.wait_for(lambda: any("rtt" in message for message in far_away.sent))
    assert next(message["rtt"] for message in far_away.sent if "rtt" in message) >= 120


def test_a_speed_that_never_reached_the_server_is_not_shown_as_chosen(far_away, proxy):
    page = far_away.play("/").page
    far_away.button("Settings").click()
    far_away.until(phase="paused")
    proxy.freeze_open_connections()
    page.get_by_role("radio", name="Expert").click()
    expect(page.get_by_text("The speed did not change to Expert")).to_be_visible()
    assert far_away.until(reason="reconnected")["speed"] == "standard"
    expect(page.get_by_role("radio", name="Standard")).to_be_checked()


def test_a_setting_changed_while_the_server_is_away_is_saved_when_it_is_back(new_device):
    phone = new_device("phone").play("/drop/")
    page, mirrored = phone.page, phone.page.get_by_label("Mirrored buttons")
    warning = page.get_by_text("will be saved when it is back")
    page.route("**/preferences/*", lambda route: route.abort())
    phone.button("Settings").click()
    mirrored.check()
    expect(warning).to_be_in_viewport(ratio=1)
    page.reload()
    phone.button("Settings").click()
    expect(mirrored).to_be_checked()
    expect(warning).to_be_visible()
    page.unroute("**/preferences/*")
    expect(warning).to_be_hidden()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(mirrored).to_be_checked()


def test_results_that_a_rematch_outdates_do_not_call_off_its_slow_answer(tablet, site):
    page, rematches = tablet.page, []
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    tour.record_while_away(tablet, site, code, [1, 2])
    tour.skip_finale(tablet)
    page.route("**/rematch/", lambda route: rematches.extend([route]))
    tablet.button("Play again").click(no_wait_after=True)
    tablet.wait_for(lambda: rematches, "the rematch to be asked for")
    # The page gives up on its request after ten seconds, which a new process can take to start.
    host = Visitor(site)
    host.cookies = {cookie["name"]: cookie["value"] for cookie in tablet.context.cookies()}
    host.post(f"{urlsplit(page.url).path}rename/", name="Bo", new_name="Bob")
    expect(page.frame_locator("#show").locator(".winner h2")).to_contain_text("Bob")
    rematches[0].continue_()
    expect(tablet.button("Ready")).to_be_visible()
