import re
import struct

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.scripted_screen import ScriptedScreen, frame, standings
from tests.browser.test_contest import begin_turn, earn, end_turn, expect_ranking

LONG_NAMES = [
    "Maximiliane Featherstone",
    "Wolfeschlegelsteinhausen",
    "Grandma Josephine-Louise",
    "Christopher Alexander II",
    "Anastasia Konstantinova",
    "Bartholomew Higginbottom",
    "Oluwadamilola Adeyemi",
    "Venkatanarasimharaju",
]
FIELD = {"Ana": 500, "Bo": 200, "Cy": None}

CUT_OFF = """(margin) => {
    const parts = ".fit, .points, canvas, h1, .qr, button, .winner h2 bdi";
    const [x, y] = [margin * innerWidth, margin * innerHeight];
    return [...document.querySelectorAll(parts)].filter((part) => {
        const {left, top, right, bottom} = part.getBoundingClientRect();
        const across = left >= x && right <= innerWidth - x;
        const down = !margin || (top >= y && bottom <= innerHeight - y);
        const whole = part.scrollWidth <= part.clientWidth + 1
            && (!part.matches(".fit") || part.scrollHeight <= part.clientHeight + 1);
        return part.checkVisibility() && !(across && down && whole);
    }).map((part) => part.outerHTML);
}"""
SMALLEST_NAME = """Math.min(...[...document.querySelectorAll("#ranking bdi, .winner h2 bdi")]
    .filter((name) => name.checkVisibility())
    .map((name) => parseFloat(getComputedStyle(name).fontSize)))"""
