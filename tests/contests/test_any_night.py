"""Whatever happens in a night, it can go on, every view agrees, and no score is lost."""

import csv
import html
import random
import re
from collections import Counter, defaultdict
from copy import copy

import pytest
from django.core import serializers
from django.core.exceptions import ValidationError
from django.db.models import Max

from contests.bounds import MOST_NAMES_IN_A_NIGHT, MOST_PLAYERS
from contests.hosting import actions, nights
from contests.live import playing
from contests.models import Contest, Entrant, HostAction, Night, Person, Placing, Score, Turn
from contests.nights.changing import settle_now
from contests.results.allowed import why_not
from contests.results.night import NightResults
from contests.results.status import ContestStatus, TurnStatus
from contests.sockets import screen_view
from games.models import GameSession, PersonalBest
from games.sockets.protocol import RefusedError
from tests.support import kills, records
from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.phones import Phone, answer

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ["owner", *"BCDEFGHIJKLM"]
# These go by what was typed or by other contests, so the table cannot foresee them.
OTHER_CAUSES = "too alike|another heat|final has begun|started again since|at most \\d+ people"


def stored(*models):
    return serializers.serialize("json", [r for m in models for r in m.objects.order_by("pk")])


def what_hosts_change():
    return stored(Contest, Entrant, Turn, Person, HostAction)


