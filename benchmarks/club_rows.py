"""Fills a club as years of nights would. It needs Django set up before it is imported."""

import copy
import json
import random
import uuid
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests import codes
from contests.clubs import managing
from contests.models import Club, Contest, Entrant, Night, Turn
from contests.people.roster import get_or_create_people
from games.models import DailyRound, GameSession, LogSegment, User
from tests.support import records
from tests.support.local import Visitor
from tests.support.strategy import well_played

CONTESTS_A_NIGHT, PEOPLE_A_NIGHT, ENTRANTS = 5, 12, 8
TERMS = {"game": "fall", "speed": "standard", "turn_pieces": 40}


def fill(name: str, people: int, nights: int, days: int) -> str:
    """All in one season, which is the most that a page can have to show. Gives the pages to try."""
    chance, names = random.Random(1), [f"Player {number}" for number in range(people)]
    originals = [
        records.solo_session(name, replay=well_played(seed=str(size), pieces=size))
        for size in range(20, 40)
    ]
    with transaction.atomic():
        club = managing.found(records.account(name), name)
    for weeks_ago in range(nights, 0, -1):
        present = [names[0], *chance.sample(names[1:], min(people, PEOPLE_A_NIGHT) - 1)]
        night = _hold_night(club, weeks_ago, present, originals, chance)
    _play_days(club, days, chance)
    base, keenest = club.get_absolute_url(), club.members.get(name=names[0])
    form = TERMS | {"players": names[:ENTRANTS], "club": str(club.pk), "even_out": "on"}
    addresses = {
        "the club's page": base,
        "a member's": f"{base}members/{keenest.pk}/",
        "a night's": f"{base}nights/{night.pk}/",
        "who is who": f"{base}nights/{night.pk}/tools/match/",
        "the owner's tools": f"{base}tools/",
        "season.json": f"{base}season.json",
        "the screen": f"{club.shared_url}tv/",
        "today's round": "/today/",
        "set-up": "/contests/new/",
    }
    pages: dict[str, Any] = {title: (path, None) for title, path in addresses.items()}
    pages |= {"the forecast": ("/contests/new/forecast/", form), "Start": ("/contests/new/", form)}
    return json.dumps(pages)


def queries(name: str, pages: dict[str, Any]) -> str:
    owner, counts = Visitor(User.objects.get(username=name), HTTP_HOST="localhost"), {}
    owner.get("/me/")
    with transaction.atomic():
        for title, (path, form) in pages.items():
            with CaptureQueriesContext(connection) as made:
                reply = owner.post(path, form) if form else owner.get(path)
            assert reply.status_code in {200, 302}, title
            counts[title] = len(made)
        transaction.set_rollback(True)
    return json.dumps(counts)


@transaction.atomic
def _hold_night(
    club: Club,
    weeks_ago: int,
    names: list[str],
    originals: list[GameSession],
    chance: random.Random,
) -> Night:
    """Each session is a copy of a real one."""
    when = timezone.now() - timedelta(weeks=weeks_ago)
    times = dict.fromkeys(["created_at", "touched_at", "played_at", "ended_at"], when)
    night = Night.objects.create(code=codes.new_code(), host=uuid.uuid4().hex, **times)
    people, turns, segments = get_or_create_people(night, names), [], []
    for _ in range(CONTESTS_A_NIGHT):
        contest = Contest.objects.create(night=night, round_seeds=["s"], **TERMS)
        entrants = [
            Entrant(contest=contest, person=each) for each in chance.sample(people, ENTRANTS)
        ]
        for position, entrant in enumerate(Entrant.objects.bulk_create(entrants)):
            session = copy.copy(original := chance.choice(originals))
            session.pk, session.player, session.mode = uuid.uuid4(), None, "contest"
            session.ended_at = when
            segments.append(LogSegment(session=session, first_index=0, events=original.events()))
            place = {"round": 1, "position": position}
            turns.append(Turn(contest=contest, entrant=entrant, session=session, **place))
    GameSession.objects.bulk_create(segment.session for segment in segments)
    LogSegment.objects.bulk_create(segments)
    Turn.objects.bulk_create(turns)
    managing.add_night(night, club)
    return night


@transaction.atomic
def _play_days(club: Club, days: int, chance: random.Random) -> None:
    """Every member has an account, and has played every day. The owner's last try is real."""
    today, members = DailyRound.objects.today(), list(club.members.all())
    rules = {"game": today.game, "speed": today.speed, "challenge": today.challenge}
    past = [DailyRound(day=today.day - timedelta(days=ago), **rules) for ago in range(1, days)]
    DailyRound.objects.bulk_create(past, ignore_conflicts=True)
    original = records.first_try(club.owner, 40)
    for member in members:
        is_owner = member == members[0]
        account = club.owner if is_owner else User.objects.create(username=f"member{member.pk}")
        member.account_links.create(account=account, agreed=True, shows_bests=True)
        player, tries = records.player_of(account), []
        for daily in past if is_owner else [*past, today]:
            tries.append(session := copy.copy(original))
            session.pk, session.player, session.daily = uuid.uuid4(), player, daily
            session.score = chance.randrange(2000)
        GameSession.objects.bulk_create(tries)
