"""The screen's pure functions: what is worth telling, and in what order a finale goes."""

import pytest

from tests.browser.scripted_screen import BLANK, frame, standings
from tests.support.chromium import Device

FIELD = standings({"Ana": 500, "Bo": 200, "Di": 100, "Cy": None})


@pytest.fixture(scope="module")
def call(browser, site):
    page = Device(browser, site.port).page
    page.goto("/tv/")

    def call(expression, *arguments):
        return page.evaluate(
            f"""async ([a, b, c]) => {{
                const {{sceneOf, nearest}} = await import("/static/js/tv/scene.js");
                const {{momentBetween, takesOver}} = await import("/static/js/tv/moments.js");
                const {{finaleSteps}} = await import("/static/js/finale.js");
                return {expression};
            }}""",
            list(arguments),
        )

    return call


def stack(height):
    return [BLANK] * (20 - height) + ["I........."] * height


@pytest.mark.parametrize(
    ("before", "after", "moment"),
    [
        ({"score": 90}, {"score": 100}, None),
        ({"score": 100}, {"score": 101}, {"kind": "overtake", "name": "Cy", "other": "Di"}),
        ({"score": 90}, {"score": 500}, {"kind": "overtake", "name": "Cy", "other": "Bo"}),
        ({"score": 90}, {"score": 501}, {"kind": "leader", "name": "Cy", "other": "Ana"}),
        ({"score": 501}, {"score": 900}, None),
        ({}, {"placed": 1, "lines": 4, "cleared": [16, 17, 18, 19]}, {"kind": "quad"}),
        ({"placed": 1, "lines": 4}, {"placed": 1, "lines": 4, "cleared": [16, 17, 18, 19]}, None),
        ({"board": stack(14)}, {"board": stack(15)}, {"kind": "danger"}),
        ({"board": stack(15)}, {"board": stack(17)}, None),
        ({"placed": 34}, {"placed": 35, "piece_limit": 40}, {"kind": "pieces", "count": 5}),
        ({"placed": 35}, {"placed": 36, "piece_limit": 40}, None),
        ({"placed": 38}, {"placed": 39, "piece_limit": 40}, {"kind": "pieces", "count": 1}),
        ({"time": 49_999}, {"time": 50_000, "time_limit": 60_000}, {"kind": "seconds"}),
        ({}, {"phase": "over", "score": 700}, {"kind": "result", "name": "Cy", "points": 700}),
        ({"phase": "over"}, {"phase": "over"}, None),
        ({"turn": 0}, {"score": 900}, None),
    ],
)
def test_which_moment_a_step_is(call, before, after, moment):
    between = "momentBetween(sceneOf(a, b), sceneOf(a, c))"
    assert call(between, FIELD, frame(**before), frame(**after)) == moment


def test_a_moment_is_dropped_rather_than_queued_and_the_banner_never_flickers(call):
    def takes(kind, shown, age):
        return call("takesOver(a, b, c)", {"kind": kind}, {"kind": shown}, age)

    assert [takes("leader", "quad", age) for age in [333, 700]] == [False, True]
    assert [takes("danger", "leader", age) for age in [2399, 2400]] == [False, True]


def test_the_player_climbs_past_those_they_beat_and_chases_the_next(call):
    def at(score):
        rows = "sceneOf(a, b).rows.map((row) => `${row.rank} ${row.name}`).join()"
        return call(f"[{rows}, nearest(sceneOf(a, b))]", FIELD, frame(score=score))

    assert at(0) == ["1 Ana,2 Bo,3 Di,4 Cy", {"name": "Di", "gap": -100}]
    assert at(200) == ["1 Ana,2 Bo,2 Cy,4 Di", {"name": "Ana", "gap": -300}]
    assert at(501) == ["1 Cy,2 Ana,3 Bo,4 Di", {"name": "Ana", "gap": 1}]


def test_a_finale_goes_from_last_to_first_with_ties_together(call):
    steps = call("finaleSteps(a)", [1, 1, 3, 4, 4, 10])
    assert [step["rank"] for step in steps] == [10, 4, 3, 1, 0]
    assert call("finaleSteps(a)", []) == []


def test_a_play_off_keeps_its_order_between_turns(call):
    tied = standings({"Ana": 900, "Bo": 900, "Cy": 900, "Di": 5}, play_off=True)
    for row, against in zip(tied["detail"]["rows"], [142, 268, None, None], strict=True):
        row["against"] = against
    order = call("sceneOf(a, null).rows.map(({rank, name}) => [rank, name])", tied)
    assert order == [[1, "Bo"], [2, "Ana"], [None, "Cy"], [4, "Di"]]
