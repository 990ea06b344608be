"""A whole evening, with the tablet and the television side by side."""

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.test_contest import begin_turn, earn, end_turn, expect_ranking, play_turn

# test_contest.py, test_next_morning.py and the tour go through the same pages.
pytestmark = pytest.mark.exhaustive


def host_tool(tablet, player, name):
    hosting.open_panel(tablet)
    return hosting.person(tablet, player).get_by_text(name, exact=True)


def test_eight_players_two_rounds_a_tie_a_latecomer_and_a_withdrawal(new_device):
    tablet, television = new_device("tablet-sideways"), new_device("television-720", touch=False)
    screen = television.page
    rows = screen.locator("#ranking li")
    names = ["Ana", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"]
    code = tour.start_contest(tablet, names, "Block Drop", rounds=2)
    screen.goto("/tv/")
    expect(screen.get_by_role("textbox")).to_be_focused()
    screen.keyboard.type(f"{code.lower()}\n")
    expect_ranking(rows, names)

    play_turn(tablet, "Ana", 5)
    begin_turn(tablet, "Bo")
    earn(tablet, 2)
    expect(screen.locator("#chase")).to_have_text("3 to catch Ana")
    expect(screen.locator("#next-player")).to_contain_text("Cy")
    assert television.shown()["active"]["shape"] == tablet.state["active"]["shape"]

    tablet.page.reload()
    screen.reload()
    expect(screen.locator("#player .cover")).to_have_text("Paused")
    expect(screen.locator("#score")).to_have_text("2")
    assert tablet.shown() is television.shown() is None
    tablet.button("Resume").click()
    earn(tablet.playing(), 6)
    expect(screen.locator("#chase")).to_have_text("Leads Ana by 1")
    end_turn(tablet)
    expect(rows.first).to_have_text("1Bo6")

    play_turn(tablet, "Cy", 4)
    host_tool(tablet, "Cy", "Withdraw").click()
    tablet.button("Withdraw").click()
    host_tool(tablet, "Di", "Postpone").click()
    expect(tablet.page.get_by_role("status")).to_contain_text("Postponed Di")
    tablet.page.get_by_label("Add a late player").fill("Ivy")
    tablet.button("Add").click()
    expect(tablet.page.get_by_role("status")).to_have_text("Added Ivy.")
    tablet.link("Back to the contest").click()

    for name in ["Eve", "Fay", "Gus", "Hal", "Di", "Ivy"]:
        play_turn(tablet, name, 1)
    expect(screen.get_by_role("heading", level=1)).to_contain_text("Round 2 of 2")
    second_round = {"Bo": 2, "Di": 1, "Eve": 0, "Fay": 0, "Gus": 0, "Hal": 0, "Ana": 3, "Ivy": 2}
    for name, points in second_round.items():
        play_turn(tablet, name, points)

    last_places = [f"6 {name} 1" for name in ["Eve", "Fay", "Gus", "Hal"]]
    expect_ranking(
        rows, ["1 Ana 8", "1 Bo 8", "3 Cy 4 withdrew", "4 Ivy 3", "5 Di 2", *last_places]
    )
    # A ninth row costs a ninth of the size, not half of it.
    assert rows.first.evaluate("row => parseFloat(getComputedStyle(row).fontSize)") > 24
    hosting.skip_finale(tablet)
    for finale in [hosting.show(tablet), screen]:
        expect(finale.locator(".winner .tied bdi")).to_have_text(["Ana", "Bo"])
    csv = tablet.page.evaluate("fetch('standings.csv').then((response) => response.text())")
    assert "1,Ana,8,5,3," in csv

    tablet.button("Play again").click()
    expect(rows).to_have_count(8)
    expect(screen.locator("#player h2")).to_have_text("Ana")
