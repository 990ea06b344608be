import pytest
from playwright.sync_api import expect

from tests.browser.hands import Fingers, press_key
from tests.support.chromium import KEYS

BUTTONS = {
    "/": {
        "Left": "left",
        "Right": "right",
        "Rotate": "rotate_cw",
        "Soft drop": "soft_drop",
        "Hold": "hold",
        "Hard drop": "hard_drop",
    },
    "/drop/": {
        "Left": "left",
        "Right": "right",
        "Turn": "rotate_cw",
        "Down": "soft_drop",
        "Drop": "hard_drop",
    },
}
both_games = pytest.mark.parametrize("path", ["/", "/drop/"])


def paused(device):
    expect(device.button("Resume")).to_be_visible()
    return device.until(phase="paused")


def distinct(actions):
    """A slow machine may hold a button long enough for it to repeat."""
    return list(dict.fromkeys(actions))


@both_games
def test_a_piece_is_falling_and_the_buttons_play_it(tablet, path):
    y = tablet.play(path).state["active"]["y"]
    assert not tablet.page.evaluate("isSecureContext")
    tablet.wait_for(lambda: tablet.shown()["active"]["y"] > y, "gravity")
    for name in BUTTONS[path]:
        tablet.button(name).tap()
    state = tablet.until(placed=1)
    assert distinct(tablet.actions) == list(BUTTONS[path].values())
    expect(tablet.page.locator("#score")).to_have_text(str(state["score"]))


@both_games
def test_the_keys_play_a_session_to_its_end_and_set_a_best(new_device, path):
    laptop = new_device("laptop", touch=False).play(path)
    # The drop comes last, so that its answer shows that the other keys have been sent.
    for action in [each for each in KEYS if each != "hard_drop"]:
        laptop.page.keyboard.press(KEYS[action])
    laptop.drop()
    assert set(laptop.actions) == set(KEYS) - ({"hold"} if path == "/drop/" else set())
    score = laptop.top_out()["score"]
    result = laptop.page.get_by_role("region", name="Result")
    expect(result).to_contain_text(f"{score} New best!")
    expect(laptop.page.locator("#announcer")).to_contain_text(f"Game over. {score} points.")
    laptop.page.keyboard.press("Space")
    expect(result).to_be_visible()
    expect(laptop.page.locator("[data-guard]")).to_have_count(0)
    laptop.page.keyboard.press("Enter")
    assert laptop.playing().state["score"] == 0
    expect(laptop.page.locator("#best")).to_have_text(str(score))


def test_a_clear_is_shown_and_announced(tablet):
    tablet.play("/drop/")
    while not tablet.state["lines"]:
        tablet.place(1)
    expect(tablet.page.locator("#announcer")).to_contain_text("cleared")
    expect(tablet.page.locator('.stats [data-show="lines"]')).to_have_text(
        str(tablet.state["lines"])
    )


@both_games
def test_a_refresh_mid_session_comes_back_paused_and_resumes(tablet, path):
    tablet.play(path).place(3)
    for _ in range(2):
        press_key(tablet, "ArrowDown", "ArrowDown")
    before = tablet.settle()
    tablet.page.reload()
    after = paused(tablet)
    for field in ["session", "board", "score", "next"]:
        assert after[field] == before[field]
    assert (after["active"]["y"] <= 0) == (path == "/")
    assert tablet.shown()["active"] == after["active"]
    tablet.button("Resume").click()
    tablet.playing().drop()
    assert tablet.state["placed"] == 4


def test_a_second_tab_takes_over_and_the_first_offers_to_take_it_back(tablet):
    tablet.play("/drop/").place(1)
    second = tablet.context.new_page()
    second.goto("/drop/")
    tablet.button("Play here").click()
    assert paused(tablet)["placed"] == 1
    expect(second.get_by_role("button", name="Play here")).to_be_visible()


INTERRUPTIONS = {
    "unfocused": "dispatchEvent(new Event('blur'))",
    "hidden": """Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"))""",
    "off_screen": "document.body.style.height = '5000px'; scrollTo(0, 3000)",
}


@pytest.mark.parametrize(
    ("path", "reason"),
    [*(("/", reason) for reason in INTERRUPTIONS), ("/drop/", "unfocused"), ("/drop/", "hidden")],
)
def test_it_pauses_by_itself(tablet, path, reason):
    tablet.play(path).shown()
    tablet.page.evaluate(INTERRUPTIONS[reason])
    assert tablet.until(phase="paused")["reason"] == reason


