"""Whatever happens in a night, every view agrees, no score is lost, and no best changes."""

import csv
import html
import random
import re
from collections import Counter, defaultdict
from copy import copy

import pytest
from django.core.exceptions import ValidationError

from contests.bounds import MOST_PLAYERS
from contests.hosting import actions, moving
from contests.live import joint_start, playing
from contests.live.focus import in_focus
from contests.models import Night
from contests.results.night import NightResults
from contests.sockets import screen_view
from games.models import GameSession, PersonalBest
from games.sockets.protocol import RefusedError
from tests.support import records
from tests.support.evening import Evening
from tests.support.phones import Phone, answer

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ["owner", *"BCDEFGHIJKLM"]


class Room:
    """Acts at random, and keeps its own account of each player's attempts at each round."""

    def __init__(self, host, chance):
        self.host, self.chance = host, chance
        self.evenings, self.attempts, self.voided = [], defaultdict(dict), set()
        self.phones = []
        self.start()

    def results(self):
        return NightResults.of(Night.objects.get(pk=self.evenings[-1].contest.night_id))

    def step(self, number):
        chance, results = self.chance, self.results()
        usual = chance.random() < 0.8
        evening = self.evenings[-1] if usual else chance.choice(self.evenings)
        scoreboard = evening.scoreboard
        if results.night.has_ended and chance.random() < 0.6:
            return self.evenings[-1].do("carry-on")
        if chance.random() < 0.2:
            self.change_seats(evening, scoreboard)
            scoreboard = evening.scoreboard
        if scoreboard.due and not evening.contest.awaits_heats and chance.random() < 0.45:
            return self.play(evening, chance.choice([1, 1, 2, 8]))
        if scoreboard.can_play_off and chance.random() < 0.3:
            return evening.do("play-off")
        if scoreboard.finished and chance.random() < 0.4:
            return self.go_on(evening)
        if chance.random() < 0.5:
            return self.use_a_tool(evening, scoreboard, number)
        return chance.choice(
            [
                *[lambda: self.void(results)] * 3,
                *[lambda: self.rename(results, number)] * 3,
                lambda: evening.do("bring-back" if evening.contest.discarded_at else "discard"),
                lambda: self.end(results),
                lambda: records.jump(hours=chance.choice([1, 7, 30])),
                lambda: self.move_hosting(evening),
                self.start,
            ]
        )()

    def start(self):
        chance, count = self.chance, self.chance.choice([2, 2, 3, 4, 8, 9, 9, 11])
        options = {"rounds": chance.randint(1, 3) if count < 8 else 1}
        options["together"] = chance.random() < 0.5
        options["warm_up"] = count < 8 and chance.random() < 0.3
        names = chance.sample(NAMES, count)
        self.evenings.append(Evening(self.host, names, even_out=count == 4, **options))

    def go_on(self, evening):
        if not evening.contest.heats and self.chance.random() < 0.5:
            return self.start()
        response = evening.post("next-heat/" if evening.contest.heats else "rematch/")
        if response.status_code == 302:
            self.evenings.append(Evening.at(self.host, response))
        return None

    def change_seats(self, evening, scoreboard):
        chance, code = self.chance, evening.contest.code
        for who in chance.sample(scoreboard.entrants, min(3, len(scoreboard.entrants))):
            if chance.random() < 0.8:
                self.phones.append(phone := Phone(code))
                phone.ask(who.name)
            answer(self.host, code, chance.choice(["admit"] * 4 + ["remove"]), who.name)

    def play(self, evening, turns):
        for _ in range(turns):
            scoreboard = evening.scoreboard
            playable = scoreboard.playable
            if gathering := scoreboard.queue.gathering:
                playable = self.start_together(evening, gathering)
            if not playable:
                return
            due = self.chance.choice(playable)
            # Few different scores, so that there are ties to play off.
            score = due.session.score if due.played else self.chance.randrange(4)
            over = self.chance.random() < 0.85
            turn = records.play_turn(evening.contest, score, over=over, turn=due)
            if not turn.warm_up:
                self.attempts[turn.entrant_id, turn.round][turn.pk] = score

    def start_together(self, evening, gathering):
        """Some phones are asleep. The others get the same pieces."""
        evening.contest.touch()
        awake = self.chance.sample(gathering, self.chance.randint(1, len(gathering)))
        opened = [playing.due_turn(t.contest_id, t.entrant.person.seat, seat=True) for t in awake]
        sessions = GameSession.objects.filter(turn__in=opened)
        sessions.update(held=True)
        joint_start.start(evening.scoreboard)
        sessions.update(held=False)
        assert set(evening.scoreboard.playable) == set(awake)
        assert len({turn.session.seed for turn in opened}) == 1
        return opened

    def check_who_may_play(self, results):
        scoreboard = results.scoreboard_of(self.evenings[-1].contest)
        playable, contest = scoreboard.playable, scoreboard.contest
        assert bool(playable) == bool(scoreboard.queue.to_play)
        assert len(playable) <= (MOST_PLAYERS if contest.together else 1)
        assert len({turn.round for turn in playable}) <= 1
        assert scoreboard.untouched or not scoreboard.queue.warm_ups
        assert len({turn.entrant for turn in playable}) == len(playable)
        for phone in self.chance.sample(self.phones, min(1, len(self.phones))):
            followed = in_focus(contest.night)
            is_followed = followed and followed.contest == contest
            theirs = {turn.entrant.person.seat: turn for turn in playable if is_followed}
            try:
                turn = playing.due_turn(contest.pk, phone.device, seat=True)
            except RefusedError:
                turn = None
            assert turn == theirs.get(phone.device)

    def use_a_tool(self, evening, scoreboard, number):
        chance = self.chance
        who, turn = chance.choice(scoreboard.entrants), chance.choice(scoreboard.turns)
        kind, fields = chance.choice(
            [
                ("add", {"name": chance.choice([f"late {number}", *NAMES[:2]])}),
                ("head-start", {"name": who.name, "points": chance.randrange(3)}),
                ("postpone", {"turn": (scoreboard.due or turn).pk}),
                ("withdraw", {"entrant": (scoreboard.due or turn).entrant_id}),
                *[("reinstate", {"entrant": who.pk}), ("retake", {"turn": turn.pk})] * 2,
                ("skip-warm-up", {"entrant": who.pk}),
                ("end-turn", {"turn": (scoreboard.due or turn).pk}),
                ("take-back", {"turn": (scoreboard.due or turn).pk}),
                *[("finish", {"include_incomplete": number % 2 or ""})] * (chance.random() < 0.5),
            ]
        )
        return evening.do(kind, **fields)

    def move_hosting(self, evening):
        if not evening.contest.night.has_ended:
            move = {"host": None, "device": self.host.device}
            actions.perform(evening.contest, moving.move_hosting, **move)

    def end(self, results):
        """It leaves the table that a day without a touch would have left."""
        lapsed = copy(results.night)
        lapsed.ended_at = lapsed.lapses_at
        expected = NightResults.of(lapsed).table
        self.evenings[-1].do("end-night")
        assert self.results().table == expected

    def rename(self, before, number):
        person, other = self.chance.choices(list(before.night.people.all()), k=2)
        new_name = other.name if self.chance.random() < 0.6 else f"renamed {number}"
        refusal = self.evenings[-1].do("rename", name=person.name, new_name=new_name, merge="on")
        expected = Counter()
        for row in before.table:
            renamed = row.person == person and not refusal
            expected[new_name if renamed else row.person.name] += row.points
        assert {row.person.name: row.points for row in self.results().table} == expected

    def void(self, before):
        ended = [(each, t) for each in before.everything for t in each.all_turns if t.ended]
        if not ended:
            return
        scoreboard, turn = self.chance.choice(ended)
        try:
            records.void(turn, voided=not turn.voided)
        except ValidationError:
            assert before.heats_of(scoreboard.contest).final.untouched is False
            return
        self.voided ^= {turn.pk}
        after = self.results()
        # One rule outranks this: the attempt before a voided retake counts, and may be better.
        if not (turn.voided or len(self.attempts[turn.entrant_id, turn.round]) > 1):
            points = {row.person: row.points for row in after.table}
            for row in before.table:
                assert row.person == turn.entrant.person or points[row.person] >= row.points

    def check_no_score_is_lost(self, results):
        for scoreboard in results.everything:
            contest = scoreboard.contest
            to_come = {(turn.entrant_id, turn.round) for turn in scoreboard.queue.waiting}
            for row in scoreboard.standings:
                counted = []
                for number in set(scoreboard.round_numbers) - set(contest.left_out_rounds):
                    attempts = self.attempts[row.entrant.pk, number]
                    sound = [score for pk, score in attempts.items() if pk not in self.voided]
                    if sound and (row.entrant.pk, number) not in to_come:
                        counted.append(sound[-1] + row.entrant.head_start)
                assert row.score == (sum(counted) if counted else None)
            for number in contest.left_out_rounds:
                waiting = {t.entrant_id for t in scoreboard.turns if t.round == number}
                assert any(not self.attempts[entrant, number] for entrant in waiting)
            assert len(scoreboard.active) <= MOST_PLAYERS
        played = {pk for attempts in self.attempts.values() for pk in attempts}
        assert GameSession.objects.filter(turn__in=played).count() == len(played)


