"""Nights as staff look back on them, closed contests and all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from contests import nights
from contests.models import Contest, Night
from contests.scoreboard import Scoreboard


@dataclass(frozen=True)
class Recap:
    night: Night
    scoreboards: list[Scoreboard]

    @cached_property
    def table(self) -> list[nights.TableRow]:
        return nights.table(self.scoreboards)

    @property
    def winners(self) -> list[str]:
        return [row.name for row in self.table if row.rank == 1]


def recaps(of: Sequence[Night]) -> list[Recap]:
    everything = Scoreboard.of_all(Contest.objects.filter(night__in=of).order_by("created_at"))
    return [
        Recap(night, [each for each in everything if each.contest.night == night]) for night in of
    ]
