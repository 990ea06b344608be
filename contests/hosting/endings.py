"""Actions that decide a contest, or take it off the night's table."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from contests.hosting.checks import Report, require_unfinished
from contests.hosting.retakes import take_back_all
from contests.models import Turn
from contests.people import roster
from contests.results.scoreboard import Scoreboard
from contests.wording import listed
from games.models.sessions import new_seed


def finish(scoreboard: Scoreboard, include_incomplete: bool = False) -> Report:
    require_unfinished(scoreboard)
    contest, cut_short = scoreboard.contest, scoreboard.queue.incomplete_later_rounds
    take_back_all(scoreboard)
    in_play_off, contest.play_off_round = contest.play_off_round, None
    contest.shortened_at = timezone.now()
    contest.sealed_at = contest.sealed_at or contest.shortened_at
    if not cut_short:
        return lambda: _("Finished early.")
    if in_play_off or not include_incomplete:
        contest.left_out_rounds += cut_short
    if in_play_off:
        return lambda: _("Stopped the play-off, so the tie stands.")
    if include_incomplete:
        done = ngettext_lazy(
            "Finished early, including round %(numbers)s.",
            "Finished early, including rounds %(numbers)s.",
            len(cut_short),
        )
    else:
        done = ngettext_lazy(
            "Finished early, leaving out round %(numbers)s.",
            "Finished early, leaving out rounds %(numbers)s.",
            len(cut_short),
        )
    return lambda: done % {"numbers": listed(cut_short)}


def play_off(scoreboard: Scoreboard) -> Report:
    contest, leaders = scoreboard.contest, scoreboard.leaders
    if scoreboard.due and scoreboard.due.play_off:
        raise ValidationError(_("The play-off is under way already."))
    if not scoreboard.finished:
        raise ValidationError(_("A play-off has to wait until the contest is finished."))
    if len(leaders) < 2:
        raise ValidationError(_("There is no tie for first place, so there is no play-off."))
    if not scoreboard.can_play_off:
        raise ValidationError(_("A play-off needs two tied leaders who have not withdrawn."))
    contest.sealed_at = contest.sealed_at or timezone.now()
    contest.round_seeds.append(new_seed())
    contest.play_off_round = len(contest.round_seeds)
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=contest.play_off_round, position=position)
        for position, entrant in enumerate(leaders)
    )
    return lambda: _("Started a play-off: %(names)s.") % {"names": listed(leaders)}


def discard(scoreboard: Scoreboard) -> Report:
    scoreboard.contest.discarded_at = timezone.now()
    return lambda: _("Discarded the contest.")


def bring_back(scoreboard: Scoreboard) -> Report:
    contest = scoreboard.contest
    if not contest.discarded_at:
        raise ValidationError(_("This contest has not been discarded."))
    if contest.heats and contest.heats.contests.kept().filter(heat=contest.heat).exists():
        raise ValidationError(_("It has been started again since. Discard the new one first."))
    contest.discarded_at = None
    contest.save()
    roster.check_room(contest.night)
    return lambda: _("Brought the contest back.")
