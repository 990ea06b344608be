import json

import pytest
from selenium.webdriver import Keys

from tests.support.services import Blockfall, migrated
from tests.support.webdrivers import ENGINES, Window

pytestmark = pytest.mark.exhaustive


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Blockfall(migrated(tmp_path_factory.mktemp("site"))) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def tablet(engine, site):
    with Window(engine, site.port) as window:
        yield window


def shown(window, selector="#well"):
    painted = json.loads(window.find(selector).get_attribute("data-shows") or "null")
    return painted or {"active": None, "placed": 0}


def playing(window):
    pause = "[data-command=pause]"
    window.until(
        lambda: window.find(pause).is_enabled() and not window.text("[data-panel]"), "play"
    )


def drop(window, pieces):
    """The page ignores a drop that comes too soon after another."""
    window.until(lambda: shown(window)["placed"] >= pieces or window.press(Keys.SPACE), "the drops")


def test_a_solo_round_comes_back_after_a_reload_and_sets_a_best(tablet):
    tablet.go("/drop/")
    playing(tablet)
    assert tablet.find("#well").size["height"] > 350
    x = tablet.until(lambda: shown(tablet)["active"], "a piece")["x"]
    tablet.press("a", Keys.ARROW_LEFT)
    tablet.until(lambda: shown(tablet)["active"]["x"] == x - 2, "the keys")
    tablet.find("#well").click()
    tablet.until(lambda: shown(tablet)["active"]["turn"] == 1, "the tap")
    tablet.find(".pad [data-action=hard_drop]").click()
    tablet.until(lambda: shown(tablet)["placed"] == 1, "the button")
    drop(tablet, 3)
    tablet.tap("Pause")
    tablet.shows("[data-panel]", "Paused")
    score, before = tablet.text(".score-so-far b"), shown(tablet)

    tablet.driver.refresh()
    tablet.shows("[data-panel]", "Your progress was saved")
    tablet.until(lambda: shown(tablet) == before, "the same piece")
    tablet.tap("Resume")
    playing(tablet)
    tablet.press("p")
    tablet.tap("End round")
    tablet.tap("Yes, end it")
    tablet.shows("[data-panel]", f"{score} New best!")


def test_a_whole_contest_beside_a_screen(engine, site, tablet):
    tablet.go("/contests/new/")
    tablet.find("[name=players]").send_keys("Ana", Keys.ENTER)
    tablet.press("Bo")
    tablet.tap("Start the contest")
    tablet.shows("h1", "Pass to Ana")
    code = tablet.find("#live").get_attribute("data-socket").split("/")[3]
    with Window(engine, site.port, (1280, 800)) as screen:
        screen.go(f"/tv/{code}/")
        for name, pieces in [("Ana", 1), ("Bo", 3)]:
            tablet.shows("h1", f"Pass to {name}")
            screen.shows("#player .cover", f"{name} is up")
            tablet.tap("Ready")
            playing(tablet)
            drop(tablet, pieces)
            screen.until(lambda n=pieces: shown(screen)["placed"] >= n, "the live well")
            tablet.tap("End my turn")
            tablet.tap("Yes, end it")
        tablet.shows("h1", "Bo wins")
        tablet.driver.switch_to.frame(tablet.find("#show"))
        for window in [screen, tablet]:
            window.shows(".winner h2", "Bo wins")
        assert screen.text("#ranking bdi") == tablet.text("#ranking bdi") == "Bo Ana"
        assert screen.text("#ranking .points") == tablet.text("#ranking .points")
