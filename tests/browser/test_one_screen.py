"""A whole night on one laptop, which runs itself: the host never opens the panel."""

import re

from playwright.sync_api import expect

from tests.browser import hosting
from tests.browser.hands import Gamepad
from tests.browser.phone_tour import join
from tests.browser.test_contest import earn, expect_ranking
from tests.browser.test_phones import mark
from tests.browser.test_television import COUNT_NOTES


def race(scores):
    for device in scores:
        device.playing()
    for device, points in scores.items():
        earn(device, points)
    for device in scores:
        device.end_turn()


def test_five_phones_and_two_people_without_one_play_a_whole_night(new_device, site):
    laptop = new_device("laptop", touch=False, reduced_motion="reduce")
    page, show, asked = laptop.page, hosting.show(laptop), []
    laptop.context.add_init_script(COUNT_NOTES)
    gamepad = Gamepad(laptop, lambda _milliseconds: None)
    page.on("request", lambda request: asked.append(f"{request.method} {request.url}"))
    ana, bo, cy, di, ed = (new_device("phone", reduced_motion="reduce") for _ in range(5))

    page.goto("/contests/new/")
    code = hosting.open_lobby(laptop)
    never_reloaded = mark(laptop)
    for phone, name in [(ana, "Ana"), (bo, "Bo"), (cy, "Cy"), (di, "Di")]:
        join(phone, code, name)
    laptop.box("No phone? Type your name").fill("Gran, Tom")
    page.keyboard.press("Enter")
    expect(page.locator("[data-guest] bdi")).to_have_text(["Ana", "Bo", "Cy", "Di", "Gran", "Tom"])
    hosting.choose_game(laptop, "Block Drop")
    page.get_by_label("Slow", exact=True).check()
    page.get_by_label("Family").check()
    hosting.start(laptop)

    # Gran races on the laptop, beside the others' wells, and Tom then borrows Ana's phone.
    for device in [ana, bo, cy, di, laptop]:
        device.button("Ready").click()
    laptop.playing()
    expect(show.locator(".wells canvas:visible")).to_have_count(5)
    expect(page.locator("#well")).to_be_in_viewport(ratio=1)
    race({ana: 5, bo: 4, cy: 3, di: 2, laptop: 1})
    ana.button("Lend my phone to Tom").click()
    expect(ana.page.get_by_role("heading", name="Pass to Tom")).to_be_visible()
    ana.button("Ready").click()
    join(ed, code, "Ed")
    laptop.button("Admit").click()
    expect(ed.page.get_by_text("You are in the next contest")).to_be_visible()
    race({ana: 6})
    expect(ana.page.get_by_role("heading", name="Ana")).to_be_visible()
    for device in [ana, ed]:
        expect(device.page.get_by_text("Tom wins!")).to_be_visible()
    expect(show.get_by_role("heading", name="Tom wins")).to_be_visible()
    assert page.frames[1].evaluate("notes") > 0

    # Bo reads a replay and is called back from it. Di wanders off.
    bo.link("Results and replays").click()
    bo.link("Watch").first.click()
    expect(bo.link("Game night")).to_have_attribute("href", re.compile(f"/join/{code}/$"))
    di.page.goto("about:blank")
    expect(laptop.button("Play again")).to_be_visible()
    page.keyboard.press("Space")
    for device in [ana, bo, cy, ed, laptop]:
        device.button("Ready").click()
    for count in [ana.page.locator("#hand-over .count"), show.locator(".status")]:
        expect(count).to_have_text(re.compile(r"^\s*\d+[\s\S]*Waiting for Di"))
    hosting.run_out_the_count(site)
    race({ana: 9, bo: 8, cy: 3, ed: 2, laptop: 1})
    expect(page.get_by_role("heading", name="Pass to Tom")).to_be_visible()
    expect(laptop.button("Ready")).to_be_enabled()
    page.keyboard.press("Enter")
    race({laptop: 0})
    expect(laptop.button("Go on without Di")).to_be_visible()
    hosting.run_out_the_count(site)

    laptop.button("End the night").click()
    expect(show.get_by_role("heading", name="Ana wins the night")).to_be_visible()
    expect_ranking(show.locator("#ranking li:nth-child(-n+3)"), ["1 Ana 11", "2 Bo 9", "3 Tom 7"])
    expect(bo.page.locator(".result")).to_contain_text("You finished in place 2 of 7")
    sent = [each.split("?")[0].split("/")[-2] for each in asked if each.startswith("POST")]
    presses = ["phones", "seats", "new", "seats", "rematch", "end-night"]
    assert [each for each in sent if each != "forecast"] == presses
    assert not [each for each in asked if each.endswith("/tools/")]
    assert never_reloaded()
    assert len([each for each in asked if "?framed" in each]) == 1

    gamepad.plug_in()
    expect(page.locator("[data-guard]")).to_have_count(0)
    gamepad.hold(Gamepad.BOTTOM)
    page.wait_for_url("**/night/")


def test_the_hosts_player_is_beside_phones_that_were_admitted_after_the_start(new_device):
    laptop, phone = new_device("laptop", touch=False), new_device("phone")
    laptop.page.goto("/contests/new/")
    for number, name in enumerate(["Gran", "Bo"], start=1):
        laptop.page.get_by_label(f"Player {number}").fill(name)
    code = hosting.open_lobby(laptop)
    hosting.choose_kind(laptop, "Quick")
    hosting.start(laptop)
    expect(laptop.button("Ready")).to_be_enabled()
    expect(laptop.page.locator(".beside")).to_have_count(0)
    phone.page.goto(f"/join/{code}/")
    phone.button("Bo").click()
    laptop.button("Admit").click()
    expect(laptop.page.locator(".beside")).to_have_count(1)
