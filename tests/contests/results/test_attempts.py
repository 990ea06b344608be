import pytest

from tests.support import records
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def evening(guest):
    return Evening(guest, ["Ana", "Bo"])


def retaken(evening, turn, score):
    evening.do("retake", turn=turn.pk)
    return evening.play(score)[0]


def test_voiding_a_retake_brings_back_the_attempt_before_and_restoring_it_undoes_that(evening):
    first, _ = evening.play(1, 9)
    second = retaken(evening, first, 2)
    third = retaken(evening, second, 3)
    for turn, voided, score in [(third, 1, 2), (second, 1, 1), (first, 1, None), (third, 0, 3)]:
        records.void(turn, voided=bool(voided))
        assert (evening.scores["Ana"], evening.scoreboard.finished) == (score, True)


def test_a_retake_that_is_taken_back_leaves_the_latest_attempt_that_is_not_voided(evening):
    first, _ = evening.play(1, 9)
    second = retaken(evening, first, 2)
    evening.do("retake", turn=second.pk)
    records.void(second)
    assert evening.queue == "Ana1"
    evening.do("take-back", turn=evening.scoreboard.due.pk)
    assert evening.scores["Ana"] == 1


def test_a_turn_in_progress_goes_on_if_its_retake_is_taken_back(evening):
    (first,) = evening.play(4, over=False)
    evening.do("retake", turn=first.pk)
    evening.do("take-back", turn=evening.scoreboard.due.pk)
    due = evening.scoreboard.due
    assert (due, due.session.score, due.ended) == (first, 4, False)
    assert evening.scoreboard.due.awaits_hand_over
