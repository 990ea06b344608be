"""A tap never lands on what the last one opened, and the focus goes where it is wanted."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.hands import Fingers
from tests.browser.scripted import ScriptedPlay
from tests.support.proxy import Proxy


@pytest.fixture
def phone(new_device):
    phone = new_device()
    phone.page.set_viewport_size({"width": 390, "height": 844})
    return phone


def tap(device, target):
    """Where it is now, whether or not it is ready for that."""
    box = target.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    device.page.touchscreen.tap(*spot)
    return spot


def test_a_second_tap_presses_nothing_that_the_first_opened(phone):
    # Tall enough for the gear to lie outside the dialog.
    phone.page.set_viewport_size({"width": 390, "height": 1000})
    play, dialog = ScriptedPlay(phone), phone.page.get_by_role("dialog")
    play.tell(phase="paused", score=5)
    gear = tap(phone, phone.button("Settings"))
    play.run(200)
    phone.page.touchscreen.tap(*gear)
    play.run(450)
    expect(dialog).to_be_visible()
    phone.page.touchscreen.tap(*gear)
    expect(dialog).to_be_hidden()
    play.run(450)

    tap(phone, phone.button("End round"))
    play.run(300)
    tap(phone, phone.button("Yes, end it"))
    play.run(450)
    assert play.commands == []
    tap(phone, phone.button("Yes, end it"))
    phone.wait_for(lambda: play.commands == ["end"])
    play.tell(phase="over", reason="ended")
    tap(phone, phone.button("Play again"))
    assert play.commands == ["end"]


def test_after_resume_the_well_ignores_the_same_double_tap_but_not_the_player(phone):
    play = ScriptedPlay(phone)
    play.tell(phase="paused")
    x, y = tap(phone, phone.button("Resume"))
    play.tell(phase="playing")
    phone.page.touchscreen.tap(x, y)
    phone.page.touchscreen.tap(x - 40, y - 150)
    tap(phone, phone.button("Left"))
    assert (play.commands, play.actions) == (["resume"], ["rotate_cw", "left"])


@pytest.mark.parametrize(("every", "answered_by"), [(500, 1500), (200, 5200)])
def test_the_guard_shows_while_it_lasts_and_ends(phone, every, answered_by):
    play, again = ScriptedPlay(phone), phone.button("Play again")
    play.tell(phase="over", reason="top_out")
    expect(again).to_have_css("opacity", "0.45")
    for _ in range(answered_by // every):
        tap(phone, again)
        play.run(every)
    assert play.commands == ["new"]
    expect(again).to_have_css("opacity", "1")


def test_the_guard_follows_a_tap_to_the_next_page(phone):
    tour.start_contest(phone, ["Ana", "Bo"])
    page = phone.page
    page.clock.set_fixed_time(4_000_000_000)
    page.goto(f"{page.url}tools/")
    page.locator("details:has([data-live=wrap-up])").evaluate("fold => (fold.open = true)")
    phone.link("Finish early").click()
    page.wait_for_url("**/finish/")
    expect(phone.button("Finish the contest")).to_have_css("pointer-events", "none")
    page.clock.set_fixed_time(4_000_000_001)
    phone.button("Finish the contest").click()
    expect(page.get_by_role("heading", name="Final results")).to_be_visible()


def test_a_form_that_is_sent_again_while_on_its_way_signs_up_once(new_device, site):
    with Proxy(site.port, round_trip_ms=250) as proxy:
        page = new_device(port=proxy.port).page
        page.goto("/accounts/signup/")
        sent = []
        page.on("request", lambda request: sent.extend([request.method]))
        page.get_by_label("Username").fill("twice")
        for box in page.locator("[type=password]").all():
            box.fill(tour.PASSWORD)
        page.locator("main form").evaluate(
            "form => [0, 200].forEach((wait) => setTimeout(() => form.requestSubmit(), wait))"
        )
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        assert sent.count("POST") == 1


def test_a_gesture_ends_with_its_piece(phone):
    play, fingers = ScriptedPlay(phone), Fingers(phone)
    fingers.press(phone.page.locator("#well"))
    play.game.apply(0, "hard_drop")
    play.tell()
    play.run(300)
    fingers.slide(0, 200)
    fingers.lift()
    assert play.actions == []


def test_the_focus_goes_where_the_next_key_is_wanted(new_device):
    narrow = new_device("phone", touch=False)
    play, keyboard = ScriptedPlay(narrow), narrow.page.keyboard
    card = narrow.page.get_by_role("region", name="Paused")
    narrow.button("Menu").press("Enter")
    play.tell(phase="paused", score=1234)
    expect(narrow.link("Game night").first).to_be_focused()
    keyboard.press("Escape")
    expect(card).to_be_focused()
    expect(card).to_contain_text("Score 1,234")

    narrow.button("Settings").press("Enter")
    narrow.page.get_by_role("radio", name="Normal").press("ArrowRight")
    expect(narrow.page.get_by_role("heading", name="Start a new round on Fast?")).to_be_visible()
    keyboard.press("Escape")
    expect(narrow.page.get_by_role("radio", name="Normal", checked=True)).to_be_focused()
    keyboard.press("Escape")
    expect(card).to_be_focused()
    keyboard.press("Enter")
    assert play.commands == ["pause", "resume"]
