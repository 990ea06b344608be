"""Copies a kept night's places and scores into its club, whenever they may have changed.

They are filed as if the night ended there and then, so a lapse, which nothing announces, needs no
writing. The seasons read only those of nights that have ended.
"""

from copy import copy

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from contests.clubs import badges, matching
from contests.models import Club, ClubNight, Night, Placing, Score
from contests.results.night import NightResults
from games.models.rules import rule_fields


def file(night: Night) -> None:
    """Call under the night's lock. It does nothing for a night that no club keeps."""
    kept = ClubNight.objects.filter(night=night).first()
    if not (kept and (club := Club.objects.locked(kept.club_id))):
        return
    ended = copy(night)
    ended.ended_at = night.ended_at or timezone.now()
    results = NightResults.of(ended)
    matching.match_by_name(night, club, {row.person for row in results.table})
    badges.follow_members(night, club)
    kept.placings.all().delete()
    kept.scores.all().delete()
    Placing.objects.bulk_create(
        Placing(night=kept, person=row.person, rank=row.rank) for row in results.table
    )
    Score.objects.bulk_create(
        Score(
            night=kept,
            person=entrant.person,
            turn=turn,
            points=turn.session.score,
            ended_at=turn.session.ended_at,
            turn_minutes=turn.contest.turn_minutes,
            turn_pieces=turn.contest.turn_pieces,
            **rule_fields(turn.contest.rules),
        )
        for scoreboard in results.kept
        if scoreboard.completed
        for entrant in scoreboard.entrants
        for turn in scoreboard.counted_turns(entrant)
        if turn.session and turn.session.ended_at
    )
    ClubNight.objects.filter(pk=kept.pk).update(filed_at=timezone.now())


@transaction.atomic
def lock_and_file(night_id: int) -> None:
    if night := Night.objects.select_for_update().filter(pk=night_id).first():
        file(night)


def catch_up() -> None:
    """For a retake that was begun and left, or a server that died just as a contest finished."""
    behind = ClubNight.objects.filter(Q(filed_at=None) | Q(filed_at__lt=F("night__touched_at")))
    for night_id in behind.values_list("pk", flat=True):
        lock_and_file(night_id)
