import pytest
from playwright.sync_api import expect

from tests.browser.hands import Fingers, press_key
from tests.browser.scripted import ScriptedPlay, hammer
from tests.browser.test_solo import BUTTONS
from tests.support.chromium import VIEWPORTS


@pytest.fixture
def play(tablet):
    return ScriptedPlay(tablet)


def assert_repeats(play, action, delay, interval):
    start = len(play.actions)
    for wait in [delay, interval, interval]:
        play.run(wait - 1)
        before = len(play.actions)
        play.run(1)
        assert len(play.actions) == before + 1
    assert play.actions[start:] == [action] * 3


@pytest.mark.parametrize(
    ("key", "action", "interval"), [("ArrowLeft", "left", 50), ("ArrowDown", "soft_drop", 45)]
)
def test_a_held_key_repeats_until_it_is_let_go(play, key, action, interval):
    play.page.keyboard.down(key)
    assert_repeats(play, action, 170, interval)
    play.page.keyboard.up(key)
    play.run(400)
    assert len(play.actions) == 4


def test_a_held_button_repeats_a_little_more_slowly(play):
    Fingers(play.device).press(play.device.button("Right"))
    assert_repeats(play, "right", 200, 70)


def test_gentle_repeat_is_slower_still(play):
    play.page.locator("[name=gentle]").dispatch_event("click")
    play.page.keyboard.down("ArrowLeft")
    assert_repeats(play, "left", 300, 120)


@pytest.mark.parametrize(("gentle", "drops"), [(False, 2), (True, 1)])
def test_with_gentle_repeat_two_shaky_taps_drop_one_piece(play, gentle, drops):
    if gentle:
        play.page.locator("[name=gentle]").dispatch_event("click")
    for _ in range(2):
        play.device.button("Drop").tap()
        play.run(250)
    assert play.actions == ["hard_drop"] * drops


def test_a_move_that_is_held_through_the_count_acts_and_a_drop_does_not(play):
    play.tell(phase="countdown", countdown_ms=3000)
    play.page.keyboard.press("ArrowRight")
    for key in ["ArrowLeft", "ArrowDown", "Space"]:
        play.page.keyboard.down(key)
    play.tell(phase="playing")
    assert play.actions == ["left"]
    assert_repeats(play, "left", 170, 50)


def test_with_right_held_a_tap_on_left_wins_and_then_right_resumes(play):
    keyboard = play.page.keyboard
    keyboard.down("ArrowRight")
    play.run(100)
    keyboard.down("ArrowLeft")
    play.run(100)
    keyboard.up("ArrowLeft")
    assert play.actions == ["right", "left"]
    assert_repeats(play, "right", 170, 50)


@pytest.mark.parametrize("lost", ["focus", "pointer", "socket"])
def test_what_is_held_is_let_go_when_something_is_lost(play, lost):
    fingers = Fingers(play.device)
    fingers.press(play.device.button("Left"))
    if lost == "pointer":
        fingers.cancel()
    else:
        play.page.keyboard.down("ArrowDown")
        play.socket.close() if lost == "socket" else play.page.evaluate(
            "dispatchEvent(new Event('blur'))"
        )
    before = play.actions
    for _ in range(4):
        play.run(200)
    expect(play.device.button("Pause")).to_be_enabled()
    assert play.actions == before != []


def test_a_second_change_of_speed_shows_as_pending_until_it_too_is_answered(play):
    page = play.page
    play.click("Settings")
    page.get_by_label("Slow", exact=True).check()
    expect(page.get_by_text("Plenty of time to think")).to_be_visible()
    page.get_by_label("Speed stays the same").check()
    play.tell(session="2", speed="slow")
    expect(page.get_by_label("Speed stays the same")).to_be_checked()
    expect(page.locator("#speed")).to_have_attribute("aria-busy", "true")
    expect(page.get_by_text("It stays at the speed")).to_be_visible()
    play.tell(session="3", speed="slow", steady=True)
    expect(page.locator("#speed[aria-busy]")).to_have_count(0)


def test_a_change_of_speed_asks_first_once_a_piece_has_been_steered(play):
    play.page.keyboard.press("ArrowLeft")
    play.click("Settings")
    play.page.get_by_label("Slow", exact=True).click()
    expect(play.device.button("Change speed")).to_be_visible()
    assert "new" not in play.commands


def test_a_cancelled_swipe_never_drops(play):
    fingers = Fingers(play.device)
    fingers.press(play.page.locator("#well"))
    fingers.slide(0, 300)
    fingers.cancel()
    assert play.actions == []


def test_space_held_or_bouncing_drops_one_piece(play):
    keyboard = play.page.keyboard
    keyboard.press("Space")
    play.run(50)
    keyboard.down("Space")
    for _ in range(5):
        play.run(100)
        keyboard.down("Space")
    assert play.actions == ["hard_drop"]