class Room:
    """Acts at random, and keeps its own account of what was played, finished and discarded."""

    def __init__(self, host, chance, circle):
        self.host, self.chance, self.circle = host, chance, circle
        self.evenings, self.attempts, self.voided = [], defaultdict(dict), set()
        self.finished, self.discarded = set(), set()
        self.phones, self.lost, self.boosts = [], set(), {}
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
        if scoreboard.due and chance.random() < 0.2:
            self.lose_phones(evening)
            scoreboard = evening.scoreboard
        if scoreboard.due and chance.random() < 0.45:
            return self.play(
                evening, chance.choice([1, 1, 2, 8]) * (1 + 2 * bool(scoreboard.party))
            )
        if scoreboard.may["play_off"] and chance.random() < 0.4:
            return self.act(evening, "play-off")
        if scoreboard.finished and chance.random() < 0.4:
            return self.go_on(evening)
        if chance.random() < 0.5:
            return self.use_a_tool(evening, scoreboard, number)
        return chance.choice(
            [
                *[lambda: self.void(results)] * 3,
                *[lambda: self.rename(results, number)] * 3,
                lambda: self.discard_or_bring_back(evening),
                lambda: self.end(results),
                lambda: records.jump(hours=chance.choice([1, 7, 30])),
                lambda: self.move_hosting(evening),
                self.start,
            ]
        )()

    def act(self, evening, slug, subject=None, **fields):
        """True if it was done. It is done whole or not at all, and only if the table allows."""
        forbidden = why_not(evening.scoreboard, actions.ACTIONS[slug].kind, subject)
        fields |= {subject._meta.model_name: subject.pk} if subject else {}
        before, last = what_hosts_change(), HostAction.objects.aggregate(Max("pk"))
        if self.chance.random() < 0.25:
            with kills.killed_after(self.chance.randrange(10)):
                evening.do(slug, **fields)
            refusal = HostAction.objects.aggregate(Max("pk")) == last
            assert refusal or not forbidden
        elif refusal := evening.do(slug, **fields):
            assert refusal == forbidden or (not forbidden and re.search(OTHER_CAUSES, refusal))
        else:
            assert not forbidden
        assert bool(refusal) == (what_hosts_change() == before)
        return not refusal

    def discard_or_bring_back(self, evening):
        contest = evening.contest.pk
        if self.act(evening, "bring-back" if contest in self.discarded else "discard"):
            self.discarded ^= {contest}

    def start(self):
        chance, count = self.chance, self.chance.choice([2, 2, 3, 4, 8, 9, 9, 11])
        options = {"rounds": chance.randint(1, 3) if count < 8 else 1}
        options["together"] = chance.random() < 0.5
        options["warm_up"] = count < 8 and chance.random() < 0.3
        options["club"] = self.circle.club if chance.random() < 0.5 else None
        options["party"] = count < 8 and chance.random() < 0.35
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
            if scoreboard.schedule.gathering:
                playable = self.start_together(evening)
            if not playable:
                return
            due = self.chance.choice(playable)
            turn = playing.due_turn(due.contest_id, self.host.device, str(due.pk))
            self.score(turn, over=self.chance.random() < 0.85)

    def score(self, turn, *, over):
        session = turn.session
        # Few different scores, so that there are ties to play off.
        so_far = session.placed if turn.terms.challenge else session.score
        amount = so_far if turn.played else self.chance.randrange(4)
        replay = records.scoring(amount, turn.rules, session.seed)
        points = replay.run().score
        playing.note_play(turn)
        session.refresh_from_db()
        if self.chance.random() < 0.15:
            with kills.killed_after(self.chance.randrange(12)):
                records.store(session, replay, over=over)
            kills.restart()
        else:
            records.store(session, replay, over=over)
        if GameSession.objects.played().filter(pk=session.pk).exists() and not turn.warm_up:
            self.attempts[turn.entrant_id, turn.round][turn.pk] = points

    def open_on_phones(self, evening, turns):
        evening.do("call-phones")
        return [playing.due_turn(t.contest_id, t.entrant.person.seat, seat=True) for t in turns]

    def start_together(self, evening):
        """Some phones are asleep. The others get the same pieces."""
        gathering = evening.scoreboard.schedule.gathering
        awake = self.chance.sample(gathering, self.chance.randint(1, len(gathering)))
        opened = self.open_on_phones(evening, awake)
        sessions = GameSession.objects.filter(turn__in=gathering)
        sessions.update(held=False)
        sessions.filter(turn__in=awake).update(held=True)
        assert evening.do("go") is None
        sessions.update(held=False)
        started = {turn for turn in evening.scoreboard.playable if not turn.put_off}
        assert started == set(awake)
        # In a party, a phone that missed the start need not wait.
        assert evening.contest.party or set(evening.scoreboard.playable) == started
        assert len({turn.session.seed for turn in opened}) == 1
        return opened

    def lose_phones(self, evening):
        """Their server is killed while they wait or play, and they are never heard from again."""
        present = [t for t in evening.scoreboard.playable if t.entrant.person.seat not in self.lost]
        on_phones = [turn for turn in present if turn.entrant.person.seat]
        if evening.scoreboard.schedule.gathering and self.chance.random() < 0.6:
            on_phones = self.start_together(evening)
        for turn in self.open_on_phones(evening, on_phones):
            if turn not in evening.scoreboard.schedule.gathering:
                self.score(turn, over=False)
            playing.note_ready(turn, kills.held_by_a_dead_server(turn.session))
            self.lost.add(turn.entrant.person.seat)

    def check_who_may_play(self, results):
        scoreboard = results.scoreboard_of(self.evenings[-1].contest)
        playable, contest = scoreboard.playable, scoreboard.contest
        assert len(playable) <= (MOST_NAMES_IN_A_NIGHT if contest.together else 1)
        assert len({turn.round for turn in playable}) <= 1
        assert scoreboard.untouched or scoreboard.status is not ContestStatus.WARM_UP
        assert len({turn.entrant for turn in playable}) == len(playable)
        assert all(scoreboard.schedule.status_of(turn) is TurnStatus.AWAY for turn in playable)
        for phone in self.chance.sample(self.phones, min(1, len(self.phones))):
            is_followed = contest.night.focus_id == contest.pk
            theirs = {turn.entrant.person.seat: turn for turn in playable if is_followed}
            try:
                turn = playing.due_turn(contest.pk, phone.device, seat=True)
            except RefusedError:
                turn = None
            assert turn == theirs.get(phone.device)

    def use_a_tool(self, evening, scoreboard, number):
        chance = self.chance
        who, turn = chance.choice(scoreboard.entrants), chance.choice(scoreboard.turns)
        due = scoreboard.due or turn
        slug, subject, fields = chance.choice(
            [
                ("add", None, {"name": chance.choice([f"late {number}", *NAMES[:2]])}),
                ("head-start", None, {"name": who.name, "points": chance.randrange(3)}),
                ("withdraw", due.entrant, {}),
                *[("reinstate", who, {}), ("retake", turn, {})] * 2,
                *[(slug, due, {}) for slug in ["postpone", "end-turn", "take-back"]],
                *[(slug, who, {}) for slug in ["skip-warm-up", "offer-warm-up"]],
                (chance.choice(["go", "play-off", "skip-warm-ups"]), None, {}),
                ("finish", None, {"include_incomplete": number % 2 or ""}),
            ]
        )
        self.act(evening, slug, subject, **fields)

    def check_what_has_finished(self, results):
        """This holds at any moment, even straight after a kill."""
        for scoreboard in results.everything:
            contest = scoreboard.contest
            is_discarded = contest.pk in self.discarded
            assert (scoreboard.status is ContestStatus.DISCARDED) == is_discarded
            if scoreboard.finished:
                self.finished.add(contest.pk)
                # A late turn that the night's end interrupted waits, in case it is carried on.
                waiting = scoreboard.schedule.waiting if results.night.has_ended else []
                assert all(t.ended or t in waiting for t in scoreboard.turns if t.played)
            # A final that nobody has played is set up afresh when the heats change.
            if contest.pk in self.finished and not (contest.is_final and scoreboard.untouched):
                counted = [each for each in results.counted if each.contest == contest]
                assert len(counted) == (not is_discarded)
                placed = [r.entrant.person for e in counted for r in e.standings if r.rank]
                assert contest.heats or all(map(results.row_of, placed))

    def check_the_host_can_go_on(self, results):
        for each in [] if results.night.has_ended else results.not_discarded:
            if each.status is ContestStatus.AWAITS_HEATS:
                heats = results.heats_of(each.contest)
                assert heats.under_way or heats.to_start or not heats.finalists
            else:
                assert each.finished or (each.due and each.may["finish"])

    def finish_everything(self):
        for evening in self.evenings:
            if evening.scoreboard.due:
                assert evening.do("finish") is None
                assert evening.scoreboard.finished

    def move_hosting(self, evening):
        if not evening.contest.night.has_ended:
            move = {"host": None, "device": self.host.device}
            actions.perform(evening.contest, nights.move_hosting, **move)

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
            final = before.heats_of(scoreboard.contest).final
            assert final.result or not final.untouched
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
            # A retake that was begun and left does not replace the attempt that was played out.
            no_score = self.voided | {turn.pk for turn in scoreboard.all_turns if not turn.ended}
            to_come = {(turn.entrant_id, turn.round) for turn in scoreboard.schedule.waiting}
            if scoreboard.party:
                self.check_party(scoreboard, no_score)
            for row in [] if scoreboard.party else scoreboard.standings:
                counted = []
                for number in set(scoreboard.round_numbers) - set(contest.left_out_rounds):
                    attempts = self.attempts[row.entrant.pk, number]
                    sound = [score for pk, score in attempts.items() if pk not in no_score]
                    if sound and (row.entrant.pk, number) not in to_come:
                        counted.append(sound[-1] + row.entrant.head_start)
                assert row.score == (sum(counted) if counted else None)
            for number in contest.left_out_rounds:
                waiting = {t.entrant_id for t in scoreboard.turns if t.round == number}
                assert any(not self.attempts[entrant, number] for entrant in waiting)
            is_whole_room = contest.together and not contest.heats_id
            assert len(scoreboard.active) <= (
                MOST_NAMES_IN_A_NIGHT if is_whole_room else MOST_PLAYERS
            )
        played = {pk for attempts in self.attempts.values() for pk in attempts}
        assert GameSession.objects.filter(turn__in=played).count() == len(played)

    def check_party(self, scoreboard, no_score):
        totals = Counter()
        for played in scoreboard.party.rounds:
            boosted = {}
            for each in played.results:
                attempts = self.attempts[each.entrant.pk, played.number]
                sound = [score for pk, score in attempts.items() if pk not in no_score]
                assert each.figure == (sound[-1] if sound else None)
                boosted[each.entrant] = each.figure * each.boost if sound else -1
            for who, own in boosted.items():
                below = sum(other < own for other in boosted.values())
                totals[who] += (own >= 0) * (1 + below) * [0, 1, 1, 1, 2][played.number - 1]
        assert {row.entrant: row.score for row in scoreboard.standings if row.rank} == +totals
        assert all(turn.boost >= 1 for turn in scoreboard.playable)
        for turn in scoreboard.all_turns:
            if turn.played:
                assert self.boosts.setdefault((turn.entrant, turn.round), turn.boost) == turn.boost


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
    if any(row[2] for row in expected) and not evening.scoreboard.contest.discarded_at:
        tables = re.findall(r'(?s)<table class="standings".*?</table>', evening.get("night/").text)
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
    if len(results.not_discarded) > 1 or results.night.has_ended:
        assert on_page(guest.get(f"/tv/{code}/results/")) == expected
        if (message := screen_view.load(code).standings)["finished"]:
            assert shown([*row.values()][:4] for row in message["detail"]["table"]) == expected


