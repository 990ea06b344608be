"""Where things lie for hands and eyes, and what stays out of the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.test_the_show import winners_are_largest
from tests.support import words

# Words that a line's end has cut in two.
BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((root) => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        if (!texts.currentNode.parentElement.checkVisibility()) continue;
        for (const {0: word, index} of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            const room = texts.currentNode.parentElement.getBoundingClientRect();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            const [first, second] = range.getClientRects();
            if (second || first?.right > Math.min(room.right + 1, innerWidth)) found.push(word);
        }
    }
    return found;
})"""
IS_CUT_SHORT = """(line) => [...line.children].some((part) => {
    const [own, room] = [part, line].map((each) => each.getBoundingClientRect());
    return own.top < room.bottom - 1 && own.right > room.right + 1;
})"""


@pytest.mark.parametrize("path", ["/", "/drop/"])
def test_sideways_left_and_right_are_under_one_thumb_and_game_night_is_in_view(tablet, path):
    page = tablet.play(path).page
    for viewport in ["tablet-sideways", "phone-sideways", "tablet", "phone"]:
        tablet.resize(viewport)
        expect(tablet.link("Game night")).to_be_in_viewport(ratio=1)
        for mirrored in ["true", "false"] * ("sideways" in viewport):
            page.evaluate("(mirrored) => (document.body.dataset.mirrored = mirrored)", mirrored)
            left, right = (tablet.button(name).bounding_box() for name in ["Left", "Right"])
            assert left["y"] == right["y"]
            assert 0 < right["x"] - left["x"] - left["width"] < 15


@pytest.mark.parametrize("language", words.TRANSLATED)
def test_on_a_small_phone_the_buttons_and_keys_have_whole_words(new_device, language):
    phone = new_device("phone", locale=language)
    for path in ["/", "/drop/"]:
        page = phone.play(path).page
        assert page.evaluate(BROKEN_WORDS, ".pad, .tools, .stats, .rail") == []
        assert page.locator(".heading p").evaluate(IS_CUT_SHORT) is False
        phone.button("Settings").tap()
        expect(page.locator("#keys, #timings").filter(visible=True)).to_have_count(0)
        phone.button("Use a keyboard or gamepad").tap()
        page.locator("#keys summary").tap()
        expect(page.locator(".binding button").first).to_be_visible()
        assert page.evaluate(BROKEN_WORDS, "#settings") == []


def test_game_over_leads_with_the_score_and_folds_a_table_of_whole_words_away(new_device):
    phone = new_device("phone", locale="de")
    page = phone.play("/drop/").page
    for pieces, meaning in [(4, "That is your score to beat."), (2, None), (1, None)]:
        phone.place(pieces)
        phone.button("Pause").click()
        phone.button("End round").click()
        phone.button("Yes, end it").click()
        best = phone.until(phase="over")["best"]
        said = phone.say(meaning) if meaning else phone.say("Your best is %(best)s.", best=best)
        expect(page.locator("#meaning")).to_have_text(said)
        if pieces > 1:
            phone.button("Play again").click()
            phone.playing()
    expect(page.locator(".summary table")).to_be_attached()
    expect(page.locator(".summary, .stats").filter(visible=True)).to_have_count(0)
    page.locator("#figures summary").click()
    assert page.locator(".summary > p").count() == 0, "nobody is told that they beat no round"
    for viewport in ["phone", "laptop"]:
        phone.resize(viewport)
        assert page.evaluate(BROKEN_WORDS, ".summary") == []


def test_a_long_first_name_is_made_smaller_and_not_cut_in_two(new_device):
    phone = new_device("phone")
    tour.start_contest(phone, ["Christopher", "Bo"])
    phone.wait_for(lambda: phone.page.evaluate(BROKEN_WORDS, ".pass h1") == [])


def test_a_small_phone_sideways_shows_the_whole_hand_over_and_its_picker_closes(new_device):
    phone = new_device("phone-sideways", locale="de")
    page = phone.page
    tour.start_contest(phone, ["Ana", "Bo"])
    expect(page.locator(".pass")).to_be_in_viewport(ratio=0.99)
    picker = page.locator(".languages")
    for close in [lambda: page.keyboard.press("Escape"), lambda: page.touchscreen.tap(30, 30)]:
        picker.locator("summary").tap()
        expect(picker).to_have_attribute("open", "")
        expect(page.locator("[data-guard]")).to_have_count(0)
        close()
        expect(picker).not_to_have_attribute("open", "")


def test_a_turn_has_no_site_links_and_its_well_has_walls_in_high_contrast(new_device):
    tablet = new_device(forced_colors="active")
    tour.start_contest(tablet, ["Ana", "Bo"])
    tablet.button("Ready").click()
    page = tablet.playing().page
    expect(page.get_by_role("link")).to_have_count(0)
    expect(page.locator("#well")).to_have_css("outline-style", "solid")


def test_the_results_of_eight_print_on_one_sheet_with_no_button(tablet, site):
    code = tour.start_contest(tablet, tour.AWKWARD_NAMES[::-1])
    page = tablet.page
    tour.record_while_away(tablet, site, code, range(10, 26, 2))
    tour.skip_finale(tablet)
    # The last to play has the most pieces, and the widest name.
    tablet.wait_for(lambda: winners_are_largest(page.frames[1]), "the name to be fitted")
    page.goto(f"{page.url}night/")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
    page.emulate_media(media="print")
    expect(page.locator("button, .button, nav").filter(visible=True)).to_have_count(0)
    expect(page.locator(".contest bdi").filter(visible=True)).to_have_count(8)
