"""Two contests, a restart, a tie and its play-off, and a winner, with each name typed once."""

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.test_contest import begin_turn, earn, end_turn, expect_ranking, play_turn

# test_contest.py, test_next_morning.py and the tour go through the same pages.
pytestmark = pytest.mark.exhaustive


def test_a_whole_night_beside_a_screen(new_device, site):
    tablet, television = new_device("tablet-sideways"), new_device("television-720", touch=False)
    page, screen = tablet.page, television.page
    page.goto("/contests/new/")
    page.get_by_label("Family").check()
    page.locator("[name=even_out]").check()
    page.get_by_text("More options").click()
    page.get_by_label("Pieces a turn").fill("10")
    page.locator("[name=warm_up]").uncheck()
    page.get_by_label("Player 1").focus()
    page.keyboard.type("Ana\nBo\n")
    expect(page.get_by_text("No head starts yet")).to_be_visible()
    page.keyboard.press("Enter")
    screen.goto(f"/tv/{hosting.code_of(tablet)}/")

    expect(page.locator(".controls")).to_be_visible()
    tablet.button("My controls").click()
    with page.expect_response("**/controls/**"):
        page.get_by_label("Mirrored buttons").check()
    tablet.button("Done").click()
    begin_turn(tablet, "Ana")
    tablet.place(9)
    expect(page.locator("#pieces-left")).to_have_text("1")
    expect(screen.locator("#pieces-left")).to_contain_text("1")
    tablet.place(1)
    assert tablet.over()["reason"] == "piece_limit"
    best = tablet.result["score"]
    expect(page.get_by_role("heading", name="Pass to Bo")).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-mirrored", "false")
    play_turn(tablet, "Bo", 0)

    tour.skip_finale(tablet)
    hosting.open_panel(tablet)
    tablet.link("Set up another contest").click()
    expect(page.get_by_text(f"these head starts: Bo +{best // 10 * 10}.")).to_be_visible()
    tablet.button("Start the contest").click()
    hosting.open_panel(tablet)
    head_start = hosting.person(tablet, "Bo").get_by_label("Head start")
    expect(head_start).to_have_value(str(best // 10 * 10))
    head_start.fill("3")
    tablet.button("Set the head start").click()
    expect(page.get_by_role("status")).to_contain_text("to 3.")
    tablet.link("Back to the contest").click()
    expect(screen.locator("#ranking")).to_contain_text("with 3 head start")
    expect(page.locator("body")).to_have_attribute("data-mirrored", "true")
    expect(page.locator(".pad-picture")).to_have_count(0)

    begin_turn(tablet, "Ana")
    earn(tablet, 2)
    assert site.terminate() == 0
    site.start()
    tablet.button("Resume").click()
    earn(tablet.playing(), 4)
    end_turn(tablet)
    play_turn(tablet, "Bo", 1)
    expect_ranking(screen.locator("#ranking li"), ["1 Ana 4", "1 Bo 4 with 3 head start"])

    tour.skip_finale(tablet)
    tablet.link("Settle the tie with a play-off").click()
    tablet.button("Start the play-off").click()
    expect(screen.get_by_role("heading", level=1)).to_contain_text("Play-off")
    play_turn(tablet, "Ana", 2)
    play_turn(tablet, "Bo", 1)
    for finale in [page, screen]:
        expect(finale.get_by_role("heading", name="Ana wins")).to_be_visible()
    expect_ranking(screen.locator("#tonight li"), ["1 Ana 4", "2 Bo 2"])

    hosting.open_panel(tablet)
    tablet.link("Results and replays").click()
    expect_ranking(page.locator(".night-table tbody tr"), ["1 Ana 2 4", "2 Bo 0 2"])
    expect(tablet.link("Watch")).to_have_count(4)
    tablet.link("Back to the contest").click()
    tablet.button("End the night").click()
    for ending in [page, screen]:
        expect(ending.get_by_role("heading", name="Ana wins the night")).to_be_visible()
