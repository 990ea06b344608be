"""Pages that stay open through a lost cookie, a wrong clock and a move to another computer."""

import sys
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.test_accounts import end_round
from tests.browser.test_contest import earn, expect_ranking, play_turn
from tests.browser.test_phones import mark
from tests.processes.test_package import installed  # noqa: F401
from tests.support import wrong_clock
from tests.support.chromium import Device
from tests.support.services import ROOT, Blockfall, until


class Computer(Blockfall):
    def __init__(self, data_dir, command, python, **environment):
        super().__init__(data_dir, command, **environment)
        self.right_command = command
        self.wrong_command = [python, "-P", wrong_clock.__file__]

    def stop(self):
        assert self.terminate() == 0
        assert "Traceback" not in self.output, self.output

    def restart(self, days_ahead=0):
        """Gives the backup that it makes on seeing another day."""
        self.stop()
        before = self.backups()
        self.command = self.wrong_command if days_ahead else self.right_command
        self.environment["DAYS_AHEAD"] = str(days_ahead)
        self.start()
        (backup,) = until(lambda: self.backups() - before, "the daily backup")
        return backup

    def backups(self):
        return set(self.data_dir.glob("backups/daily-*"))


@pytest.fixture(params=["checkout", pytest.param("wheel", marks=pytest.mark.exhaustive)])
def computers(request, tmp_path):
    """One that is running, and a new one at the same address."""
    if request.param == "wheel":
        command = request.getfixturevalue("installed")
        how = {"command": [command], "python": command.with_name("python"), "PYTHONPATH": ""}
    else:
        # This one does not pause a game when a busy machine holds its page up.
        command = [sys.executable, "-m", "tests.support.skipping_counts"]
        how = {"command": command, "python": sys.executable, "PYTHONPATH": str(ROOT)}
    old, new = (Computer(tmp_path / name, **how) for name in ["old", "new"])
    new.port = old.port
    with old:
        yield old, new
    new.kill()


@pytest.fixture
def devices(browser, computers):
    viewports = ["phone", "tablet", "phone", "phone", "television-720"]
    with ExitStack() as stack:
        devices = [Device(browser, computers[0].port, each) for each in viewports]
        for device in devices:
            stack.enter_context(closing(device.context))
        yield devices
    assert [problem for device in devices for problem in device.problems] == []


def fetch(device, path):
    return device.page.evaluate("(path) => fetch(path).then((answer) => answer.text())", path)


def bests(device):
    export = device.page.evaluate("fetch('/me/export.json').then((answer) => answer.json())")
    return [best["score"] for best in export["bests"]]


def cookies_of(device):
    return {each["name"]: each["value"] for each in device.context.cookies()}


def device_cookie(device):
    return cookies_of(device)["blockfall_device"]


def drop_cookies_once(device, path, server):
    """The browser sends none with one request, and stores those of its answer."""
    with closing(device.context.browser.new_context()) as without:
        answer = without.request.get(server.url + path)
        device.page.route(f"**{path}", lambda route: route.fulfill(response=answer), times=1)
        fetch(device, path)


def test_a_best_a_seat_and_a_night_outlast_a_lost_cookie_a_wrong_clock_and_a_move(
    computers, devices
):
    old, new = computers
    guest, host, bo, cy, television = devices
    guest.play("/drop/").place(1)
    best = end_round(guest)
    code = tour.start_contest(host, ["Ana", "Bo", "Cy"], game="Block Drop")
    television.page.goto(f"/tv/{code}/")
    for phone, name in [(bo, "Bo"), (cy, "Cy")]:
        phone.page.goto(f"/join/{code}/")
        phone.button(name).click()
        host.button("Admit").click()
        phone.page.locator(".seat").wait_for()
        expect(host.button("Admit")).to_have_count(0)
    play_turn(host, "Ana", 1)
    never_reloaded = [mark(device) for device in devices]

    def expect_everything():
        expect(host.page.get_by_role("heading", name="Bo is up, on their phone")).to_be_visible()
        expect(bo.button("Ready")).to_be_enabled()
        expect(cy.page.get_by_text("You are next!")).to_be_visible()
        for screen in [television.page, hosting.show(host), cy.page.frame_locator("iframe")]:
            expect(screen.locator("#player h2")).to_have_text("Bo")
        assert bests(guest) == [best]
        assert "is up, on their phone" in fetch(host, host.page.url)
        assert "You are next!" in fetch(cy, cy.page.url)

    def expect_no_night():
        expect(host.page.get_by_role("heading", name="Nothing here")).to_be_visible()
        expect(bo.page.get_by_text("This phone has no seat")).to_be_visible()
        expect(cy.page.get_by_text("No game night has that code")).to_be_visible()
        expect(television.page.get_by_text("The night is over")).to_be_visible()

    expect_everything()
    for device in [guest, host, bo, cy]:
        own = cookies_of(device)
        for path in ["/words.js", "/apple-touch-icon.png"]:
            drop_cookies_once(device, path, old)
            assert cookies_of(device) == own
        # A page cannot be told from a first visit, so its answer does replace the cookie.
        drop_cookies_once(device, "/join/", old)
        assert device_cookie(device) != own["blockfall_device"]
    expect_everything()

    ahead = old.restart(days_ahead=400)
    expect_no_night()
    assert bests(guest) == [best]

    backup = old.restart()
    assert ahead.name > backup.name
    expect_everything()

    old.stop()
    new.start()
    expect_no_night()
    expect(guest.page.get_by_role("heading", name="Signed out")).to_be_visible()
    for device in [guest, host, bo, cy]:
        # Somebody looks for their things, and becomes a new guest of the empty server.
        own = device_cookie(device)
        fetch(device, "/me/")
        assert bests(device) == []
        assert device_cookie(device) != own
    new.stop()
    assert new.manage("restore", backup).stdout.startswith("Restored")
    new.start()
    expect_everything()

    for phone, points in [(bo, 3), (cy, 2)]:
        phone.button("Ready").click()
        earn(phone.playing(), points)
        phone.end_turn()
    hosting.skip_finale(host)
    for screen in [hosting.show(host), television.page]:
        expect_ranking(screen.locator("#ranking li"), ["1 Bo 3", "2 Cy 2", "3 Ana 1"])
    assert [check() for check in never_reloaded] == [True] * len(devices)
    guest.state = {}
    guest.button("Carry on here").click()
    assert guest.playing().state["best"] == best
    host.button("Play again").click()
    for screen in [television.page, *(each.page.frame_locator("iframe") for each in [bo, cy])]:
        expect(screen.locator("#player h2")).to_have_text("Ana")
    new.stop()