def test_on_block_drops_well_a_tap_turns_a_slide_moves_and_a_swipe_drops(tablet):
    # A swipe that a busy machine held up for a fifth of a second would be a slow drag.
    tablet.page.clock.install(time=0)
    tablet.page.clock.pause_at(600)
    well, fingers = tablet.play("/drop/").page.locator("#well"), Fingers(tablet)
    cell = well.bounding_box()["width"] / 10
    well.tap()
    for dx, dy in [(-2.5 * cell, 0), (1.2 * cell, 5 * cell)]:
        fingers.press(well)
        fingers.slide(dx, dy)
        fingers.lift()
    tablet.until(placed=1)
    assert tablet.actions == ["rotate_cw", "left", "left", "hard_drop"]


def test_block_falls_well_ignores_touches(tablet):
    well, fingers = tablet.play("/").page.locator("#well"), Fingers(tablet)
    well.tap()
    fingers.press(well)
    fingers.slide(100, 200)
    fingers.lift()
    tablet.button("Hold").tap()
    tablet.until(can_hold=False)
    assert tablet.actions == ["hold"]


class TestSettings:
    def test_block_drops_preferences_change_mid_round_and_are_kept(self, tablet):
        page = tablet.play("/drop/").page
        tablet.place(1)
        expect(tablet.button("Hold")).to_be_hidden()
        tablet.button("Settings").click()
        assert tablet.until(phase="paused")["reason"] == "settings"
        for name in ["Hold box", "Landing outline", "1", "Sound", "Mirrored buttons"]:
            with page.expect_response("**/me/preferences/*"):
                page.get_by_role("dialog").get_by_label(name, exact=True).click()
        page.reload()
        tablet.button("Resume").click()
        expect(page.locator(".next canvas:visible")).to_have_count(1)
        assert tablet.button("Drop").bounding_box()["x"] < tablet.button("Left").bounding_box()["x"]
        tablet.playing().button("Hold").tap()
        assert tablet.until(can_hold=False)["placed"] == 1

    def test_a_new_speed_starts_a_new_round_and_asks_first_if_there_are_points(self, tablet):
        page = tablet.play("/drop/").page
        tablet.button("Settings").click()
        page.get_by_role("radio", name="Slow").click()
        tablet.until(speed="slow", phase="paused")
        tablet.button("Done").click()
        tablet.playing()
        tablet.place(1)
        tablet.button("Settings").click()
        page.get_by_label("Fast").click()
        tablet.button("Cancel").click()
        expect(page.get_by_role("radio", name="Slow")).to_be_checked()
        page.get_by_label("Speed stays the same").click()
        tablet.button("Change speed").click()
        assert tablet.until(steady=True, score=0)["speed"] == "slow"


def test_back_from_the_replay_finds_the_result_and_a_reload_a_new_round(tablet):
    tablet.play("/").drop()
    for button in ["Pause", "End round", "Yes, end it"]:
        tablet.button(button).click()
    ended = tablet.until(phase="over")
    tablet.link("Watch the replay").click()
    tablet.page.wait_for_url("**/sessions/**")
    tablet.page.go_back()
    expect(tablet.page.locator(".final-score")).to_have_text(str(ended["score"]))
    expect(tablet.button("Play again")).to_be_visible()
    tablet.page.reload()
    assert tablet.playing().state["session"] != ended["session"]


def test_a_laptop_is_shown_the_keys_and_a_tablet_is_not(new_device, tablet):
    laptop = new_device("laptop", touch=False).play("/drop/")
    expect(laptop.page.locator(".keycap:visible")).to_have_text(["←", "→", "↑", "↓", "Space"])
    expect(tablet.play("/drop/").page.locator(".keycap:visible")).to_have_count(0)


def test_on_a_sideways_phone_the_languages_open_in_view(new_device):
    phone = new_device("phone-sideways").play("/")
    phone.button("Menu").click()
    phone.page.locator(".languages summary").click()
    for language in ["English", "Français"]:
        expect(phone.button(language)).to_be_in_viewport(ratio=0.9)


def test_a_steady_speed_is_not_said_to_speed_up(tablet):
    tablet.play("/drop/").button("Settings").click()
    tablet.page.locator("[name=steady]").click()
    expect(tablet.page.locator(".summaries .chosen")).to_contain_text("It stays at the speed")


def test_on_a_phone_a_replay_has_its_score_and_its_buttons_in_view(new_device):
    phone = new_device("phone")
    phone.play("/drop/").top_out()
    phone.link("Watch the replay").click()
    for part in [phone.page.get_by_role("heading", level=1), phone.button("Play")]:
        expect(part).to_be_in_viewport(ratio=1)
