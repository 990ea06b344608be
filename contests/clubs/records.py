"""A club's best turns, and how each member's par has moved. Head starts have no part in either."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from django.db.models import Max, Q
from django.utils.translation import ngettext

from contests.bounds import TURNS_IN_A_PAR
from contests.models import Club, Member, Score
from contests.people.directory import MemberDirectory

# A turn of 40 pieces could never catch one without a limit, so each limit has its own record.
_TERMS = ("game", "speed", "steady", "turn_minutes", "turn_pieces")
MOST_RECORDS, MOST_PARS, TURNS_IN_A_TREND = 48, 4, 30


class Record(NamedTuple):
    label: str
    member: Member
    score: Score


class ParTrend(NamedTuple):
    label: str
    pars: list[int]
    """The member's par after each of their latest turns, oldest first."""
    turns: int
    best: int

    @property
    def change(self) -> int | None:
        """The par's change since five turns ago, or since the first turn if there are fewer."""
        earlier = self.pars[-TURNS_IN_A_PAR - 1 : -1]
        return self.pars[-1] - earlier[0] if earlier else None


def terms_label(score: Score) -> str:
    parts = [score.rules_label]
    if pieces := score.turn_pieces:
        parts.append(ngettext("%(count)d piece", "%(count)d pieces", pieces) % {"count": pieces})
    if minutes := score.turn_minutes:
        words = ngettext("%(count)d minute", "%(count)d minutes", minutes)
        parts.append(words % {"count": minutes})
    return " · ".join(parts)


def records(club: Club, directory: MemberDirectory) -> list[Record]:
    """The record for each of the most recently played terms. Of equal scores, the first holds."""
    scores = Score.objects.filter(night__club=club)
    each_terms = scores.values_list(*_TERMS).annotate(best=Max("points"), last=Max("ended_at"))
    wanted = Q(points__lt=0)
    for *terms, best, _last in each_terms.order_by("-last")[:MOST_RECORDS]:
        wanted |= Q(points=best, **dict(zip(_TERMS, terms, strict=True)))
    newest_first = scores.filter(wanted, points__gt=0).order_by("-ended_at")
    first = {tuple(terms): pk for *terms, pk in newest_first.values_list(*_TERMS, "pk")}
    held = [
        Record(terms_label(score), member, score)
        for score in Score.objects.filter(pk__in=first.values()).select_related("person", "turn")
        if (member := directory.get(score.person.member_id))
    ]
    return sorted(held, key=lambda record: record.label)


def par_trends(member: Member, directory: MemberDirectory) -> list[ParTrend]:
    """A member's par trend on each of the terms that they played last, most recent first."""
    theirs = Score.objects.filter(person__member__in=directory.ids_of(member)).order_by("-ended_at")
    newest_first = defaultdict(list)
    for *terms, points in theirs.values_list(*_TERMS, "points"):
        newest_first[tuple(terms)].append(points)
    return [
        ParTrend(
            terms_label(Score(**dict(zip(_TERMS, key, strict=True)))),
            [
                round(fmean(scores[n : n + TURNS_IN_A_PAR]))
                for n in reversed(range(min(len(scores), TURNS_IN_A_TREND)))
            ],
            len(scores),
            max(scores),
        )
        for key, scores in list(newest_first.items())[:MOST_PARS]
    ]
