"""Whatever the host does, no played score is lost, every view agrees, and no best changes."""

import csv
import random
import re

import pytest

from contests import hosting
from contests.bounds import MOST_PLAYERS
from contests.sockets import view
from games.models import GameSession, PersonalBest
from tests.support import records
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


class Witness:
    """Keeps its own account of the last attempt that each player made in each round."""

    def __init__(self, evening, chance):
        self.evening, self.chance = evening, chance
        self.attempts = {}

    def play(self, *, over):
        # Few different scores, so that there are ties to play off.
        score = self.chance.randrange(3)
        due = self.evening.scoreboard.due
        if due.played:
            score = due.session.score
        (turn,) = self.evening.play(score, over=over)
        self.attempts[turn.entrant_id, turn.round] = score

    def step(self, number):
        evening, chance = self.evening, self.chance
        scoreboard = evening.scoreboard
        if scoreboard.due and chance.random() < 0.45:
            return self.play(over=chance.random() < 0.75)
        if scoreboard.can_play_off and chance.random() < 0.5:
            return evening.do("play-off")
        who, turn = chance.choice(scoreboard.entrants), chance.choice(scoreboard.turns)
        kind, fields = chance.choice(
            [
                ("rename", {"entrant": who.pk, "name": f"renamed {number}"}),
                ("add", {"name": f"late {number}"}),
                ("head-start", {"name": who.name, "points": chance.randrange(3)}),
                ("postpone", {"turn": (scoreboard.due or turn).pk}),
                ("withdraw", {"entrant": (scoreboard.due or turn).entrant_id}),
                *[("reinstate", {"entrant": who.pk}), ("replay", {"turn": turn.pk})] * 2,
                ("take-back", {"turn": (scoreboard.due or turn).pk}),
                *[("finish", {"include_incomplete": number % 2 or ""})] * (chance.random() < 0.3),
            ]
        )
        if chance.random() < 0.05:
            hosting.perform(evening.contest, hosting.move_hosting, device=evening.host.device)
        return evening.do(kind, **fields)

    def check_no_score_is_lost(self):
        scoreboard = self.evening.scoreboard
        contest = scoreboard.contest
        to_come = {(turn.entrant_id, turn.round) for turn in scoreboard.queue}
        for row in scoreboard.standings:
            counted = [
                score + row.entrant.head_start
                for (entrant, number), score in self.attempts.items()
                if entrant == row.entrant.pk
                and number <= contest.rounds
                and number not in contest.left_out_rounds
                and (entrant, number) not in to_come
            ]
            assert row.score == (sum(counted) if counted else None)
        for number in contest.left_out_rounds:
            waiting = {t.entrant_id for t in scoreboard.turns if t.round == number}
            assert any((entrant, number) not in self.attempts for entrant in waiting)


def check_every_view_agrees(evening, staff):
    def shown(rows):
        return [tuple(re.sub("^(None|-|–)$", "", str(cell)) for cell in row) for row in rows]

    rows = evening.get("standings.json").json()["standings"]
    expected = shown((row["rank"], row["name"], row["score"]) for row in rows)
    assert view.load(evening.contest.code).standings["standings"] == rows
    lines = evening.get("standings.csv").text.splitlines()[1:]
    assert shown(row[:3] for row in csv.reader(lines)) == expected
    on_page = r'"rank">([^<]*)</span></td>\s*<th scope="row">.*?<bdi[^>]*>(.*?)<.*?total">(.*?)<'
    for path in ["", "night/"]:
        page = re.sub(r"(?s)night-table.*?</table>", "", evening.get(path).text)
        # Before the first turn, the hand-over has the head starts in their place.
        if path or evening.scoreboard.last_played:
            assert shown(re.findall(on_page, page, re.DOTALL)) == expected
    above_the_turns = evening.review(staff).partition('id="turns"')[0]
    in_admin = re.findall(r"<td>(\S+)</td>\s+<td><bdi[^>]*>(.*?)<", above_the_turns)
    assert shown(in_admin) == [row[:2] for row in expected]
    ranks = {row["name"]: row["rank"] for row in rows if row["rank"]}
    counts = evening.scoreboard.finished and len(ranks) > 1
    assert {name: points for _, name, points, _ in evening.table} == {
        name: 1 + sum(other > rank for other in ranks.values())
        for name, rank in ranks.items()
        if counts
    }


@pytest.mark.parametrize("seed", range(20))
def test_any_evening(owner, staff, seed):
    chance = random.Random(seed)
    records.solo_session(owner.user, 1, "drop")
    records.solo_session(owner.user, 2, "drop", over=False)
    solo = GameSession.objects.filter(mode="solo").order_by("pk")
    before = list(PersonalBest.objects.values()), list(solo.values())
    names = ["owner", *"BCDEFGH"][: chance.choice([2, 2, 3, 3, 4, 8])]
    evening = Evening(owner, names, rounds=chance.randint(1, 3))
    witness = Witness(evening, chance)

    for number in range(30):
        witness.step(number)
        witness.check_no_score_is_lost()
        assert len(evening.scoreboard.active) <= MOST_PLAYERS
        if number % 15 == 7:
            check_every_view_agrees(evening, staff)
    while evening.scoreboard.due:
        witness.play(over=True)

    witness.check_no_score_is_lost()
    check_every_view_agrees(evening, staff)
    assert not any(turn.begun and not turn.ended for turn in evening.scoreboard.all_turns)
    assert (list(PersonalBest.objects.values()), list(solo.values())) == before
