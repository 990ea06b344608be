import random
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from contests import hosting
from contests.models import MOST_PLAYERS
from contests.scoreboard import Scoreboard
from games.live.hub import Hub
from games.models import GameSession, PersonalBest
from tests.support import records
from tests.support.local import tidy

pytestmark = pytest.mark.django_db(transaction=True)


class Evening:
    def __init__(self, host, names=("Ana", "Bo", "Cy"), **options):
        self.host = host
        self.contest = records.contest(host.device, names, **options)

    @property
    def scoreboard(self):
        self.contest.refresh_from_db()
        return Scoreboard(self.contest)

    @property
    def queue(self):
        return " ".join(f"{turn.entrant}{turn.round}" for turn in self.scoreboard.queue)

    @property
    def scores(self):
        return {row.entrant.name: row.score for row in self.scoreboard.standings}

    def play(self, *scores, over=True):
        return [records.play_turn(self.contest, score, over=over) for score in scores]

    def do(self, kind, who=None, **fields):
        """Gives the refusal, if there is one."""
        if who:
            fields["entrant"] = self.contest.entrants.get(name=who).pk
        response = self.host.post(f"/contests/{self.contest.pk}/tools/{kind}/", fields)
        return response.context["refusal"] if response.status_code == 200 else None


def test_renaming_keeps_the_score_and_refuses_a_clash(guest):
    evening = Evening(guest)
    evening.play(5)
    evening.do("rename", "Ana", name="Anna")
    assert evening.scores["Anna"] == 5
    assert "too alike" in evening.do("rename", "Bo", name="anna")


def test_a_late_player_plays_the_rounds_not_yet_finished(guest):
    evening = Evening(guest, ["Ana", "Bo"], rounds=3)
    evening.play(1, 1, 1)
    evening.do("add", name="Di")
    assert evening.queue == "Ana2 Di2 Ana3 Bo3 Di3"
    assert "too alike" in evening.do("add", name="Di")


def test_postponing_goes_to_the_end_of_the_round(guest):
    evening = Evening(guest, rounds=2)
    turn = evening.scoreboard.due.pk
    evening.do("postpone", turn=turn)
    assert evening.queue == "Bo1 Cy1 Ana1 Bo2 Cy2 Ana2"
    assert "already last" in evening.do("postpone", turn=turn)


def test_a_withdrawn_player_keeps_score_and_rank_and_frees_a_place(guest):
    evening = Evening(guest, list("ABCDEFGH"), rounds=2)
    evening.play(9)
    assert "places are taken" in evening.do("add", name="I")
    evening.do("withdraw", "A")
    assert evening.do("add", name="I") is None
    assert evening.scoreboard.summary()["standings"][0] == {"rank": 1, "name": "A", "score": 9}
    assert "A2" not in evening.queue
    assert "withdrew" in guest.get(evening.contest.get_absolute_url()).text
    assert "places are taken" in evening.do("reinstate", "A")


def test_withdrawing_mid_turn_counts_the_turn_so_far(guest):
    evening = Evening(guest)
    evening.play(4, over=False)
    evening.do("withdraw", "Ana")
    assert (evening.scores["Ana"], evening.queue) == (4, "Bo1 Cy1")


def test_a_reinstated_player_misses_only_the_rounds_left_behind(guest):
    evening = Evening(guest, rounds=3)
    evening.do("withdraw", "Ana")
    evening.play(1, 1, 1)
    evening.do("reinstate", "Ana")
    assert evening.queue == "Cy2 Ana2 Cy3 Ana3 Bo3"


def test_withdrawing_the_last_player_by_mistake_can_be_undone(guest):
    evening = Evening(guest)
    evening.play(1, 1)
    evening.do("withdraw", "Cy")
    assert evening.scoreboard.finished
    evening.do("reinstate", "Cy")
    assert evening.queue == "Cy1"


def test_a_retaken_turn_comes_next_with_the_same_pieces_and_the_first_is_kept(guest):
    evening = Evening(guest)
    first, _ = evening.play(9, 5)
    evening.do("replay", turn=first.pk)
    assert "has been replaced" in evening.do("replay", turn=first.pk)
    assert (evening.queue, evening.scores["Ana"]) == ("Ana1 Cy1", None)
    (second,) = evening.play(2)
    first.refresh_from_db()
    assert (first.replaced, first.session.score, evening.scores["Ana"]) == (True, 9, 2)
    assert second.session.seed == first.session.seed


