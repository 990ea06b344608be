import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.proxy import Proxy
from tests.support.remote import Visitor
from tests.support.services import SkippingCounts, migrated

# While the blank video that keeps a screen on is in view, Chromium wakes three threads 60 times a
# second. Out of view it still plays. One that has outgrown its pixel stays, to get in the way.
PUT_THE_VIDEO_AWAY = """addEventListener("playing", ({target}) => {
    if (target.id === "awake" && target.offsetWidth * target.offsetHeight === 1)
        target.hidden = true;
}, true)"""
# A page gives a socket up after two seconds without an answer, and a busy machine can stop for
# that long. Only tests of a bad network keep that limit.
WAIT_FOR_ANSWERS = """{
    const later = setTimeout;
    const isForAnswer = (ms) =>
        ms >= 2000 && !window.mindsSilence && new Error().stack.includes("Link.expectAnswer");
    window.setTimeout = (then, ms, ...rest) => later(then, isForAnswer(ms) ? 60000 : ms, ...rest);
}"""


# Not for the whole session: while it runs, Playwright's event loop keeps async tests from theirs.
@pytest.fixture(scope="package")
def browser():
    chromium.Device.init_script = f"{PUT_THE_VIDEO_AWAY}; {WAIT_FOR_ANSWERS}"
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with SkippingCounts(migrated(tmp_path_factory.mktemp("site"))) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def code(site):
    """Of a night for a scripted screen to open."""
    host = Visitor(site)
    return host.get(f"{host.start_contest()}standings.json").json()["code"]


@pytest.fixture
def proxy(site):
    with Proxy(site.port) as proxy, site.minding_silence():
        yield proxy


@pytest.fixture
def wifi(site):
    """Unlike `proxy`, it leaves the other devices all the time that they need."""
    with Proxy(site.port) as proxy:
        yield proxy


@pytest.fixture
def new_device(request, browser, site):
    devices = []

    def new_device(viewport="tablet", port=None, **options):
        devices.append(chromium.Device(browser, port or site.port, viewport, **options))
        if not request.node.get_closest_marker("real_time"):
            devices[-1].end_counts = site.end_counts
        if "proxy" in request.fixturenames:
            devices[-1].context.add_init_script("window.mindsSilence = true")
        return devices[-1]

    yield new_device
    for device in devices:
        device.context.close()
    assert [problem for device in devices for problem in device.problems] == []


@pytest.fixture
def tablet(new_device):
    return new_device()
