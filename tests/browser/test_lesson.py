"""The warm-up, its lesson, and the nudges."""

import pytest
from playwright.sync_api import expect

from engine.bag import Queue
from tests.browser import hosting
from tests.browser.lessons import follow_prompts
from tests.browser.scripted import ScriptedPlay
from tests.support.chromium import VIEWPORTS

# After a first piece that was moved, turned and dropped anywhere, as the first steps leave it.
PIECES_TO_A_ROW = """async (orders) => {
    const {geometry} = JSON.parse(document.querySelector("#page-data").textContent);
    const {Guide} = await import("/static/js/lesson/guide.js");
    const {predict} = await import("/static/js/play/prediction.js");
    return orders.map(([shape, ...next]) => {
        const [x, y] = geometry.spawns[shape], board = Array(20).fill(".".repeat(10));
        let view = {phase: "playing", board, next, placed: 0, cleared: []};
        view.active = {shape, x, y, turn: 0};
        const press = (action) => (view = predict(view, [{piece: view.placed, action}], geometry));
        const guide = new Guide(geometry);
        ["left", "rotate_cw", "hard_drop"].forEach(press);
        for (let n = 0; n < 200 && view.active && !view.cleared.length; n++) {
            press(guide.routeFrom(view).actions[0]);
        }
        return view.cleared.length ? view.placed : 99;
    });
}"""


def test_by_touch_and_prompts_alone_a_row_goes_and_the_host_gets_head_starts(new_device):
    tablet, television = new_device("tablet-sideways"), new_device("television-720", touch=False)
    page, screen = tablet.page, television.page
    page.goto("/contests/new/")
    page.get_by_label("Family").tap()
    page.locator("[name=even_out]").tap()
    for number, name in enumerate(["Gran", "Bo", "Cy"], start=1):
        page.get_by_label(f"Player {number}").fill(name)
    expect(page.get_by_text("Everyone plays a short warm-up first")).to_be_visible()
    screen.goto(f"/tv/{hosting.start(tablet)}/")
    hosting.open_panel(tablet)
    hosting.person(tablet, "Cy").get_by_role("button", name="Skip the warm-up").tap()
    expect(page.get_by_text("Skipped the warm-up for Cy.")).to_be_visible()
    tablet.link("Back to the contest").tap()

    with tablet.glimpsing("#prompt", "A full row!") as said:
        tablet.button("Ready").tap()
        follow_prompts(tablet.playing())
    assert tablet.state["warm_up"]
    assert said[5].startswith("A full row!"), said
    expect(screen.get_by_role("heading", level=1)).to_contain_text("Warm-up")
    expect(screen.locator("#ranking .points")).to_have_text([""] * 3)
    with television.glimpsing("#moment", "Gran has warmed up"):
        tablet.place(12 - tablet.state["placed"])

    expect(page.get_by_role("heading", name="Pass to Bo")).to_be_visible()
    tablet.button("Ready").tap()
    tablet.until(player="Bo")
    while tablet.playing().state["placed"] < 4:
        # Half the points for each piece, so that his par cannot be the same as hers.
        for _ in range(9):
            page.keyboard.press("ArrowDown")
        tablet.drop()
    tablet.button("End my turn").tap()
    tablet.button("Yes, end it").tap()

    expect(screen.locator("#ranking")).to_contain_text("head start")
    hosting.open_panel(tablet)
    hosting.person(tablet, "Cy").get_by_label("Head start").fill("70")
    tablet.button("Set the head start").tap()
    expect(page.get_by_role("status")).to_contain_text("to 70.")
    tablet.link("Back to the contest").tap()
    expect(screen.locator("#ranking")).to_contain_text("with 70 head start")
    tablet.until(player="Gran", warm_up=False, phase="ready")


def test_whatever_the_pieces_the_guide_leads_to_a_row_within_the_warm_up(tablet):
    orders = [[queue.deal() for _ in range(13)] for queue in (Queue(f"{n}") for n in range(15))]
    assert max(tablet.play("/drop/").page.evaluate(PIECES_TO_A_ROW, orders)) <= 12


def test_how_to_play_leads_to_the_same_lesson_which_names_the_key(new_device):
    laptop = new_device("laptop", touch=False).play("/drop/")
    laptop.link("How to play").click()
    laptop.link("Teach me as I play").click()
    prompt, key = laptop.page.locator("#prompt"), laptop.page.locator(".lit kbd")
    expect(prompt).to_have_text("Move the piece sideways.")
    expect(key).to_have_text("←")
    laptop.page.keyboard.press("ArrowLeft")
    expect(prompt).not_to_have_text("Move the piece sideways.")


