"""`make screenshots` retakes the README's pictures. With a folder, it takes every page.

A language may follow the folder.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import tour
from tests.browser.phone_tour import phone_pages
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


def take_readme(browser, server, folder):
    tablet = Device(browser, server.port, "tablet-sideways", color_scheme="dark")
    tablet.play("/").place(33)
    tablet.page.wait_for_timeout(1500)
    tablet.page.screenshot(path=folder / "block-fall.png")
    tablet.page.emulate_media(color_scheme="light")
    tablet.play("/drop/").place(23)
    tablet.page.wait_for_timeout(1500)
    tablet.page.screenshot(path=folder / "block-drop.png")

    code = tour.start_contest(tablet, tour.FRIENDS, turn_pieces=40)
    contest_url = tablet.page.url
    tablet.page.goto("/me/")
    tour.record_turns(server, code, [24, 40, 17, 33])
    television = Device(browser, server.port, "television-720")
    television.page.goto(f"/tv/{code}/")
    tablet.page.goto(contest_url)
    tablet.button("Ready").click()
    # One careless piece, so that the two boards part ways.
    tablet.playing().drop()
    tablet.place(28)
    expect(television.page.locator("#moment")).to_be_empty()
    television.page.screenshot(path=folder / "television.png")

    tablet.place(11)
    expect(tablet.button("Ready")).to_be_visible()
    tablet.page.goto("/me/")
    tour.record_turns(server, code, [29])
    expect(television.page.locator(".winner h2")).to_be_visible()
    expect(television.button("Skip")).to_be_hidden()
    television.page.screenshot(path=folder / "finale.png")

    tablet, phone = Device(browser, server.port), Device(browser, server.port, "phone")
    names = [*tour.FRIENDS[1:], "Ida", "Raj"]
    for name, device in phone_pages(tablet, television, phone, server, names):
        if name == "phones-tv-wells":
            device.page.wait_for_timeout(600)
            device.page.screenshot(path=folder / "all-at-once.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Blockfall(data) as server, sync_playwright() as api:
        if sys.argv[1:]:
            take_all(launch(api), server, Path(sys.argv[1]), *sys.argv[2:])
        else:
            take_readme(launch(api), server, ROOT / "docs" / "images")
