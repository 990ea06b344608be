"""How a solo session compares with its player's others at the same speed."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Self, cast

from django.core.cache import cache

from games.models import GameSession
from games.review.advice import what_cost_most
from games.review.figures import KEPT_SECONDS, Figures, figures_of
from games.review.ledger import ledger
from games.review.verification import checked_replay

RECENT = 10


class Outcome(NamedTuple):
    """The result of one session, or the mean of several."""

    score: int
    lines: int
    duration: int
    pieces_a_second: float | None

    @classmethod
    def of(cls, sessions: list[GameSession]) -> Self:
        time = sum(session.duration for session in sessions)
        return cls(
            score=round(fmean(session.score for session in sessions)),
            lines=round(fmean(session.lines for session in sessions)),
            duration=time // len(sessions),
            pieces_a_second=sum(each.placed for each in sessions) * 1000 / time if time else None,
        )


@dataclass(frozen=True)
class Summary:
    """A session's figures, compared with earlier sessions only, so that it reads the same later."""

    figures: Figures
    outcome: Outcome
    best: Outcome | None
    recent: Outcome | None
    recent_count: int
    beaten: int
    advice: str

    @classmethod
    def of(cls, session: GameSession, *, is_private: bool = True) -> Self:
        """Summarises a session. Only a private summary has advice and comparisons."""
        others = session.others() if is_private else GameSession.objects.none()
        earlier = others.filter(ended_at__lt=session.ended_at).defer("state")
        recent = list(earlier.order_by("-ended_at")[:RECENT])
        best = list(earlier.best_first()[:1])
        return cls(
            figures=figures_of(session),
            outcome=Outcome.of([session]),
            best=Outcome.of(best) if best else None,
            recent=Outcome.of(recent) if len(recent) > 1 else None,
            recent_count=len(recent),
            beaten=sum(other.score < session.score for other in recent),
            advice=what_cost_most(session) if is_private else "",
        )

    @property
    def outcomes(self) -> list[Outcome]:
        return [each for each in (self.outcome, self.best, self.recent) if each]


def scores_by_piece(session: GameSession) -> list[int]:
    """An ended session's score as each piece locked, and last of all its result."""

    def read() -> list[int]:
        return [entry.total for entry in ledger(checked_replay(session))]

    return cast("list[int]", cache.get_or_set(f"scores:{session.pk}", read, KEPT_SECONDS))
