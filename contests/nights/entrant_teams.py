"""Which team each turn counts for, and when somebody may change theirs."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.models import Entrant, Night, Person
from contests.results.scoreboard import Scoreboard


def follow(night: Night) -> None:
    """Copies each person's team to their entrants, in contests where that may still change."""
    if not night.teams.exists():
        return
    for scoreboard in Scoreboard.of_all([*night.contests.with_turns_left()]):
        for entrant in scoreboard.entrants:
            if entrant.team_id != entrant.person.team_id and _may_follow(scoreboard, entrant):
                Entrant.objects.filter(pk=entrant.pk).update(team=entrant.person.team_id)


def require_free_to_change(night: Night, person: Person | None = None) -> None:
    """Refuses a change of team during a round, for that person or, without one, for anybody."""
    scoreboard = night.focus_id and Scoreboard.of(night.contests.get(pk=night.focus_id))
    if scoreboard and any(
        _is_bound(scoreboard, who) for who in scoreboard.active if person in {None, who.person}
    ):
        raise ValidationError(_("Teams cannot change during a round. Wait until it is over."))


def is_playing_for_one(scoreboard: Scoreboard, entrant: Entrant) -> bool:
    """True while the entrant's turns count for their team, whichever they might join now."""
    return bool(scoreboard.due) and not _may_follow(scoreboard, entrant)


def _is_bound(scoreboard: Scoreboard, entrant: Entrant) -> bool:
    due = scoreboard.due
    begun = (turn for turn in scoreboard.turns if turn.begun or turn.joint_start)
    is_in_a_round = bool(due and any(turn.round == due.round for turn in begun))
    return is_in_a_round and not _may_follow(scoreboard, entrant)


def _may_follow(scoreboard: Scoreboard, entrant: Entrant) -> bool:
    """True if the entrant's team may still change, which is until the contest begins.

    A late player who came without a team can be given one until they play.
    """
    begun = [turn for turn in scoreboard.all_turns if turn.begun and not turn.warm_up]
    is_late = not entrant.team_id and all(turn.entrant != entrant for turn in begun)
    return not scoreboard.finished and (not begun or is_late)
