"""Copies a night's places and scores into its club.

They are copied as if the night ended now, so nothing needs writing when it lapses, which nothing
announces. Seasons read only the copies of nights that have ended.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from contests.clubs import matching
from contests.models import Club, Night, Placing, Score
from contests.results.night import NightResults
from games.models.rules import rule_fields


def rebuild_club_results(night: Night) -> None:
    """Matches the night's people to members, and rewrites its result copies.

    Call under the night's and the club's locks. It does nothing for a night without a club.
    """
    if not (club := Club.objects.of_night(night)):
        return
    ended = copy(night)
    ended.ended_at = night.ended_at or timezone.now()
    results = NightResults.of(ended)
    matching.match_by_name(night, club, {row.person for row in results.table})
    if matching.follow_merges(results, club):
        results = NightResults.of(ended)
    matching.follow_badges(night, club)
    placings = [{"person_id": row.person.pk, "rank": row.rank} for row in results.table]
    scores = [
        {
            "person_id": entrant.person_id,
            "turn_id": turn.pk,
            "points": turn.session.score,
            "ended_at": turn.session.ended_at,
            "turn_minutes": turn.contest.turn_minutes,
            "turn_pieces": turn.contest.turn_pieces,
            **rule_fields(turn.contest.rules),
        }
        for scoreboard in results.counted
        if not scoreboard.party
        for entrant in scoreboard.entrants
        for turn in scoreboard.counted_turns(entrant)
        if turn.session
    ]
    _store(Placing.objects.all(), night, placings)
    _store(Score.objects.all(), night, scores)


def _store(table: QuerySet[Any], night: Night, rows: Sequence[dict[str, Any]]) -> None:
    stored = table.filter(night=night.pk).order_by("pk")
    if list(stored.values(*(rows[0] if rows else []))) != rows:
        stored.delete()
        table.bulk_create(table.model(night_id=night.pk, **row) for row in rows)