def test_a_lesson_begins_on_an_empty_well_and_lasts_until_it_is_closed(tablet):
    page, prompt = tablet.page, tablet.page.locator("#prompt")
    tablet.play("/drop/").place(2)
    page.goto("/drop/how-to-play/")
    tablet.link("Teach me as I play").click()
    expect(prompt).to_have_text("Move the piece sideways.")
    assert tablet.until(placed=0)["score"] == 0
    page.keyboard.press("ArrowLeft")
    tablet.settle()
    page.reload()
    tablet.button("Resume").click()
    expect(page.locator(".teaching")).to_be_visible()
    expect(prompt).not_to_have_text("Move the piece sideways.")
    tablet.playing().top_out()
    tablet.button("Play again").click()
    expect(page.locator(".teaching")).to_be_visible()
    tablet.button("End the lesson").click()
    expect(prompt).to_be_empty()
    assert "lesson" not in page.url


def test_the_lesson_asks_before_it_ends_a_round_that_has_cleared_a_row(tablet):
    tablet.play("/drop/")
    while not tablet.state["lines"]:
        tablet.place(1)
    saved = tablet.state["session"]
    tablet.page.goto("/drop/?lesson")
    expect(tablet.button("Yes, end it")).to_be_visible()
    assert tablet.until(phase="paused")["session"] == saved
    tablet.button("Yes, end it").click()
    assert tablet.until(placed=0)["session"] != saved


def test_a_first_visit_is_offered_the_lesson_beside_the_piece_and_no_later_one(new_device):
    phone = new_device("phone").play("/")
    expect(phone.link("Teach me as I play")).to_be_in_viewport(ratio=1)
    phone.link("Teach me as I play").click()
    expect(phone.page.locator("#prompt")).to_have_text("Move the piece sideways.")
    phone.play("/drop/").drop()
    expect(phone.page.locator("#offer-lesson")).to_have_count(0)
    phone.button("Pause").click()
    phone.until(phase="paused")
    phone.wait_for(lambda: phone.play("/").page.locator("#offer-lesson").count() == 0)


def test_someone_who_plays_on_the_well_is_shown_the_gesture(tablet):
    play = ScriptedPlay(tablet, "/drop/?lesson")
    expect(play.page.locator(".lit .pointer")).to_be_visible()
    play.page.locator("#well").tap()
    expect(play.page.locator(".well .pointer")).to_have_attribute("data-does", "left")
    play.tell(session="the next round")
    expect(play.page.locator("#prompt")).to_have_text("Move the piece sideways.")


def test_on_a_small_phone_a_lesson_can_be_ended_at_its_first_prompt(new_device):
    play = ScriptedPlay(new_device("phone"), "/drop/?lesson")
    expect(play.page.locator("#prompt")).to_have_text("Move the piece sideways.")
    play.click("End the lesson")
    expect(play.page.locator("#prompt")).to_be_empty()
    expect(play.device.link("Game night")).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/drop/"])
def test_a_nudge_lights_drop_and_neither_covers_the_well_nor_moves_it(tablet, path):
    play, page = ScriptedPlay(tablet, path), tablet.page
    before = page.locator("#well").bounding_box()
    for _ in range(3):
        expect(page.locator("#prompt")).to_be_empty()
        play.game.apply(0, "hard_drop")
        play.tell()
    expect(page.locator("#prompt")).to_have_text("Dropping a piece scores points.")
    expect(page.locator(".lit")).to_have_attribute("data-action", "hard_drop")
    assert page.locator("#well").bounding_box() == before
    for viewport in VIEWPORTS:
        tablet.resize(viewport)
        well, words = (page.locator(each).bounding_box() for each in ["#well", "#prompt"])
        above = words["y"] + words["height"] <= well["y"]
        assert above or words["x"] >= well["x"] + well["width"], viewport
        tools = page.locator(".tools").bounding_box()
        assert not above or words["x"] + words["width"] <= tools["x"], viewport
        if menu := page.locator(".menu-button").bounding_box():
            assert menu["x"] + menu["width"] <= words["x"], viewport
            expect(page.locator(".bar")).to_have_css("opacity", "1")
    play.run(200)
    page.keyboard.press("Space")
    expect(page.locator(".lit")).to_have_count(0)
