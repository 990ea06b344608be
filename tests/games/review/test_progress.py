import re
import uuid
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine import Replay
from games.models import GameSession
from games.review.chart import MOST_POINTS, Chart, Result
from games.review.indexed_replay import IndexedReplay
from games.review.ledger import ledger
from games.review.voiding import set_voided
from tests.engine.test_recorded_games import RECORDED
from tests.support import records
from tests.support.strategy import well_played


def chart_of(scores):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    return Chart([Result(uuid.uuid4(), start + timedelta(n), s) for n, s in enumerate(scores)])


def recorded(name):
    return Replay.from_json(next(path for path in RECORDED if path.stem == name).read_bytes())


def test_a_chart_has_round_figures_on_its_axis_and_a_best_that_only_steps_up():
    chart = chart_of([500, 1500, 1000, 1700])
    assert chart.grid == [(0, 100), (500, 75), (1000, 50), (1500, 25), (2000, 0)]
    assert [(point.x, point.y) for point in chart.points] == [
        *((12.5, 75), (37.5, 25), (62.5, 50), (87.5, 15))
    ]
    assert chart.best_path == "M12.50 75.00H37.50V25.00H62.50V25.00H87.50V15.00H100"


def test_one_round_with_no_points_has_a_chart():
    chart = chart_of([0])
    assert [(point.x, point.y) for point in chart.dated_points] == [(50, 100)]


def test_five_thousand_rounds_are_grouped_and_keep_their_best():
    scores = [9999 if number == 1234 else number % 7 for number in range(5000)]
    chart = chart_of(scores)
    assert (len(chart.points), chart.group_size) == (MOST_POINTS, 84)
    assert [point.top.score for point in chart.points].count(9999) == 1
    assert (chart.points[0].mean, chart.points[-1].best_so_far) == (3, 9999)


def test_the_time_line_marks_each_clear_and_level_that_the_ledger_has():
    replay = well_played(pieces=60)
    indexed, clears = IndexedReplay(replay), [entry for entry in ledger(replay) if entry.rows]
    assert [mark[:2] for mark in indexed.clears()] == [(each.time, each.rows) for each in clears]
    rises = [
        (one.time, after.level)
        for one, after in pairwise(ledger(replay))
        if one.level < after.level
    ]
    assert [(mark.time, mark.new_level) for mark in indexed.level_changes()] == rises != []


def test_a_long_time_line_has_no_more_marks_than_places():
    assert (
        100 < len(IndexedReplay(well_played(speed="relaxed", seed="a", pieces=900)).clears()) <= 150
    )


@pytest.mark.django_db
class TestPages:
    def test_a_summary_compares_with_the_best_and_the_ten_before_at_that_speed(self, guest):
        for score in [30, *range(1, 11)]:
            records.solo_session(guest.device, score)
        set_voided(records.solo_session(guest.device, 35), voided=True, reason="a test")
        records.solo_session(guest.device, 33, speed="expert")
        session = records.solo_session(guest.device, 8)
        records.solo_session(guest.device, 34)
        page = guest.get(f"/me/{session.pk}/summary/")
        assert [each.score for each in page.context["summary"].outcomes] == [8, 30, 6]
        assert "Better than 7 of the 10 rounds before it." in page.text

    def test_its_figures_come_from_the_log(self, guest):
        session = records.solo_session(guest.device, replay=recorded("fall-standard-quads"))
        for path in [f"/me/{session.pk}/summary/", session.get_absolute_url()]:
            text = guest.get(path).text
            assert re.findall(r"-row clears</dt><dd>(\d+)", text) == [
                "0",
                "3",
                "1",
                "0",
            ]  # Its nine lines.
            assert f"<td>{session.placed * 1000 / session.duration:.2f}</td>" in text

    def test_a_round_races_the_bests_score_at_each_piece(self, guest):
        playing = records.solo_session(guest.device, 1, over=False)
        assert guest.get(f"/me/{playing.pk}/best-scores.json").json() == []
        GameSession.objects.all().delete()
        records.solo_session(guest.device, replay=well_played(pieces=12))
        playing = records.solo_session(guest.device, 1, over=False)
        expected = [well_played(pieces=count).run().score for count in range(1, 13)]
        assert guest.get(f"/me/{playing.pk}/best-scores.json").json() == expected

    def test_my_scores_shows_the_unfinished_round_and_when_each_best_was_set(self, guest):
        best = records.solo_session(guest.device, 9)
        records.solo_session(guest.device, 4, "drop", over=False)
        text = guest.get("/me/").text
        assert "Unfinished: Block Drop · Normal, 4 points so far." in text
        assert f'Set on <time datetime="{best.ended_at.isoformat()}"' in text

    def test_my_scores_makes_no_more_queries_for_more_rounds_or_speeds(self, owner):
        def queries_after_adding(speeds):
            for speed in speeds:
                records.solo_session(owner.user, 3, speed=speed)
            with CaptureQueriesContext(connection) as queries:
                assert owner.get("/me/").status_code == 200
            return len(queries)

        assert queries_after_adding(["expert"]) == queries_after_adding(["relaxed", "standard"] * 3)
