import re

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.scripted import hammer

# The guard against taps reads this clock, and would lift in a busy machine's pause between two.
TENTH_OF_A_SECOND_A_KEY = """() => {
    let now = Date.now();
    window.realNow = Date.now;
    Date.now = () => now;
    addEventListener("keydown", () => (now += 100), true);
}"""


def begin_turn(tablet, name):
    expect(tablet.page.get_by_role("heading", name=f"Pass to {name}")).to_be_visible()
    with tablet.glimpsing("[data-panel=countdown][role=timer]"):
        tablet.button("Ready").click()
    assert tablet.shown()["active"]
    tablet.playing()


def earn(tablet, points):
    """Soft drops pay a point each. Every attempt that pays nothing is tried again."""
    while tablet.settle()["score"] < points:
        tablet.page.evaluate(
            """["keydown", "keyup"].forEach((type) =>
                dispatchEvent(new KeyboardEvent(type, {key: "ArrowDown", code: "ArrowDown"})))"""
        )


def end_turn(tablet):
    tablet.end_turn()
    expect(tablet.page.locator(".play-area:visible")).to_have_count(0)


def play_turn(tablet, name, points):
    begin_turn(tablet, name)
    earn(tablet, points)
    end_turn(tablet)


def expect_ranking(rows, ranking):
    """Each row has these words in this order. An award may come between them."""
    expect(rows).to_have_text(
        [re.compile(r"^\s*" + r"[\s\S]*".join(row.split()) + r"(?!(?<=\d)\d)") for row in ranking]
    )


@pytest.mark.real_time
def test_three_players_pass_the_phone_to_a_ranking(tablet):
    page = tablet.play("/").page
    tablet.place(1)
    solo = tablet.state
    tablet.button("Settings").click()
    page.get_by_role("switch", name="Game night").click()
    page.wait_for_url("**/contests/new/*")
    page.get_by_label("Player 1").focus()
    page.keyboard.type("Ana\nBo\nCy\n\n")

    begin_turn(tablet, "Ana")
    drop = tablet.button("Hard drop").bounding_box()
    first_pieces = tablet.state["next"]
    score = tablet.top_out()["score"]
    page.evaluate(TENTH_OF_A_SECOND_A_KEY)
    for _ in range(25):
        page.mouse.click(drop["x"] + 20, drop["y"] + 20)
        page.keyboard.press("Space")
        page.wait_for_timeout(100)
    page.evaluate("() => void (Date.now = realNow)")
    expect(page.locator("#last-result")).to_have_text(f"Ana scored {score} and is 1st.")
    expect(hosting.show(tablet).locator("#next-player bdi")).to_have_text("Cy")
    assert tablet.until(player="Bo")["phase"] == "ready"

    begin_turn(tablet, "Bo")
    assert tablet.state["next"] == first_pieces
    expect(page.locator("#chase")).to_have_text(f"Place 2: {score} to catch Ana")
    earn(tablet, 2)
    tablet.button("Settings").click()
    tablet.wait_for(lambda: tablet.shown() is None, "the board to be hidden")
    page.get_by_label("Mirrored buttons").click()
    tablet.button("Done").click()
    end_turn(tablet)
    play_turn(tablet, "Cy", 2)

    expect(page.get_by_role("heading", name="Ana wins")).to_be_visible()
    expect_ranking(
        hosting.show(tablet).locator("#ranking li"), [f"1 Ana {score}", "2 Bo 2", "2 Cy 2"]
    )
    assert page.evaluate("fetch('/me/export.json').then(r => r.json())")["bests"] == []
    page.goto("/")
    assert tablet.until(phase="paused", session=solo["session"])["board"] == solo["board"]
    expect(page.locator("body")).to_have_attribute("data-mirrored", "false")