@pytest.mark.parametrize(
    ("turns", "fields", "scores"),
    [
        ([5], {}, {"Ana": 5, "Bo": None}),
        ([5, 3, 9], {}, {"Ana": 5, "Bo": 3}),
        ([5, 3, 9], {"include_incomplete": "on"}, {"Bo": 12, "Ana": 5}),
        ([5, 3, 9, 1], {}, {"Bo": 12, "Ana": 6}),
    ],
)
def test_after_an_early_finish_a_half_played_round_counts_only_on_request(
    guest, turns, fields, scores
):
    evening = Evening(guest, ["Ana", "Bo"], rounds=3)
    evening.play(*turns)
    evening.do("finish", **fields)
    assert (evening.scoreboard.finished, evening.scores) == (True, scores)
    assert "finished" in evening.do("add", name="Cy")


def test_a_round_is_incomplete_until_its_last_turn_has_ended(guest):
    evening = Evening(guest, ["Ana", "Bo"], rounds=2)
    evening.play(1, 2, 4)
    records.play_turn(evening.contest, 8, over=False)
    evening.do("finish")
    assert evening.scores == {"Bo": 2, "Ana": 1}


def test_what_cannot_be_undone_asks_first_and_each_action_is_recorded(guest, staff):
    evening = Evening(guest)
    (turn,) = evening.play(1)
    query = {"turn": turn.pk, "entrant": turn.entrant_id}
    for kind in ["withdraw", "replay", "finish", "close"]:
        page = guest.get(f"/contests/{evening.contest.pk}/tools/{kind}/", query)
        assert "?</h1>" in page.text
    assert not evening.contest.host_actions.exists()
    evening.do("add", name="Di")
    evening.do("finish")
    review = staff.get(f"/admin/contests/contest/{evening.contest.pk}/change/").text
    assert "Added Di" in review
    assert "Finished early" in review


@pytest.mark.parametrize("value", ["", "x", "999999999999999999999"])
def test_a_nonsense_action_is_refused(guest, value):
    evening = Evening(guest)
    assert evening.do("withdraw", entrant=value)
    assert evening.do("postpone", turn=value)


def random_step(evening, chance, step):
    scoreboard = evening.scoreboard
    entrant, turn = chance.choice(scoreboard.entrants).pk, chance.choice(scoreboard.turns).pk
    action, arguments = chance.choice(
        [
            (hosting.rename, {"entrant": entrant, "name": f"renamed {step}"}),
            (hosting.add, {"name": f"late {step}"}),
            (hosting.postpone, {"turn": turn}),
            (hosting.withdraw, {"entrant": entrant}),
            (hosting.reinstate, {"entrant": entrant}),
            (hosting.retake, {"turn": turn}),
            (hosting.move_hosting, {"device": f"device {step}"}),
            *[(hosting.finish, {"include_incomplete": step % 2})] * (chance.random() < 0.2),
        ]
    )
    if scoreboard.due and chance.random() < 0.4:
        evening.play(chance.randrange(9), over=chance.random() < 0.7)
        return 0
    with suppress(ValidationError):
        hosting.perform(evening.contest, action, **arguments)
        return action is hosting.add
    return 0


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_host_does_the_contest_ends_whole_and_no_best_changes(owner, seed):
    chance = random.Random(seed)
    records.solo_session(owner.user, 1, "drop")
    records.solo_session(owner.user, 2, "drop", over=False)
    solo = GameSession.objects.filter(mode="solo").order_by("pk")
    before = list(PersonalBest.objects.values()), list(solo.values())
    names = ["owner", *"BCDEFGH"][: chance.randint(2, 8)]
    evening = Evening(owner, names, rounds=chance.randint(1, 3))
    people = len(names) + sum(random_step(evening, chance, step) for step in range(30))

    assert len(evening.scoreboard.active) <= MOST_PLAYERS
    evening.play(*[3] * len(evening.scoreboard.queue))
    scoreboard = evening.scoreboard
    assert scoreboard.finished
    assert len({row["name"] for row in scoreboard.summary()["standings"]}) == people
    assert not any(turn.begun and not turn.ended for turn in scoreboard.all_turns)
    for row in scoreboard.standings:
        counted = GameSession.objects.ended().filter(
            turn__entrant=row.entrant, turn__replaced=False
        )
        by_round = dict(counted.values_list("turn__round", "score"))
        assert len(by_round) == counted.count()
        kept = [
            score for n, score in by_round.items() if n not in scoreboard.contest.left_out_rounds
        ]
        assert row.score == (sum(kept) if kept else None)
    assert (list(PersonalBest.objects.values()), list(solo.values())) == before


@pytest.mark.parametrize("healer", ["a second try", "housekeeping"])
def test_an_action_cut_short_by_a_crash_is_completed_later(guest, healer):
    evening = Evening(guest)
    evening.play(4, over=False)
    evening.contest.entrants.filter(name="Ana").update(withdrawn=True)
    if healer == "housekeeping":
        Hub.call(lambda hub: tidy(hub, timezone.now()))
    else:
        assert "already withdrawn" in evening.do("withdraw", "Ana")
    assert evening.scores["Ana"] == 4
