"""What other browsers lack or do differently, brought about in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import tour

IOS_APP = "navigator.standalone = true; navigator.wakeLock = {request: async () => ({})}"


@pytest.mark.parametrize("path", ["/", "/drop/"])
def test_without_newer_css_the_well_and_buttons_still_fill_the_page(tablet, site, path):
    def older(route):
        response = route.fetch(url=site.url + route.request.url.split(str(site.port), 1)[1])
        route.fulfill(response=response, body=re.sub(r"dvh|cq[wh]|container", "x", response.text()))

    tablet.page.route("**/*.css", older)
    page = tablet.play(path).page
    for width, height in [(390, 844), (844, 390), (1024, 768), (768, 1024)]:
        page.set_viewport_size({"width": width, "height": height})
        tablet.wait_for(lambda h=height: page.locator("#well").bounding_box()["height"] > h / 2)
        for part in ["#well", ".rail", ".stats", ".pad"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("lacks", ["window.HTMLDialogElement", "Array.prototype.at"])
def test_a_browser_that_is_too_old_is_told_so(tablet, lacks):
    tablet.context.add_init_script(f"delete {lacks}")
    tablet.page.route(re.compile("/(solo|site|main).js"), lambda route: route.abort())
    for path in ["/", "/contests/new/"]:
        tablet.page.goto(path)
        expect(tablet.page.get_by_role("alert")).to_contain_text("This browser is too old")


def test_a_wake_lock_that_needs_a_gesture_is_asked_for_on_a_tap_and_only_once(tablet):
    tablet.context.add_init_script("""window.granted = 0;
        navigator.wakeLock = {request: async () => {
            if (!window.event?.type.startsWith("pointer")) throw new Error("NotAllowedError");
            granted++;
            return {released: false};
        }}""")
    tablet.play("/drop/")
    for _ in range(2):
        tablet.button("Left").tap()
    assert tablet.page.evaluate("granted") == 1


def test_sound_is_woken_when_a_finger_lifts_since_ios_ignores_its_coming_down(tablet):
    tablet.context.add_init_script("""window.woken = [];
        window.AudioContext = class {resume = async () => woken.push(window.event.type)}""")
    page = tablet.play("/drop/").page
    page.locator("[name=sound]").dispatch_event("click")
    tablet.button("Left").tap()
    assert "pointerup" in page.evaluate("woken")


@pytest.mark.parametrize("has", ["", IOS_APP])
def test_without_a_sure_wake_lock_a_blank_video_plays_and_each_device_is_told_once(tablet, has):
    tablet.context.add_init_script(has)
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    video = tablet.page.locator("#awake")
    tablet.wait_for(lambda: video.evaluate("it => !it.paused && it.muted && it.videoWidth > 0"))
    advice = tablet.page.get_by_text("set Auto-Lock")
    expect(advice).to_be_visible()
    tablet.page.reload()
    expect(tablet.button("Ready")).to_be_enabled()
    expect(advice).to_be_hidden()
    tablet.page.evaluate("localStorage.clear()")
    tablet.page.goto(f"/tv/{code}/")
    expect(tablet.page.get_by_text("switch off its screen saver")).to_be_visible()


def test_from_the_ios_home_screen_a_download_never_leaves_the_page(tablet, site):
    tablet.context.add_init_script("navigator.standalone = true")
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    night_url = f"{tablet.page.url}night/"
    tour.record_while_away(tablet, site, code, [1, 2], then=night_url)
    with tablet.page.expect_download() as download:
        tablet.link("Download the table").click()
    assert (download.value.url[:5], download.value.suggested_filename) == ("blob:", "night.csv")
    assert "Ana" in download.value.path().read_text()