def shown(rows):
    return [tuple(re.sub("^(None|-|–)$", "", html.unescape(str(c))) for c in row) for row in rows]


def check_every_view_has_the_same_standings(evening, staff):
    rows = evening.get("standings.json").json()["standings"]
    expected = shown((row["rank"], row["name"], row["score"]) for row in rows)
    on_screen = screen_view.load(evening.contest.code)
    if on_screen.contest_id == evening.contest.pk:
        assert on_screen.standings["standings"] == rows
    lines = evening.get("standings.csv").text.splitlines()[1:]
    assert shown(row[:3] for row in csv.reader(lines)) == expected
    on_page = r'"rank">([^<]*)</span></td>\s*<th scope="row">.*?<bdi[^>]*>(.*?)<.*?total">(.*?)<'
    # Before the first turn, the hand-over has the head starts in their place.
    if any(row[2] for row in expected) and not evening.scoreboard.contest.discarded_at:
        tables = re.findall(r'(?s)<table class="standings">.*?</table>', evening.get().text)
        assert expected in [shown(re.findall(on_page, each, re.DOTALL)) for each in tables]
    above_the_turns = evening.review(staff).partition('id="turns"')[0]
    in_admin = re.findall(r"<td>(\S+)</td>\s+<td><bdi[^>]*>(.*?)<", above_the_turns)
    assert shown(in_admin) == [row[:2] for row in expected]


