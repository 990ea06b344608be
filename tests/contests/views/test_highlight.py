import pytest
from django.test import Client

from contests.live import playing
from contests.sockets import screen_view
from games.models import GameSession, LogSegment
from games.review.indexed_replay import IndexedReplay
from tests.support import records
from tests.support.evening import Evening
from tests.support.strategy import well_played

pytestmark = pytest.mark.django_db


def play_well(evening):
    contest = evening.contest
    turn = playing.due_turn(contest.pk, evening.host.device)
    replay = well_played(contest.game, contest.speed, turn.session.seed, pieces=20)
    records.store(turn.session, replay)
    return turn


def highlight(evening, query=""):
    return Client().get(f"/tv/{evening.contest.code}/highlight.json{query}")


def last_turn(evening):
    return screen_view.load(evening.contest.code).standings["detail"]["last_turn"]


def test_anyone_with_the_code_sees_the_last_turns_best_seconds_but_no_piece_to_come(guest):
    evening = Evening(guest, game="fall")
    evening.play(3)
    turn = play_well(evening)
    answer = highlight(evening)
    shown = answer.json()
    first, *changes = shown["frames"]
    assert (shown["turn"], shown["entrant"]) == (last_turn(evening), turn.entrant_id)
    assert shown["turn"] == turn.pk
    assert {"board", "active", "score", "time"} <= first.keys()
    assert any("lines" in frame for frame in changes)
    assert changes[-1]["time"] - first["time"] <= 6000
    assert not [word for word in ["next", "hold", turn.session.seed] if word in answer.text]


def test_there_is_none_of_a_turn_that_is_unfinished_voided_replaced_or_out_of_focus(guest):
    def is_there():
        assert (highlight(evening).status_code == 200) == bool(last_turn(evening))
        return bool(last_turn(evening))

    evening = Evening(guest)
    assert not is_there()
    (turn,) = evening.play(3)
    records.void(turn)
    assert not is_there()
    records.void(turn, voided=False)
    assert is_there()
    assert evening.do("retake", turn=turn.pk) is None
    assert not is_there()
    evening.play(2)
    Evening(guest).play(4, over=False)
    assert not is_there()


@pytest.mark.parametrize("how", ["voided", "retaken", "retaken in mid-turn"])
def test_the_turn_before_one_that_is_undone_is_not_shown_in_its_place(guest, how):
    evening = Evening(guest, ["Ana", "Bo", "Cy", "Di"])
    evening.play(3)
    (turn,) = evening.play(4, over=how != "retaken in mid-turn")
    if how == "voided":
        records.void(turn)
    else:
        assert evening.do("retake", turn=turn.pk) is None
    assert highlight(evening).status_code == 404
    (turn,) = evening.play(5)
    assert highlight(evening).json()["turn"] == turn.pk


def test_a_warm_up_has_one_too(guest):
    evening = Evening(guest, even_out=True, warm_up=True)
    records.warm_up(evening.contest, tidy=False)
    assert highlight(evening).json()["title"] == "All warmed up!"


def test_a_room_full_of_screens_plays_the_turn_through_once(guest, monkeypatch):
    evening = Evening(guest)
    play_well(evening)
    frames = highlight(evening).json()["frames"]
    monkeypatch.delattr(IndexedReplay, "excerpt")
    assert highlight(evening, "?lang=de").json()["frames"] == frames


@pytest.mark.parametrize(
    ("terms", "result", "title"),
    [
        ({}, {}, "Thanks for playing!"),
        ({}, {"placed": 25}, "25 pieces placed!"),
        ({"turn_pieces": 20}, {"placed": 20}, "Every piece placed!"),
        ({"turn_minutes": 1}, {"duration": 60_000}, "Still going at the whistle!"),
    ],
)
def test_a_turn_without_a_row_gets_a_kind_word_that_is_true(guest, terms, result, title):
    evening = Evening(guest, **terms)
    evening.play(3)
    GameSession.objects.update(**result)
    shown = highlight(evening).json()
    assert (shown["title"], shown["frames"]) == (title, [])


def test_so_does_one_whose_log_is_damaged(guest):
    evening = Evening(guest)
    turn = play_well(evening)
    LogSegment.objects.all().delete()
    shown = highlight(evening).json()
    assert (shown["title"], shown["frames"]) == (f"{turn.session.lines} rows cleared!", [])