def test_a_drop_just_after_the_piece_locked_by_itself_spares_the_next_one(play):
    play.game.apply(0, "hard_drop")
    play.tell()
    play.run(199)
    play.page.keyboard.press("Space")
    assert play.actions == []
    play.run(1)
    play.page.keyboard.press("Space")
    assert play.actions == ["hard_drop"]


def test_one_thumb_holds_left_while_the_other_taps_turn(play):
    fingers = Fingers(play.device)
    fingers.press(play.device.button("Left"))
    for _ in range(2):
        fingers.press(play.device.button("Turn"), finger=1)
        fingers.lift(1)
    play.run(200)
    assert play.actions == ["left", "rotate_cw", "rotate_cw", "left"]


def test_taps_presses_and_swipes_never_zoom_select_scroll_or_open_a_menu(new_device):
    phone = new_device("phone", is_mobile=True).play("/")
    page, fingers = phone.page, Fingers(phone)
    left = phone.button("Left").bounding_box()
    between = (left["x"] + left["width"] + 3, left["y"] + 20)
    for place in [between, between, between, (160, 200), (160, 200), (260, 380), (260, 380)]:
        fingers.press_at(*place)
        fingers.lift()
    page.mouse.dblclick(260, 340)
    fingers.press_at(100, 20)
    fingers.slide(0, 300)
    fingers.lift()
    assert page.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]
    assert page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    assert page.evaluate(
        """(place) => {
            const touched = document.elementFromPoint(...place);
            const menu = new MouseEvent("contextmenu", {bubbles: true, cancelable: true});
            const {touchAction} = getComputedStyle(touched.closest(".play-area"));
            return [touched.dispatchEvent(menu), touchAction];
        }""",
        between,
    ) == [False, "none"]


def overlap(a, b):
    return all(
        a[start] + a[size] > b[start] + 1 and b[start] + b[size] > a[start] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize("path", ["/", "/drop/"])
def test_the_well_and_buttons_fit_every_page_without_scrolling(tablet, path):
    page = tablet.play(path).page
    # The last two are phones with their toolbars showing.
    for width, height in [*VIEWPORTS.values(), (768, 1024), (1024, 768), (375, 553), (667, 331)]:
        page.set_viewport_size({"width": width, "height": height})
        well = page.locator("#well").bounding_box()
        buttons = [
            tablet.button(name).bounding_box() for name in [*BUTTONS[path], "Pause", "Settings"]
        ]
        boxes = [well, page.locator(".rail").bounding_box(), *buttons]
        for number, box in enumerate(boxes):
            assert 0 <= box["x"] <= width - box["width"] + 0.5, (width, height, number)
            assert 0 <= box["y"] <= height - box["height"] + 0.5, (width, height, number)
            assert not any(overlap(box, other) for other in boxes[:number]), (width, height, number)
        assert min(min(box["width"], box["height"]) for box in buttons) >= 44, (width, height)
        assert well["height"] >= 0.62 * height
        assert page.evaluate("document.documentElement.scrollHeight") <= height


def test_letter_keys_work_on_any_layout_and_shortcuts_stay_the_browsers(tablet):
    play = ScriptedPlay(tablet, "/")
    for key, code in [("Z", "KeyZ"), ("z", "KeyY"), ("я", "KeyZ"), ("y", "KeyZ"), ("с", "KeyC")]:
        press_key(tablet, key, code)
    assert press_key(tablet, "c", "KeyC", ctrlKey=True)
    assert press_key(tablet, "ArrowLeft", "ArrowLeft", metaKey=True)
    assert play.actions == ["rotate_ccw"] * 3 + ["hold"]


def test_space_after_clicking_resume_drops_the_piece(tablet):
    tablet.play("/drop/").button("Settings").click()
    tablet.page.keyboard.type("pzc")
    tablet.button("Done").click()
    tablet.button("Resume").click()
    tablet.playing().button("Settings").focus()
    tablet.drop()
    assert (tablet.state["phase"], tablet.actions) == ("playing", ["hard_drop"])
    assert [m["type"] for m in tablet.sent].count("resume") == 1
    expect(tablet.page.get_by_role("dialog")).to_be_hidden()


def test_taps_left_over_from_a_solo_round_do_not_dismiss_its_result(new_device):
    phone = new_device("phone")
    play = ScriptedPlay(phone)
    play.tell(phase="over", reason="top_out")
    hammer(phone, phone.button("Play again"))
    play.run(700)
    assert "new" not in [message["type"] for message in play.received]
    phone.button("Play again").tap()
    phone.wait_for(lambda: {"type": "new"} in play.received)


def test_the_menu_closes_on_escape_and_when_play_resumes(new_device):
    phone = new_device("phone")
    play = ScriptedPlay(phone)
    for close in [lambda: play.page.keyboard.press("Escape"), lambda: play.tell(phase="playing")]:
        phone.button("Menu").tap()
        play.tell(phase="paused")
        expect(phone.link("My scores")).to_be_visible()
        close()
        expect(phone.link("My scores")).to_be_hidden()
        play.run(450)