ROW_HEIGHTS = """[...document.querySelectorAll("#ranking li")].map((row) => row.offsetHeight)"""
BLOCKS_ON_FLOORS = """async (bytes) => {
    const pen = new OffscreenCanvas(1080, 900).getContext("2d");
    pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [300, 580].map((left) => pen.getImageData(left, 820, 200, 1).data
        .some((value, place) => place % 4 < 3 && value > 200));
}"""
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { notes++; start.apply(this, when); }"""


@pytest.fixture
def television(new_device):
    return new_device("television-720", touch=False, reduced_motion="reduce")


def test_a_turn_is_raced_against_the_recorded_rival_and_taken_home(new_device, television, site):
    tablet, screen = new_device(), television.page
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    contest_url = tablet.page.url
    tablet.page.goto("/me/")
    tour.record_turns(site, code, [1])
    screen.goto(f"/tv/{code}/")
    tablet.page.goto(contest_url)
    begin_turn(tablet, "Bo")
    expect(screen.locator("#chase")).to_have_text(re.compile(r"\d+ to catch Ana"))
    gap = screen.locator("#chase").text_content()
    expect(tablet.page.locator("#chase")).to_have_text(f"Place 2: {gap}")
    expect(screen.locator("#rival canvas")).to_have_attribute(
        "data-shows", re.compile('"placed":1')
    )
    tablet.place(2)
    earn(tablet, 60)
    expect_ranking(screen.locator("#ranking li"), ["1 Bo", "2 Ana"])
    expect(screen.locator("#ranking li").first).to_contain_text("in play")
    expect(tablet.page.locator("#chase")).to_have_text(re.compile(r"Place 1: \d+ ahead of Ana"))
    end_turn(tablet)
    for page in [screen, tablet.page]:
        expect(page.get_by_role("heading", name="Bo wins")).to_be_visible()
    tablet.page.reload()
    expect(hosting.show(tablet).locator(".step")).to_have_count(2)
    assert hosting.show(tablet).locator(".veiled").count() == 0

    phone = new_device("phone")
    phone.page.goto(f"/tv/{code}/")
    phone.link("Results and replays").click()
    with phone.page.expect_download() as download:
        phone.button("Save a picture").click()
    picture = download.value.path().read_bytes()
    assert (picture[1:4], struct.unpack(">2I", picture[16:24])) == (b"PNG", (1080, 1306))
    assert re.fullmatch(r"blockfall-[-\d]{10}-contest-1\.png", download.value.suggested_filename)
    # Each well has a block on its floor, which is brighter than anything else there.
    assert phone.page.evaluate(BLOCKS_ON_FLOORS, [*picture]) == [True, True]
    phone.follow(phone.link("Watch").first)
    phone.button("Next piece").click()
    expect(phone.page.locator("#score")).not_to_have_text("0")


def test_moments_are_brief_at_the_well_and_sound_only_when_let(television, code):
    television.context.add_init_script(COUNT_NOTES)
    screen = ScriptedScreen(television, code, standings(FIELD), frame(phase="ready", time=0))
    page = screen.page
    expect(page.locator("#player .cover")).to_have_text("Cy is up")
    screen.tell(frame(phase="countdown", time=0, countdown_ms=3000))
    for count in "321":
        expect(page.locator("#moment")).to_have_text(count)
        screen.run(1000)
    assert page.evaluate("notes") == 0

    page.keyboard.press("Enter")
    expect(television.button("Mute")).to_be_visible()
    # By the address under which the page has it, or this would be another copy of the module.
    is_awake = "({src}) => import(new URL('../music/tones.js', src)).then((m) => !!m.wakeAudio())"
    television.wait_for(lambda: page.locator("script[src$='tv/main.js']").evaluate(is_awake))
    screen.tell(frame(), frame(score=1201))
    expect(page.locator("#moment")).to_have_text("Cy takes the lead!")
    expect(page.locator("#score")).to_have_text("1,201")
    expect(page.locator("#player .well #moment")).to_be_visible()
    screen.run(2400)
    expect(page.locator("#moment")).to_be_empty()

    heard = page.evaluate("notes")
    television.button("Mute").click()
    screen.tell(frame(score=1201, phase="over"))
    expect(page.locator("#moment")).to_have_text("Cy scored 1,201")
    assert page.evaluate("notes") == heard > 0


def test_the_podium_rises_with_nothing_to_give_it_away_and_can_be_skipped(television, code):
    screen = ScriptedScreen(television, code, standings(FIELD))
    finished = standings({"Ana": 500, "Bo": 200, "Cy": 9}, up=None)
    screen.tell(finished)
    for wait, steps in [(0, ""), (1000, "3"), (1000, "23"), (1400, "123")]:
        assert screen.texts(".winner h2") == []
        screen.run(wait)
        assert screen.texts(".step") == list(steps)
        # A phone that joins sends the standings again.
        step = screen.page.locator(".step").first.element_handle()
        screen.tell(standings({"Ana": 500, "Bo": 200, "Cy": 9}, up=None, waiting=len(steps) + 2))
        expect(screen.page.locator(".asking")).to_contain_text(f"{len(steps) + 2} phones")
        assert screen.texts(".step") == list(steps)
        assert step.evaluate("step => step.isConnected"), "a new one would rise again"
        assert screen.texts("#ranking bdi") == ["Ana", "Bo", "Cy"] * (steps == "123")
        assert bool(screen.texts(".award")) == (steps == "123")
    assert screen.texts(".winner h2") == ["Ana wins"]
    assert screen.page.locator(".confetti").count() == 0, "motion is reduced here"

    for skip in [television.button("Skip").click, lambda: screen.tell({"type": "skip"})]:
        screen.tell(standings(FIELD), finished)
        assert screen.texts(".step") == []
        skip()
        expect(screen.page.locator(".winner h2")).to_be_visible()


@pytest.mark.parametrize("how", ["lost", "dropped for silence", "asleep"])
def test_a_screen_that_comes_back_shows_the_present_and_no_old_moment(television, code, how):
    screen = ScriptedScreen(television, code, standings(FIELD), frame())
    for greeting, part, shown in [
        ([standings(FIELD), frame(score=900)], "#score", "900"),
        ([standings({"Cy": 900, "Ana": 500}, up=None)], ".winner h2", "Cy wins"),
    ]:
        screen.greeting = greeting
        if how == "asleep":
            screen.page.clock.fast_forward(100_000)
        else:
            screen.sockets[-1].close(code=4012 if how == "lost" else 4008)
            screen.run(100)
        expect(screen.page.locator(part)).to_have_text(shown)
        assert screen.texts(part) == [shown]
        assert screen.page.locator("#moment").text_content() == ""
        expect(screen.page.get_by_role("alert")).to_be_hidden()


def test_eight_long_names_are_whole_readable_and_clear_of_the_edges_at_every_size(television, code):
    scores = {name: 123_456 - place for place, name in enumerate(LONG_NAMES)}
    player, rival = LONG_NAMES[7], {"name": LONG_NAMES[1], "score": 5, "placed": 0, "active": None}
    live = frame(score=99_999, lead=-1234, piece_limit=40, time_limit=60_000)
    live["rival"] = rival | {"board": live["board"]}
    screen = ScriptedScreen(
        television,
        code,
        standings(scores | {player: None}, player, next_player=LONG_NAMES[0]),
        live,
    )
    page = screen.page
    for stage in ["race", "finale"]:
        for width, height in [(1280, 720), (1920, 1080), (3840, 2160), (390, 844)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("dispatchEvent(new Event('resize'))")
            upright = width < height
            assert page.evaluate(CUT_OFF, 0 if upright else 0.05) == [], (stage, width)
            assert page.evaluate(SMALLEST_NAME) >= (15 if upright else height / 36), (stage, width)
            assert page.locator("#ranking .cramped").count() == 0, (stage, width)
            if stage == "race" and not upright:
                heights = page.evaluate(ROW_HEIGHTS)
                assert max(heights) - min(heights) <= 1, width
        screen.tell(standings({LONG_NAMES[1]: 0} | scores | {LONG_NAMES[1]: 200_000}, up=None))
        screen.run(2000)
        page.locator("[data-skip]").evaluate("button => button.click()")
    expect(page.locator(".winner h2")).to_have_text(f"{LONG_NAMES[1]} wins")


def test_a_browser_without_modules_gets_plain_standings_that_refresh(new_device, television, site):
    tablet, screen = new_device(), television.page
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    tablet.page.goto("/me/")
    screen.route("**/tv/main.js", lambda route: route.abort())
    screen.goto(f"/tv/{code}/")
    expect(screen.get_by_text("Ana is up")).to_be_visible()
    expect(screen.locator(".plain")).to_contain_text(code)
    tour.record_turns(site, code, [3])
    expect(screen.get_by_text("Bo is up")).to_be_visible()


def test_it_is_live_in_another_sites_frame(television, site, code):
    page = television.page
    page.goto(f"http://dashboard.local:{site.port}/healthz")
    page.set_content(f'<iframe src="http://tablet.local:{site.port}/tv/{code}/"></iframe>')
    expect(page.frame_locator("iframe").locator("#ranking bdi")).to_have_text(["Ana", "Bo"])


def test_it_shows_names_as_typed_mends_its_connection_and_says_goodbye(new_device, proxy):
    tablet, television = new_device(), new_device("television", port=proxy.port)
    code = tour.start_contest(tablet, tour.AWKWARD_NAMES)
    television.page.goto(f"/tv/{code}/")
    expect(television.page.locator("#ranking bdi")).to_have_text(tour.AWKWARD_NAMES)
    proxy.stall()
    proxy.cut()
    expect(television.page.get_by_role("alert")).to_contain_text("Connection lost")
    tablet.page.goto(f"{tablet.page.url}tools/")
    hosting.person(tablet, tour.AWKWARD_NAMES[0]).get_by_label("Name").fill("Ana")
    tablet.button("Rename").first.click()
    proxy.flow()
    expect(television.page.locator("#ranking bdi").first).to_have_text("Ana")
    expect(television.page.get_by_role("alert")).to_be_hidden()
    hosting.unfold(tablet, "Wrap up")
    tablet.button("Discard the contest").click()
    expect(television.page.get_by_role("heading", name="Waiting for the next")).to_be_visible()
    tablet.link("End the night").click()
    tablet.button("End the night").click()
    expect(television.page.get_by_text("Thanks for playing")).to_be_visible()
    expect(television.page.locator(".winner h2")).to_contain_text("the night has no winner")


def test_who_is_up_and_who_is_next_can_be_read_once_the_limits_are_shown(television, code):
    field = standings(dict.fromkeys(LONG_NAMES), LONG_NAMES[0], next_player=LONG_NAMES[1])
    screen = ScriptedScreen(television, code, field)
    screen.tell(frame(phase="ready", time=0, piece_limit=30, time_limit=300_000))
    assert screen.page.evaluate(CUT_OFF, 0.05) == []
    size = "name => parseFloat(getComputedStyle(name).fontSize)"
    assert screen.page.locator("#next-player bdi").evaluate(size) >= 14
    chase = {"place": 2, "name": LONG_NAMES[1], "gap": -500}
    screen.tell(standings({LONG_NAMES[1]: 500, "Cy": None}), frame(chase=chase))
    chased = screen.page.locator("#chase [data-value=name]")
    expect(chased).to_have_text(LONG_NAMES[1])
    assert 16 <= chased.evaluate(size) > chased.bounding_box()["height"] / 2, "on one line"


def test_a_turn_that_is_over_is_compared_with_the_rivals_final_score(television, code):
    rival = {"name": "Ana", "score": 366, "placed": 0, "active": None, "board": frame()["board"]}
    racing = frame(score=426, lead=60, rival=rival, chase={"place": 2, "name": "Ana", "gap": -74})
    screen = ScriptedScreen(television, code, standings(FIELD), racing)
    expect(screen.page.locator(".race .total")).to_have_text(["426", "366"])
    screen.tell(racing | {"phase": "over"})
    expect(screen.page.locator(".race .total")).to_have_text(["426", "500"])
    expect(screen.page.locator("#chase")).to_have_text("74 to catch Ana")


def test_a_phone_sees_the_finale_without_scrolling(new_device, code):
    phone = new_device("phone", reduced_motion="reduce")
    scores = {name: 900 - place for place, name in enumerate(LONG_NAMES)}
    table = [{"rank": 1, "name": name, "points": 3, "badge": ""} for name in scores]
    screen = ScriptedScreen(phone, code, standings(scores, LONG_NAMES[0]))
    screen.tell(standings(scores, up=None, table=table))
    screen.run(3400)
    # Fitted text ends on a fraction of a pixel.
    for part in [".winner h2", ".podium"]:
        expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(phone.button("Skip")).to_be_in_viewport(ratio=1)


def test_the_final_table_of_a_whole_class_lists_its_top_and_nobody_as_last(television, code):
    table = [
        {"rank": place + 1, "name": f"Pupil {place}", "points": 32 - place, "badge": "colour-1"}
        for place in range(32)
    ]
    screen = ScriptedScreen(television, code, standings(FIELD))
    why = "Decided by the last contest"
    screen.tell(standings(FIELD, up=None, table=table, ended="1", tie_break=why))
    assert (len(screen.texts("#ranking li")), screen.texts(".winning-score small")) == (8, [why])
    assert screen.page.evaluate(CUT_OFF, 0.05) == []
    size = "name => parseFloat(getComputedStyle(name).fontSize)"
    assert screen.page.locator("#ranking bdi").last.evaluate(size) >= 18


def test_one_very_long_name_shrinks_by_itself_and_eight_fit_the_nights_table(television, code):
    size = "name => parseFloat(getComputedStyle(name).fontSize)"
    scores = {"W" * 24: 123_456, "Bo": 200}
    screen = ScriptedScreen(television, code, standings(scores | {"Cy": None}), frame())
    names = screen.page.locator("#ranking bdi")
    assert names.first.evaluate(size) >= 13
    assert names.nth(1).evaluate(size) >= 30
    table = [{"rank": n, "name": f"P{n}", "points": 9, "badge": ""} for n in range(1, 9)]
    screen.tell(standings(scores, up=None, table=table))
    screen.run(9000)
    assert (len(screen.texts("#tonight li")), screen.texts("[data-show=more]")) == (8, [])
    assert screen.page.evaluate(CUT_OFF, 0.05) == []


def test_the_clock_stops_while_the_connection_is_lost(television, code):
    screen = ScriptedScreen(television, code, standings(FIELD), frame(time_limit=61_000))
    expect(screen.page.locator("#time-left b")).to_have_text("1:00")
    screen.greeting = []
    screen.sockets[-1].close(code=4012)
    expect(screen.page.get_by_role("alert")).to_be_visible()
    screen.run(3000)
    assert screen.texts("#time-left b") == ["1:00"]
