"""Keys that can be changed, the timing of repeats, the restart key and gamepads."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.hands import Gamepad, press_key
from tests.browser.scripted import ScriptedPlay
from tests.browser.test_keys_and_touch import assert_repeats


@pytest.fixture
def laptop(new_device):
    return new_device("laptop", touch=False)


def unfold(play, fold):
    play.click("Settings")
    if play.page.locator("#ask-for-devices").is_visible():
        play.click("Use a keyboard or gamepad")
    play.click(play.page.get_by_text(fold, exact=True))
    return play


def test_wasd_goes_by_place_but_gives_way_to_the_letters_of_the_rules(laptop):
    play = ScriptedPlay(laptop, "/")
    laptop.page.keyboard.type("wasd")
    for french in [("q", "KeyA"), ("z", "KeyW"), ("a", "KeyQ")]:
        press_key(laptop, *french)
    assert play.actions == ["rotate_cw", "left", "soft_drop", "right", "left", "rotate_ccw"]


def test_a_key_is_rebound_with_its_clash_named_kept_and_reset(laptop):
    play, keyboard = unfold(ScriptedPlay(laptop, "/"), "Keys"), laptop.page.keyboard
    message = laptop.page.locator("#keys-message")
    laptop.button("Hold: C").click()
    keyboard.press("Control+k")
    expect(message).to_contain_text("The browser keeps that key")
    keyboard.press("Space")
    expect(message).to_contain_text("Space is already “Hard drop”")
    expect(laptop.button("Hard drop: Space")).to_be_visible()
    keyboard.press("Space")
    expect(message).to_have_text("“Hard drop” has no key.")
    laptop.button("Hard drop: add a key").first.click()
    keyboard.press("Escape")
    laptop.button("Hard drop: add a key").first.click()
    with laptop.page.expect_request(lambda request: "Enter" in (request.post_data or "")) as saved:
        keyboard.press("Enter")
    assert saved.value.response().status == 204

    laptop.page.reload()
    expect(laptop.button("Pause")).to_be_enabled()
    for key in ["c", "Space", "Enter"]:
        keyboard.press(key)
    assert play.actions == ["hold", "hard_drop"]
    play.run(450)
    unfold(play, "Keys").click("Reset the keys")
    expect(laptop.button("Hold: C")).to_be_visible()


def test_keys_are_shown_in_the_users_layout_and_bound_by_place(laptop):
    laptop.context.add_init_script(
        """navigator.keyboard = {getLayoutMap: async () => [["KeyA", "q"], ["KeyW", "z"]]}"""
    )
    play = unfold(ScriptedPlay(laptop, "/"), "Keys")
    expect(laptop.button("Left: Q")).to_be_visible()
    laptop.button("Rotate: add a key").click()
    laptop.page.locator(":focus").dispatch_event("keydown", {"key": "m", "code": "Semicolon"})
    expect(laptop.button("Rotate: M")).to_be_visible()
    play.click("Done")
    press_key(laptop, "ж", "Semicolon")
    assert play.actions == ["rotate_cw"]


def test_repeats_follow_the_sliders_until_a_preset_is_chosen(laptop):
    play, page = unfold(ScriptedPlay(laptop, "/"), "Repeat timing"), laptop.page
    for label, value in [("Wait before", 100), ("between moves", 20), ("each row down", 30)]:
        page.get_by_label(label).fill(str(value))
    play.click("Done")
    for key, action, interval in [("ArrowLeft", "left", 20), ("s", "soft_drop", 30)]:
        page.keyboard.down(key)
        assert_repeats(play, action, 100, interval)
        page.keyboard.up(key)
    play.click("Settings")
    page.get_by_label("Gentle repeat").check()
    expect(page.get_by_label("Wait before")).to_have_value("300")


def test_in_a_contest_keys_belong_to_the_player(laptop, site):
    code = tour.start_contest(laptop, ["Ana", "Bo"], rounds=2)
    page = laptop.page

    def open_keys():
        laptop.button("My controls").click()
        page.keyboard.press("Shift")
        page.get_by_text("Keys", exact=True).click()

    open_keys()
    laptop.button("Left: A").click()
    with page.expect_response("**/controls/*/"):
        page.keyboard.press("j")
    for turns, key in [([1], "Left: A"), ([1, 1], "Left: J")]:
        tour.record_while_away(laptop, site, code, turns)
        open_keys()
        expect(laptop.button(key)).to_be_visible()


@pytest.mark.parametrize("played", ["for points", "for none"])
def test_r_restarts_at_once_before_any_play_and_must_be_held_after(laptop, played):
    play, keyboard = ScriptedPlay(laptop, "/"), laptop.page.keyboard
    keyboard.press("r")
    assert play.commands == ["new"]
    play.tell(score=12) if played == "for points" else keyboard.press("ArrowLeft")
    for held, commands in [(699, 1), (700, 2)]:
        keyboard.down("r")
        expect(laptop.page.get_by_text("Keep holding")).to_be_visible()
        play.run(held)
        keyboard.up("r")
        play.run(800)
        assert play.commands == ["new"] * commands
    expect(laptop.page.get_by_text("Keep holding")).to_be_hidden()


def bind(play, slot, key):
    play.device.button(slot).first.click()
    with play.page.expect_response("**/preferences/**"):
        play.page.keyboard.press(key)


@pytest.mark.parametrize("command", ["Hard drop", "Restart a solo round"])
def test_hammering_enter_spares_the_result_and_then_starts_one_round(laptop, command):
    play, keyboard = unfold(ScriptedPlay(laptop, "/"), "Keys"), laptop.page.keyboard
    bind(play, f"{command}: add a key", "Enter")
    play.click("Done")
    play.tell(phase="over", reason="top_out")
    for _ in range(10):
        keyboard.press("Enter")
        play.run(200)
    assert play.commands == ["pause"]
    play.run(300)
    keyboard.press("Enter")
    assert play.commands == ["pause", "new"]


def test_keys_changed_in_two_tabs_both_hold_even_if_the_server_was_away(laptop):
    tabs = [laptop.page, laptop.context.new_page()]
    for tab in tabs:
        tab.goto("/")
        tab.get_by_role("button", name="Settings").click()
        tab.keyboard.press("Shift")
        tab.get_by_text("Keys", exact=True).click()
        expect(tab.get_by_role("button", name="Left: A")).to_be_visible()
    laptop.context.route("**/preferences/**", lambda route: route.abort())
    for tab, slot, key in zip(tabs, ["Left: A", "Right: D"], "jl", strict=True):
        tab.get_by_role("button", name=slot).click()
        tab.keyboard.press(key)
        expect(tab.locator("#not-saved-yet")).to_be_visible()
        tab.goto("/me/")
    laptop.context.unroute("**/preferences/**")
    with laptop.page.expect_response("**/preferences/**"):
        laptop.page.goto("/")
    laptop.page.reload()
    keys = json.loads(laptop.page.text_content("#page-data"))["preferences"]["keys"]
    assert keys == {"left": ["ArrowLeft", "KeyJ"], "right": ["ArrowRight", "KeyL"]}


def test_ctrl_can_be_bound_alone_and_held_while_steering_and_no_row_jumps(laptop):
    play, page = unfold(ScriptedPlay(laptop, "/"), "Keys"), laptop.page
    page.locator("#gamepad").scroll_into_view_if_needed()
    slot = laptop.button("Hold: C")
    place = slot.bounding_box()
    laptop.button("Pause: P").click()
    assert slot.bounding_box() == place
    bind(play, "Hold: C", "Control")
    assert laptop.button("Hold: Left Ctrl").bounding_box() == place
    expect(page.locator("#keys-message")).to_contain_text("closes the tab")
    play.click("Done")
    page.keyboard.press("Control+ArrowLeft")
    assert play.actions == ["hold", "left"]


def test_the_summary_is_asked_for_again_after_a_lost_request(laptop):
    page = laptop.play("/").page
    page.route("**/summary/*", lambda route: route.abort(), times=1)
    laptop.drop()
    laptop.button("Settings").click()
    page.get_by_text("Keys", exact=True).click()
    expect(laptop.button("Left: A")).to_be_visible()
    for button in ["Done", "End round", "Yes, end it"]:
        laptop.button(button).click()
    expect(page.locator("#summary")).not_to_be_empty()


class TestGamepad:
    def test_one_that_is_listed_twice_moves_once_and_a_spare_may_go(self, laptop):
        pad = Gamepad(laptop, laptop.page.clock.run_for)
        play = ScriptedPlay(laptop, "/")
        pad.plug_in()
        laptop.page.evaluate("""() => {
            pads[2] = {...pads[1], index: 2};
            pads[3] = {...structuredClone(pads[1]), index: 3};
        }""")
        pad.press(pad.LEFT)
        laptop.page.evaluate("pads[3] = null")
        pad.press(pad.BOTTOM)
        assert (play.actions, play.commands) == (["left", "rotate_cw"], [])

    def test_up_that_is_brushed_on_the_way_sideways_drops_nothing(self, laptop):
        pad = Gamepad(laptop, laptop.page.clock.run_for)
        play = ScriptedPlay(laptop, "/")
        pad.plug_in()
        pad.hold(pad.LEFT)
        pad.hold(pad.UP)
        pad.hold(pad.LEFT, pressed=False)
        assert play.actions == ["left"]
        pad.hold(pad.UP, pressed=False)
        # This time Up comes first.
        pad.hold(pad.UP)
        pad.hold(pad.LEFT)
        play.run(60)
        assert play.actions == ["left", "left"]

    def test_it_plays_repeats_pauses_resumes_and_is_missed(self, laptop):
        pad = Gamepad(laptop, laptop.page.clock.run_for)
        play = ScriptedPlay(laptop, "/")
        pad.plug_in()
        for button in [pad.BOTTOM, pad.RIGHT_FACE, pad.UP]:
            pad.press(button)
        for x, y in [(0.3, 0), (0.7, 0.2), (0.5, 0), (0.7, 0), (0, -1), (0.2, 0.9), (0, 0)]:
            pad.lean(x, y)
        assert play.actions == ["rotate_cw", "rotate_ccw", "hard_drop", "right", "soft_drop"]
        pad.press(pad.START)
        play.tell(phase="paused")
        pad.press(pad.BOTTOM)
        play.tell(phase="playing")
        pad.hold(pad.LEFT)
        play.run(175)
        pad.unplug()
        play.run(300)
        assert play.actions[5:] == ["left", "left"]
        assert play.commands == ["pause", "resume", "pause"]
        assert {"type": "pause", "reason": "gamepad"} in play.received

    def test_hammering_it_does_not_dismiss_a_result(self, laptop):
        pad = Gamepad(laptop, laptop.page.clock.run_for)
        play = ScriptedPlay(laptop, "/")
        pad.plug_in()
        play.tell(phase="over", reason="top_out")
        for _ in range(10):
            pad.press(pad.BOTTOM)
            play.run(200)
        assert play.commands == []
        play.run(300)
        pad.press(pad.BOTTOM)
        assert play.commands == ["new"]

    def test_it_presses_ready(self, laptop):
        pad = Gamepad(laptop, laptop.page.wait_for_timeout)
        tour.start_contest(laptop, ["Ana", "Bo"])
        expect(laptop.button("Ready")).to_be_enabled()
        pad.plug_in()
        with laptop.glimpsing("[data-panel=countdown]"):
            pad.hold(pad.BOTTOM)

    def test_the_settings_say_when_there_can_be_none(self, laptop):
        laptop.context.add_init_script("delete Navigator.prototype.getGamepads")
        unfold(ScriptedPlay(laptop), "Gamepad")
        expect(laptop.page.get_by_text("no gamepads on plain HTTP")).to_be_visible()
