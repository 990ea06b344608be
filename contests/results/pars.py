"""What people can be expected to score, and the head starts that follow from it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self, cast

from django.core.cache import cache
from django.db.models import QuerySet

from contests.bounds import TURNS_IN_A_PAR
from contests.models import Club, Contest, Night, Score, Turn
from contests.people.directory import MemberDirectory
from contests.results.night import NightResults, Terms
from contests.rules import warm_up
from contests.rules.head_starts import head_starts
from contests.rules.warm_up import Piece
from engine import Replay
from games.models.rules import rule_fields
from games.names import stored_key
from games.play.damage import DamagedError
from games.review.figures import KEPT_SECONDS
from games.review.ledger import ledger
from games.review.verification import checked_replay


class Pars:
    """The pars (expected scores) of some people, by name, for a contest on the given terms."""

    def __init__(
        self, results: NightResults | None, terms: Terms, names: Sequence[str], club: Club | None
    ) -> None:
        self._terms, self._club = terms, club
        tonight = results.night if results else None
        self._in_club = _club_scores(club, tonight, terms, names) if club else {}
        self.turns: dict[str, list[Turn]] = {name: [] for name in names}
        self._warm_ups: dict[str, list[Turn]] = {name: [] for name in names}
        called = {stored_key(name): name for name in names}
        for scoreboard in results.like(terms) if results else []:
            for entrant in scoreboard.entrants:
                if name := called.get(entrant.person.key):
                    self.turns[name] += scoreboard.counted_turns(entrant)
        for turn in results.warm_ups(terms.rules) if results else []:
            if name := called.get(turn.entrant.person.key):
                self._warm_ups[name].append(turn)
        self._scores = {name: self._scores_of(name) for name in names}

    @classmethod
    def of(cls, results: NightResults, contest: Contest, names: Sequence[str]) -> Self:
        return cls(results, contest, names, Club.objects.of_night(results.night))

    def __contains__(self, name: str) -> bool:
        return bool(self._scores[name])

    def head_starts(
        self, names: Sequence[str], given: Mapping[str, int] | None = None
    ) -> dict[str, int]:
        return head_starts({name: self._scores[name] for name in names}, given)

    def _scores_of(self, name: str) -> list[int]:
        """The scores behind a par: counted turns, or else an estimate from the latest warm-up."""
        scores = self._in_club.get(name, []) + [turn.score or 0 for turn in self.turns[name]]
        if scores:
            return scores[-TURNS_IN_A_PAR:] if self._club else scores
        terms = self._terms
        for turn in reversed(self._warm_ups[name]):
            par = warm_up.par(_pieces_of(turn), terms.rules, terms.turn_pieces, terms.turn_minutes)
            if par is not None:
                return [par]
        return []


def scores_on(terms: Terms, club: Club) -> QuerySet[Score]:
    limits = {"turn_minutes": terms.turn_minutes, "turn_pieces": terms.turn_pieces}
    return Score.objects.filter(night__club=club, **rule_fields(terms.rules), **limits)


def _club_scores(
    club: Club, tonight: Night | None, terms: Terms, names: Sequence[str]
) -> dict[str, list[int]]:
    """Each named person's scores on these terms from the club's other nights, oldest first."""
    directory = MemberDirectory(club)
    called: dict[int | None, str] = {}
    people = {person.key: person for person in tonight.people.all()} if tonight else {}
    for name in names:
        key = stored_key(name)
        matched = people[key].member_id if key in people else None
        found = directory.match_for(key, people.values())
        if member := directory.get(matched) or (found and directory[found.pk]):
            called |= dict.fromkeys(directory.ids_of(member), name)
    theirs = scores_on(terms, club).filter(person__member__in=called).order_by("ended_at")
    theirs = theirs.exclude(night=tonight.pk) if tonight else theirs
    scores = defaultdict(list)
    for member_id, points in theirs.values_list("person__member", "points"):
        scores[called[member_id]].append(points)
    return scores


def _pieces_of(turn: Turn) -> list[Piece]:
    """The pieces of a warm-up, or none if it is damaged. Cached, as an ended one never changes."""
    with suppress(DamagedError):
        if session := turn.session:
            key = f"pieces:{session.pk}"
            found = cache.get_or_set(key, lambda: pieces_in(checked_replay(session)), KEPT_SECONDS)
            return cast("list[Piece]", found)
    return []


def pieces_in(replay: Replay) -> list[Piece]:
    """How quickly and how well each piece of a warm-up was placed."""
    pieces, time, holes = [], 0, 0
    for entry in ledger(replay):
        if entry.locked:
            pieces.append(
                Piece(entry.time - time, entry.drop_points, entry.rows, entry.holes > holes)
            )
            time, holes = entry.time, entry.holes
    return pieces
