"""Fills a database as years of play would. It needs Django set up before it is imported."""

import copy
import random
import uuid
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from contests.models import Contest, Entrant, Night, Turn
from contests.people.roster import get_or_create_people
from games.models import GameSession, LogSegment, PersonalBest, Player, TimelineEntry, User
from tests.support import records
from tests.support.strategy import well_played

PLAYERS = 2000
NIGHTS, CONTESTS_A_NIGHT, ENTRANTS = 200, 5, 6
KEEN_PLAYERS = {"keen": 5000, "keenest": 20_000}
_SPEEDS = [("fall", "standard"), ("fall", "expert"), ("drop", "normal"), ("drop", "slow")]
_AT_ONCE = 2000


def fill(total: int) -> None:
    """Each session is a copy of one of forty real ones, so all of them verify."""
    chance = random.Random(1)
    originals = [
        records.solo_session("original", replay=well_played(*speed, str(size), pieces=size))
        for speed in _SPEEDS
        for size in range(8, 18)
    ]
    records.account("admin", is_staff=True, is_superuser=True)
    owners: list[Player | None] = [None] * (NIGHTS * CONTESTS_A_NIGHT * ENTRANTS)
    for name, count in KEEN_PLAYERS.items():
        owners += [records.player_of(records.account(name))] * count
    owners += chance.choices(_others(), k=total - len(owners) - len(originals))
    chance.shuffle(owners)

    logs = {original.pk: original.events() for original in originals}
    now, turns = timezone.now(), []
    for first in range(0, len(owners), _AT_ONCE):
        sessions, segments = [], []
        for number, owner in enumerate(owners[first : first + _AT_ONCE], start=first):
            session = copy.copy(chance.choice(originals))
            log, session.pk = logs[session.pk], uuid.uuid4()
            session.player, session.mode = owner, "solo" if owner else "contest"
            session.started_at = now - timedelta(minutes=5 * (len(owners) - number))
            session.saved_at = session.ended_at = session.started_at + timedelta(minutes=1)
            sessions.append(session)
            segments.append(LogSegment(session=session, first_index=0, events=log))
        _store(sessions, segments)
        turns += [session.pk for session in sessions if not session.player]
    _hold_nights(turns, chance)
    _set_bests()
    if connection.vendor == "postgresql":
        # Its autovacuum would have done this long before.
        connection.cursor().execute("VACUUM ANALYZE")


def _others() -> list[Player]:
    names = [f"player{number}" for number in range(PLAYERS // 2)]
    users = User.objects.bulk_create(User(username=name, username_key=name) for name in names)
    guests = (Player(device=name) for name in names)
    return Player.objects.bulk_create([*(Player(user=user) for user in users), *guests])


@transaction.atomic
def _store(sessions: list[GameSession], segments: list[LogSegment]) -> None:
    GameSession.objects.bulk_create(sessions)
    LogSegment.objects.bulk_create(segments)
    TimelineEntry.objects.bulk_create(
        TimelineEntry(session=session, index=index, at=session.started_at, game_time=0, kind=kind)
        for session in sessions
        for index, kind in enumerate(["playing", "over"])
    )


@transaction.atomic
def _hold_nights(sessions: list[uuid.UUID], chance: random.Random) -> None:
    for number in range(NIGHTS):
        night = Night.objects.create(code=f"N{number:05}", host="host", ended_at=timezone.now())
        names = [f"Friend {each}" for each in chance.sample(range(500), ENTRANTS)]
        people = get_or_create_people(night, names)
        for _ in range(CONTESTS_A_NIGHT):
            contest = Contest.objects.create(night=night, game="fall", speed="standard")
            entrants = Entrant.objects.bulk_create(
                Entrant(contest=contest, person=person) for person in people
            )
            Turn.objects.bulk_create(
                Turn(contest=contest, entrant=who, round=1, position=0, session_id=sessions.pop())
                for who in entrants
            )


def _set_bests() -> None:
    key = ("player_id", "game", "speed")
    rows = GameSession.objects.exclude(player=None).order_by("score").values(*key, "score", "pk")
    best: dict[Any, Any] = {tuple(map(row.get, key)): row for row in rows.iterator()}
    PersonalBest.objects.all().delete()
    PersonalBest.objects.bulk_create(
        PersonalBest(session_id=row.pop("pk"), **row) for row in best.values()
    )
