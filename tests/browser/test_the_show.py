"""What makes the screen a show: large wells, the highlight, the podium and the confetti."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.scripted_screen import ScriptedScreen, frame, standings
from tests.browser.test_television import CUT_OFF, FIELD, LONG_NAMES

# Beside several wells, the words and figures change this often.
BEAT_MS = 500

# Of the rows of pixels that some well lies on.
WELLS_SHARE = """() => {
    const wells = [...document.querySelectorAll("canvas")].map((it) => it.getBoundingClientRect());
    const rows = new Map(wells.map(({top, height}) => [Math.round(top), height]));
    return [...rows.values()].reduce((sum, height) => sum + height) / innerHeight;
}"""
TEXT_SIZES = """(selector) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), sizes = [];
    while (texts.nextNode()) {
        const {data, parentElement: box} = texts.currentNode;
        if (data.trim() && box.checkVisibility() && box.matches(selector))
            sizes.push(parseFloat(getComputedStyle(box).fontSize));
    }
    return sizes;
}"""
WINNERS = ".winner h2 bdi, .tied bdi"


def winners_are_largest(page):
    others = page.evaluate(TEXT_SIZES, f":not({WINNERS})")
    return min(page.evaluate(TEXT_SIZES, WINNERS)) > max(others)


@pytest.fixture
def television(new_device):
    return new_device("television-720", touch=False)


def all_at_once(names):
    message = standings(dict.fromkeys(names), names[0])
    [well] = message["detail"]["wells"]
    message["detail"]["wells"] = [well | {"turn": n, "entrant": who} for n, who in enumerate(names)]
    return [message, *(frame(turn=n, time_limit=60_000, score=n) for n in range(len(names)))]


def test_however_many_play_their_wells_fill_three_quarters_of_the_height(television, code):
    # A row that is sliding would be measured on its way.
    television.page.emulate_media(reduced_motion="reduce")
    screen = ScriptedScreen(television, code, standings(FIELD))
    for count in range(1, 9):
        screen.tell(*all_at_once(LONG_NAMES[:count]))
        screen.run(16)
        assert screen.page.locator("canvas:visible").count() == max(2, count)
        assert screen.page.evaluate(WELLS_SHARE) >= 0.75, count
        assert screen.page.evaluate(CUT_OFF, 0.05) == [], count
        # Four leave no room for a code that scans.
        codes = screen.page.locator(".foot .qr:visible").all()
        assert [each.bounding_box()["width"] > 100 for each in codes] == [True] * (count != 4)
    screen.tell(*[{"type": "cheer", "sign": "star", "name": "Ana", "badge": "colour-1"}] * 4)
    cheers = screen.page.locator("#cheers .shown")
    television.wait_for(lambda: screen.run(50) or cheers.count() == 4, "the cheers")
    wordmark = screen.page.locator(".wordmark").bounding_box()
    assert cheers.last.bounding_box()["y"] >= wordmark["y"] + wordmark["height"]


@pytest.mark.parametrize("count", [3, 4])
def test_three_or_four_who_are_about_to_play_are_named(television, code, count):
    message, *_ = all_at_once(tour.FRIENDS[:count])
    message["detail"]["gathering"] = True
    screen = ScriptedScreen(television, code, message)
    for name in screen.page.locator(".wells .who bdi").all()[:count]:
        assert name.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 20


def test_a_postponed_turn_that_comes_back_is_called(television, code):
    message = standings(FIELD)
    message["detail"]["wells"][0] |= {"comes_back": True, "on_phone": True}
    screen = ScriptedScreen(television, code, message, frame(phase="paused", score=7))
    expect(screen.page.locator("#player .cover")).to_have_text("Cy is up. Pick up your phone!")


def test_four_rows_are_celebrated_at_that_players_well(television, code):
    message, *frames = all_at_once(["Ana", "Bo", "Cy"])
    screen = ScriptedScreen(television, code, message, *frames)
    screen.run(BEAT_MS)
    screen.tell(frames[1] | {"placed": 1, "lines": 4, "cleared": [16, 17, 18, 19], "score": 801})
    bo = screen.page.locator(".wells .lane", has_text="Bo")
    expect(bo.locator(".callout")).to_have_text("+800Quad!")
    screen.run(BEAT_MS)
    expect(bo.locator("#moment")).to_have_text("Bo takes the lead!")
    assert bo.locator(".confetti").count() == screen.page.locator(".confetti").count() == 1


def test_the_last_turns_highlight_plays_until_the_next_turn_starts(new_device, television, site):
    tablet, screen = new_device(), television.page
    code = tour.start_contest(tablet, ["Ana", "Bo", "Cy"])
    contest_url = tablet.page.url
    tablet.page.goto("/me/")
    tour.record_turns(site, code, [1])
    screen.goto(f"/tv/{code}/")
    expect(screen.locator("#rival .cover")).to_have_text("Thanks for playing!")
    screen.route("**/highlight.json*", lambda route: route.abort(), times=1)
    with television.glimpsing("#rival .callout"):
        tour.record_turns(site, code, [30])
        expect(screen.locator("#rival .who")).to_have_text("Bo")
        expect(screen.locator("#rival .caption")).to_be_visible()
    tablet.page.goto(contest_url)
    with television.glimpsing("#moment[data-kind=countdown]"):
        tablet.button("Ready").click()
    assert not screen.locator("#rival .caption").is_visible()
    assert screen.locator("#rival .eyebrow").text_content() == "Rival, at this point"

    tablet.playing().button("End my turn").click()
    # Fixed first, because a clock that runs may have passed the time at which it is to pause.
    now = screen.evaluate("Math.ceil(Date.now() / 1000)")
    screen.clock.set_fixed_time(now)
    screen.clock.pause_at(now)
    with tablet.glimpsing("#show[data-finale] ~ .desk .skip"):
        tablet.button("Yes, end it").click()
    with tablet.page.expect_response("**/skip-finale/"):
        tablet.page.locator(".skip button").evaluate("button => button.click()")
    # The screen's own clock stands still, so nothing but the tablet's Skip can have done this.
    expect(screen.get_by_role("heading", name="Bo wins")).to_be_visible()


def test_the_winners_names_are_whole_and_the_largest_words(television, code):
    television.page.emulate_media(reduced_motion="reduce")
    screen = ScriptedScreen(television, code, standings(FIELD, up=None))
    for first, winners in product([*LONG_NAMES[:2], "W" * 24], [1, 2, 8]):
        names = [first, "Ida", *tour.FRIENDS]
        scores = {name: 900 if place < winners else 800 - place for place, name in enumerate(names)}
        screen.tell(standings(scores, up=None))
        expect(screen.page.locator(WINNERS)).to_have_text(names[:winners])
        assert winners_are_largest(screen.page), (first, winners)
        assert screen.page.evaluate(CUT_OFF, 0.05) == [], (first, winners)


def test_confetti_falls_more_of_it_for_the_night_and_none_is_left(television, code):
    screen = ScriptedScreen(television, code, standings(FIELD))
    scores, pieces = {"Ana": 500, "Bo": 200}, screen.page.locator(".confetti i")
    screen.tell(standings(scores, up=None))
    screen.run(2400)
    for_a_contest = pieces.count()
    # They fall in real time, and any one of them may have landed before it is looked at.
    falling = "pieces => pieces.some((piece) => piece.getBoundingClientRect().y > 100)"
    television.wait_for(lambda: pieces.evaluate_all(falling), "a piece to fall")
    screen.run(6000)
    assert pieces.count() == 0
    table = [{"rank": 1, "name": "Ana", "points": 2, "badge": "colour-1"}]
    screen.tell(standings(scores, up=None, table=table, ended="1"))
    assert pieces.count() > 2 * for_a_contest > 0


def test_the_buttons_fade_when_nobody_is_using_them_and_any_key_brings_them_back(television, code):
    screen = ScriptedScreen(television, code, standings(FIELD))
    screen.run(12_000)
    expect(screen.page.locator("#sound")).to_have_css("opacity", "0")
    screen.page.keyboard.press("ArrowDown")
    expect(screen.page.locator("#sound")).to_have_css("opacity", "1")


@pytest.mark.parametrize("viewport", ["phone", "phone-sideways"])
def test_a_watching_phone_has_readable_text_and_a_heading_for_each_table(
    new_device, code, viewport
):
    phone = new_device(viewport, reduced_motion="reduce")
    live = frame(piece_limit=40, time_limit=60_000)
    screen = ScriptedScreen(phone, code, standings(FIELD, next_player="Di", banked=70), live)
    assert min(screen.page.evaluate(TEXT_SIZES, "*")) >= 12
    race, ranking = (screen.page.locator(each).bounding_box() for each in [".race", "#ranking"])
    assert (ranking["x"] >= race["x"] + race["width"]) == ("sideways" in viewport)
    table = [{"rank": 1, "name": "Ana", "points": 2, "badge": "colour-1"}]
    screen.tell(standings({"Ana": 500, "Bo": 200}, up=None, table=table))
    screen.run(8000)
    assert min(screen.page.evaluate(TEXT_SIZES, "*")) >= 12
    assert set(screen.texts("h2.eyebrow")) == {"Final results", "The night so far"}


@pytest.mark.parametrize("wells", [0, 1, 8])
def test_the_buttons_cover_none_of_a_long_title(television, code, wells):
    greeting = all_at_once(LONG_NAMES[:wells]) if wells else [standings({"Ana": 5}, up=None)]
    greeting[0]["detail"] |= {
        "title": "Heat 1 of 2 · Block Fall · Standard",
        "stage": "Round 1 of 3",
    }
    page = ScriptedScreen(television, code, *greeting).page
    for size in ["television-720", "television"]:
        television.resize(size)
        title = page.locator(".head h1").bounding_box()
        buttons = [each.bounding_box() for each in page.locator(".buttons > :visible").all()]
        assert max(box["y"] + box["height"] for box in buttons) <= title["y"] + 1, size