def test_back_a_second_tab_and_the_home_page_all_lead_to_the_same_turn(tablet):
    page = tablet.page
    tour.start_contest(tablet, ["Ana", "Bo"], "Block Drop", turn_minutes=2)
    contest_url = page.url
    begin_turn(tablet, "Ana")
    expect(page.locator('[data-show="time-left"]')).to_contain_text("1:5")
    earn(tablet, 3)
    page.go_back()
    page.goto("/")
    tablet.link("Back to the contest").click()
    expect(tablet.button("Resume")).to_be_visible()
    tablet.context.new_page().goto(contest_url)
    tablet.button("Play here").click()
    expect(tablet.button("Resume")).to_be_visible()
    expect(page.locator("#score")).to_have_text("3")


def test_hammering_right_on_ready_or_rematch_presses_neither(new_device, site):
    phone = new_device("phone")
    page = phone.page
    code = tour.start_contest(phone, ["Ana", "Bo"])
    contest_url = page.url
    page.goto("/me/")
    page.clock.install(time=0)
    page.clock.pause_at(600)
    for name in ["Ready", "Play again"]:
        tour.record_turns(site, code, [3])
        page.goto(contest_url)
        hammer(phone, phone.button(name))
        expect(phone.button(name)).to_have_css("pointer-events", "none")
        page.clock.run_for(700)
        expect(phone.button(name)).to_have_css("pointer-events", "auto")
        assert page.url == contest_url
        assert "resume" not in [message["type"] for message in phone.sent]
        page.goto("/me/")


def test_the_hand_over_follows_another_tab_and_brings_a_postponed_turn_back(tablet):
    page = tablet.page
    tour.start_contest(tablet, ["Ana", "Bo"])
    begin_turn(tablet, "Ana")
    earn(tablet, 2)
    tools = tablet.context.new_page()
    tools.goto(f"{page.url}tools/")
    tools.locator(".person summary").first.click()
    tools.get_by_role("button", name="Postpone").click()
    expect(tools.get_by_role("status")).to_contain_text("Postponed Ana")
    next_up = hosting.show(tablet).locator("#next-player bdi")
    expect(next_up).to_have_text("Ana")
    tools.get_by_label("Name", exact=True).first.fill("Annie")
    tools.get_by_role("button", name="Rename").click()
    expect(next_up).to_have_text("Annie")
    tools.close()
    play_turn(tablet, "Bo", 1)
    begin_turn(tablet, "Annie")
    expect(page.locator("#score")).to_have_text("2")


def test_a_result_waits_out_a_lost_network_and_then_goes_on(tablet):
    page = tablet.page
    tour.start_contest(tablet, ["Ana", "Bo"])
    begin_turn(tablet, "Ana")
    page.route("**/contests/**", lambda route: route.abort("internetdisconnected"))
    tablet.button("End my turn").click()
    tablet.button("Yes, end it").click()
    expect(page.locator("#result-lost")).to_be_visible()
    page.unroute("**/contests/**")
    expect(page.get_by_role("heading", name="Pass to Bo")).to_be_visible()


def test_no_button_of_the_hosts_tools_drops_what_was_typed(tablet):
    page = tablet.page
    tour.start_contest(tablet, ["Ana", "Bo"])
    hosting.open_panel(tablet)
    for name in ["Ana", "Bo"]:
        hosting.person(tablet, name)
    names = page.get_by_label("Name", exact=True)
    names.first.fill("Annie")
    names.last.fill("Bob")
    page.get_by_label("Add a late player").fill("Cy")
    tablet.button("Rename").first.click()
    expect(page.get_by_role("status")).to_have_text("Renamed Ana to Annie.")
    expect(names.last).to_have_value("Bob")
    names.first.fill("Anna")
    tablet.button("Add").click()
    expect(page.get_by_role("status")).to_have_text("Added Cy.")
    expect(names.first).to_have_value("Anna")
    expect(page.get_by_label("Add a late player")).to_be_empty()
    names.first.fill("x" * 25)
    names.first.press("Enter")
    expect(page.locator("#notice")).to_contain_text("24")
    expect(names.first).to_have_value("x" * 25)