def check_the_club_has_the_same_table(results):
    """The club files a night as it would stand if it ended now."""
    if hasattr(results.night, "kept"):
        ended = copy(results.night)
        ended.ended_at = ended.lapses_at
        filed = Placing.objects.filter(night=ended.pk).values_list("person", "rank")
        assert set(filed) == {(row.person.pk, row.rank) for row in NightResults.of(ended).table}


def check_settling_again_changes_nothing(night):
    before = stored(Contest, Entrant, Turn, Person, Placing, Score)
    settle_now(night.pk)
    assert stored(Contest, Entrant, Turn, Person, Placing, Score) == before
    assert Night.objects.filter(pk=night.pk, focus=night.focus_id, unsettled=False).exists()


def check_the_points_add_up(results):
    """By counting who is behind whom, in place of the server's way of sorting."""
    places, struck = defaultdict(dict), defaultdict(set)
    for each in results.counted:
        contest, heats = each.contest, results.heats_of(each.contest)
        if heats and not (heats.is_decided or results.night.has_ended):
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
@kills.no_patience()
def test_any_night(owner, staff, guest, seed):
    records.solo_session(owner.user, 1, "drop")
    records.solo_session(owner.user, 2, "drop", over=False)
    solo = GameSession.objects.filter(mode="solo").order_by("pk")
    before = list(PersonalBest.objects.values()), list(solo.values())
    room = Room(owner, random.Random(seed), Circle(owner))

    for number in range(50):
        room.step(number)
        room.check_what_has_finished(room.results())
        # Now and then the host is quicker than the restart.
        if room.chance.random() < 0.3 and room.evenings[-1].scoreboard.due:
            room.use_a_tool(room.evenings[-1], room.evenings[-1].scoreboard, -number)
            room.check_what_has_finished(room.results())
        kills.restart()
        results = room.results()
        room.check_what_has_finished(results)
        room.check_the_host_can_go_on(results)
        room.check_no_score_is_lost(results)
        check_the_points_add_up(results)
        check_the_club_has_the_same_table(results)
        check_settling_again_changes_nothing(results.night)
        room.check_who_may_play(results)
        if number % 24 == 23:
            check_every_view_has_the_same_standings(room.evenings[-1], staff)
            check_every_view_has_the_same_table(room.evenings[-1], staff, guest)
    if seed % 2:
        room.finish_everything()
    room.end(room.results())

    check_every_view_has_the_same_table(room.evenings[-1], staff, guest)
    for scoreboard in room.results().everything:
        assert scoreboard.status is not ContestStatus.ENDING
    assert (list(PersonalBest.objects.values()), list(solo.values())) == before
