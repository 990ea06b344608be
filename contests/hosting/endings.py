"""Actions that decide a contest, or take it off the night's table."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from contests.hosting.actions import At, Report, action, said
from contests.hosting.forms import FinishForm
from contests.hosting.turns import take_back_all
from contests.models import Turn
from contests.people import roster
from contests.results.scoreboard import Scoreboard
from games.models.rules import new_seed


@action("finish", FinishForm, asks_first=True, leads_to="contest")
def finish(scoreboard: Scoreboard, include_incomplete: bool = False) -> Report:
    contest, incomplete = scoreboard.contest, scoreboard.schedule.incomplete_later_rounds
    take_back_all(scoreboard)
    in_play_off, contest.play_off_round = contest.play_off_round, None
    contest.shortened_at = timezone.now()
    contest.sealed_at = contest.sealed_at or contest.shortened_at
    if in_play_off or not include_incomplete:
        contest.left_out_rounds += incomplete
    if in_play_off and incomplete:
        return said("Stopped the play-off, so the tie stands.")
    report = said("Finished early.")
    fate = "Included round %(number)s." if include_incomplete else "Left out round %(number)s."
    for number in incomplete:
        report += said(fate, number=number)
    return report


@action("play_off", at=At.PUBLIC, asks_first=True, leads_to="contest")
def play_off(scoreboard: Scoreboard) -> Report:
    contest, leaders = scoreboard.contest, scoreboard.leaders
    contest.sealed_at = contest.sealed_at or timezone.now()
    contest.round_seeds.append(new_seed())
    contest.play_off_round = len(contest.round_seeds)
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=contest.play_off_round, position=position)
        for position, entrant in enumerate(leaders)
    )
    return said("Started a play-off: %(names)s.", names=leaders)


@action("discard", at=At.PUBLIC, leads_to="night")
def discard(scoreboard: Scoreboard) -> Report:
    scoreboard.contest.discarded_at = timezone.now()
    return said(gettext_noop("Discarded the contest."))


@action("bring_back", leads_to="night")
def bring_back(scoreboard: Scoreboard) -> Report:
    contest = scoreboard.contest
    if contest.heats and contest.heats.contests.not_discarded().filter(heat=contest.heat).exists():
        raise ValidationError(_("It has been started again since. Discard the new one first."))
    contest.discarded_at = None
    contest.save()
    roster.check_room(contest.night)
    return said(gettext_noop("Brought the contest back."))
