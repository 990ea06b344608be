"""The recogniser, on traces of timed points. Distances are in cells and times in milliseconds."""

import random

import pytest

from tests.support.chromium import Device

FRAME = 16


@pytest.fixture(scope="module")
def read(browser, site):
    page = Device(browser, site.port).page
    page.goto("/tv/")
    return lambda *traces: page.evaluate(
        """async (traces) => {
            const {recognise} = await import("/static/js/play/gestures.js");
            return traces.map((points) => {
                let gesture = null;
                return points.flatMap((point) => {
                    const reading = recognise(gesture, point);
                    gesture = reading.gesture;
                    return reading.actions;
                });
            });
        }""",
        list(traces),
    )


def trace(*strokes, end="up", shake=0, seed=0, every=FRAME, finger=1, start=0):
    """Each stroke is (across, down, milliseconds). A finger that keeps still reports nothing."""
    tremor = random.Random(seed)
    x, y, time = 5, 5, start
    points = [{"kind": "down", "x": x, "y": y, "time": time}]
    for across, down, duration in strokes:
        steps = max(1, duration // every)
        for _ in range(steps):
            x, y, time = x + across / steps, y + down / steps, time + duration / steps
            if across or down or shake:
                dx, dy = (tremor.uniform(-shake, shake) for _ in "xy")
                points.append({"kind": "move", "x": x + dx, "y": y + dy, "time": time})
    points.append(points[-1] | {"kind": end, "time": time})
    return [point | {"finger": finger} for point in points]


def rest(milliseconds):
    return (0, 0, milliseconds)


FLICK = (0, 4, 96)
MEANINGS = {
    "a tap": ([rest(60)], ["rotate_cw"]),
    "a long press": ([rest(600)], ["rotate_cw"]),
    "a very long press": ([rest(4000)], ["rotate_cw"]),
    "a tap that slips sideways": ([(0.34, 0, 64)], ["rotate_cw"]),
    "a tap that slips down": ([(0.1, 0.45, 32)], ["rotate_cw"]),
    "a slide": ([(-3.3, 0.4, 300)], ["left"] * 3),
    "a fast slide that sags": ([(4.4, 1.8, 96)], ["right"] * 4),
    "a very slow slide": ([(2.5, 0, 6000)], ["right"] * 2),
    "there and back": ([(2.3, 0, 200), (-2.6, 0, 200)], ["right"] * 2 + ["left"] * 2),
    "a stroke upwards": ([(0, -4, 100)], []),
    "a flick": ([FLICK], ["hard_drop"]),
    "a short flick": ([(0, 1.8, 64)], ["hard_drop"]),
    "a crooked flick": ([(1.6, 5, 128)], ["hard_drop"]),
    "a leisurely flick": ([(0, 5, 400)], ["hard_drop"]),
    "a flick that lifts a moment late": ([FLICK, rest(80)], ["hard_drop"]),
    "a slide straight into a flick": ([(3.4, 0, 128), FLICK], ["right"] * 3 + ["hard_drop"]),
    "a slow drag": ([(0, 2.5, 3000)], ["soft_drop"] * 2),
    "following a piece to the floor": ([(0.3, 12.5, 4000), rest(700)], ["soft_drop"] * 12),
    "a quick drag that stops": ([(0, 4.4, 200), rest(400)], ["soft_drop"] * 4),
    "down, then a tuck": ([(0, 3.4, 1200), (-1.5, 0, 300)], ["soft_drop"] * 3 + ["left"]),
}


@pytest.mark.parametrize("name", MEANINGS)
def test_what_a_finger_means_whether_steady_or_shaky_and_at_any_rate_of_reports(read, name):
    strokes, actions = MEANINGS[name]
    traces = [trace(*strokes, every=every) for every in [8, 16, 32]]
    traces += [trace(*strokes, shake=0.04, seed=seed) for seed in range(20)]
    assert read(*traces) == [actions] * len(traces)


@pytest.mark.parametrize(
    "flick", [[(0.2, 4, 96)], [(0.2, 0.05, 16), FLICK], [(0.2, 0.3, 16), FLICK]]
)
@pytest.mark.parametrize("way", [1, -1])
def test_a_flick_after_a_wait_drops_where_it_was_aimed(read, flick, way):
    strokes = [(way * across, *more) for across, *more in [(1.9, 0, 300), rest(400), *flick]]
    traces = [trace(*strokes), *(trace(*strokes, shake=0.02, seed=seed) for seed in range(20))]
    assert read(*traces) == [["right" if way > 0 else "left", "hard_drop"]] * len(traces)


def test_a_cancelled_gesture_neither_turns_nor_drops_and_the_next_one_works(read):
    cancelled = trace(rest(50), end="cancel") + trace(FLICK, end="cancel", start=100)
    assert read(cancelled, cancelled + trace(rest(50), start=300)) == [[], ["rotate_cw"]]


def test_a_second_finger_is_ignored_even_once_the_first_has_lifted(read):
    first = trace((-1.4, 0, 200))
    for second in [
        trace(rest(40), finger=2, start=50),
        trace(rest(200), FLICK, finger=2, start=50),
    ]:
        assert read(sorted(first + second, key=lambda point: point["time"])) == [["left"]]