def check_every_view_has_the_same_table(evening, staff, guest):
    def on_page(response):
        table = "".join(re.findall(r"(?s)night-table.*?</table>", response.text))
        cells = r'(?s)"rank">(\d+)<.*?<bdi[^>]*>(.*?)<.*?"number">(\d+)<.*?total">(\d+)<'
        return shown((r, name, points, wins) for r, name, wins, points in re.findall(cells, table))

    expected, code = shown(evening.table), evening.contest.code
    assert guest.get(f"/tv/{code}/night.json").json() == evening.get("night.json").json()
    assert shown(csv.reader(evening.get("night.csv").text.splitlines()[1:])) == expected
    assert on_page(evening.get("night/")) == expected
    review = staff.get(f"/admin/contests/night/{evening.contest.night_id}/change/").text
    cells = r'<tr><td>(\d+)</td><td><bdi[^>]*>(.*?)<.*?"number">(\d+)<.*?"number">(\d+)<'
    assert (
        shown((r, n, points, wins) for r, n, wins, points in re.findall(cells, review)) == expected
    )

    results = NightResults.of(evening.contest.night)
    if len(results.kept) > 1 or results.night.has_ended:
        assert on_page(guest.get(f"/tv/{code}/results/")) == expected
        if (message := screen_view.load(code).standings)["finished"]:
            assert shown([*row.values()][:4] for row in message["detail"]["table"]) == expected


def check_the_points_add_up(results):
    """By counting who is behind whom, in place of the server's way of sorting."""
    places, struck = defaultdict(dict), defaultdict(set)
    for each in results.kept:
        contest, heats = each.contest, results.heats_of(each.contest)
        if not each.completed or (heats and not (heats.is_decided or results.night.has_ended)):
            continue
        through = heats.final.entrants if heats and heats.is_decided else []
        for row in each.standings:
            name, event = row.entrant.name, contest.heats or contest
            if row.rank:
                went_on = any(who.name == name and who.qualified for who in through)
                place = (0 if contest.is_final else 1 if went_on else 2, row.rank)
                places[event][name] = min(place, places[event].get(name, place))
            elif any(t and t.voided and t.round not in contest.left_out_rounds for t in row.turns):
                struck[event].add(name)
    points = Counter()
    for event, placed in places.items():
        for name, place in placed.items():
            behind = {other for other in placed if placed[other] > place}
            points[name] += 1 + len(behind | struck[event] - placed.keys())
    found = Counter({row.person.name: row.points for row in results.table})
    in_heats = [t for heats in results.heats.values() for e in heats.started for t in e.turns]
    # After a void in a heat, someone in another may keep points that they would otherwise lose.
    assert found >= points if any(turn.voided for turn in in_heats) else found == points


@pytest.mark.parametrize("seed", range(20))
def test_any_night(owner, staff, guest, seed):
    records.solo_session(owner.user, 1, "drop")
    records.solo_session(owner.user, 2, "drop", over=False)
    solo = GameSession.objects.filter(mode="solo").order_by("pk")
    before = list(PersonalBest.objects.values()), list(solo.values())
    room = Room(owner, random.Random(seed))

    for number in range(50):
        room.step(number)
        results = room.results()
        room.check_no_score_is_lost(results)
        room.check_who_may_play(results)
        check_the_points_add_up(results)
        if number % 24 == 23:
            check_every_view_has_the_same_standings(room.evenings[-1], staff)
            check_every_view_has_the_same_table(room.evenings[-1], staff, guest)
    room.end(room.results())

    check_every_view_has_the_same_table(room.evenings[-1], staff, guest)
    for scoreboard in room.results().everything:
        may_go_on = [*scoreboard.queue.waiting, *scoreboard.queue.retakes]
        assert all(t.ended or not t.begun or t in may_go_on for t in scoreboard.all_turns)
    assert (list(PersonalBest.objects.values()), list(solo.values())) == before
