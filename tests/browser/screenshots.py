"""`make screenshots` retakes the README's pictures. With a folder, it takes every page.

A language may follow the folder.
"""

import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import tour
from tests.browser.film import Film
from tests.browser.party_tour import start_party
from tests.browser.phone_tour import end_turn, phone_pages
from tests.support import remote
from tests.support.chromium import VIEWPORTS, Device, launch
from tests.support.services import ROOT, Blockfall


def take_all(browser, server, folder, language="en"):
    folder.mkdir(parents=True, exist_ok=True)
    for name, device in tour.every_page(browser, server, locale=language):
        page, usual_size = device.page, device.page.viewport_size
        for viewport in VIEWPORTS:
            device.resize(viewport)
            for scheme in ["light", "dark"] if viewport == "tablet-sideways" else ["light"]:
                page.emulate_media(color_scheme=scheme)
                page.screenshot(path=folder / f"{name}.{viewport}.{scheme}.png", full_page=True)
        page.set_viewport_size(usual_size)


def take_contest(tablet, television, server, folder):
    """The last turn, from the highlight of the one before it to the podium."""
    code = tour.start_contest(tablet, tour.FRIENDS, turn_pieces=40)
    contest_url, screen = tablet.page.url, television.page
    tablet.page.goto("/me/")
    tour.record_turns(server, code, [24, 35, 17, 12, 30])
    screen.goto(f"/tv/{code}/")
    expect(screen.locator(".idle")).to_be_attached()
    tablet.page.goto(contest_url)
    screen.wait_for_timeout(4000)
    screen.screenshot(path=folder / "highlight.png")
    tablet.button("Ready").click()
    # One careless piece, so that the two boards part ways.
    tablet.playing().drop()
    for placed in range(1, 40):
        tablet.place(1)
        screen.wait_for_timeout(120)
        if placed == 24:
            screen.screenshot(path=folder / "television.png")
    expect(screen.locator(".winner h2")).to_be_visible()
    screen.wait_for_timeout(2500)
    screen.screenshot(path=folder / "finale.png")


def film_party(host, television, phone, server, folder):
    """The first and the last round of a party, each from its card, and then the podium."""
    screen, film = television.page, None
    with ExitStack() as cleanup:
        bots = [cleanup.enter_context(closing(remote.Visitor(server))) for _ in tour.FRIENDS[1:]]
        code = start_party(host, phone, dict(zip(tour.FRIENDS[1:], bots, strict=True)))
        screen.goto(f"/tv/{code}/")
        for number in range(1, 6):
            expect(screen.locator("#card .reached")).to_have_count(number)
            sockets = [bot.play(f"/ws/seats/{code}/play/") for bot in bots]
            film = film or Film(television)
            film.rolling = number in {1, 5}
            screen.wait_for_timeout(3000 * film.rolling)
            for socket in sockets:
                socket.send("resume")
            phone.button("Ready").click()
            phone.playing()
            for socket in sockets:
                socket.until(phase="playing")
            for step in range(14):
                phone.place(1)
                for place, socket in enumerate(sockets):
                    if step % (2 + (place + number) % 5):
                        socket.place(1)
                screen.wait_for_timeout(250 * film.rolling)
            end_turn(phone)
            for socket in sockets:
                socket.command("end", "over")
        expect(screen.locator(".winner h2")).to_be_visible(timeout=60_000)
        screen.wait_for_timeout(5000)
        film.save(folder / "party.webp")


def take_readme(browser, server, folder):
    tablet = Device(browser, server.port, "tablet-sideways")
    tablet.page.goto("/contests/new/")
    for number, name in enumerate(tour.FRIENDS, start=1):
        tablet.box("Player %(number)s", number=number).fill(name)
    tablet.page.wait_for_timeout(1000)
    tablet.page.screenshot(path=folder / "set-up.png")
    for path, pieces, name in [("/", 33, "block-fall"), ("/drop/", 23, "block-drop")]:
        tablet.play(path).place(pieces)
        tablet.page.wait_for_timeout(1500)
        tablet.page.screenshot(path=folder / f"{name}.png")

    television = Device(browser, server.port, "television-720")
    take_contest(tablet, television, server, folder)

    laptop, phone = Device(browser, server.port, "laptop"), Device(browser, server.port, "phone")
    pictures = {"lobby": "lobby", "host-beside": "beside", "phones-tv-wells": "all-at-once"}
    names = ["Bo", "Zoë", "Mateo", "Ida", "Raj"]
    for name, device in phone_pages(laptop, television, phone, server, names):
        if name in pictures:
            device.page.wait_for_timeout(600)
            device.page.screenshot(path=folder / f"{pictures[name]}.png")

    laptop, phone = Device(browser, server.port, "laptop"), Device(browser, server.port, "phone")
    film_party(laptop, television, phone, server, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Blockfall(data) as server, sync_playwright() as api:
        if sys.argv[1:]:
            take_all(launch(api), server, Path(sys.argv[1]), *sys.argv[2:])
        else:
            take_readme(launch(api), server, ROOT / "docs" / "images")
