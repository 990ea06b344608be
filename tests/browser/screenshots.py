"""`make screenshots` retakes the README's pictures. With a folder, it takes every page."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser import tour
from tests.support.chromium import VIEWPORTS, Device, launch
from tests.support.services import ROOT, Blockfall


def take_all(browser, server, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, device in tour.every_page(browser, server):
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

    code = tour.start_contest(tablet, tour.FRIENDS)
    contest_url = tablet.page.url
    tablet.page.goto("/me/")
    tour.record_turns(server, code, [40, 62, 40, 51])
    television = Device(browser, server.port, "television-720", color_scheme="dark")
    television.page.goto(f"/tv/{code}/")
    tablet.page.goto(contest_url)
    tablet.button("Ready").click()
    tablet.playing().place(38)
    expect(television.page.locator(".callout")).to_have_count(0)
    television.page.screenshot(path=folder / "television.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Blockfall(data) as server, sync_playwright() as api:
        if sys.argv[1:]:
            take_all(launch(api), server, Path(sys.argv[1]))
        else:
            take_readme(launch(api), server, ROOT / "docs" / "images")
