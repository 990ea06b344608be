"""Chooses the few wells that a screen shows of a whole room."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

WELLS = 4
# In seconds. One well changes at a time, and stays for long enough to be followed.
STAYS_FOR, BETWEEN_CHANGES, A_MOMENT_LASTS = 5, 1.5, 3
# Those who are this near to each other, among the first few, are in a close fight.
CLOSE, FIGHTERS = 0.1, 5


class Contender(NamedTuple):
    player: int
    total: int
    is_playing: bool
    moment_at: float = -inf
    """When they last did something big."""


class Slot(NamedTuple):
    player: int
    since: float


def choose(
    slots: Sequence[Slot], room: Sequence[Contender], last_shown: Mapping[int, float], now: float
) -> list[Slot]:
    """Chooses whose wells to show now, replacing at most one.

    The first is the leader's, and the second goes to a big moment or a close fight. The others tour
    the room, beginning with whoever has been off show for longest.
    """
    by_player = {each.player: each for each in room}
    chosen = [slot for slot in slots if slot.player in by_player]
    while len(chosen) < min(WELLS, len(room)):
        chosen.append(Slot(_next_on_tour(chosen, room, last_shown), now))
    if any(now - slot.since < BETWEEN_CHANGES for slot in chosen):
        return chosen

    ranked = sorted((each for each in room if each.is_playing), key=lambda each: -each.total)
    favourites = [
        ranked[0].player if ranked and ranked[0].total else None,
        _eye_catcher(ranked, now),
    ]
    on_show = {slot.player for slot in chosen}
    may_tour = any(each.player not in on_show for each in ranked)
    for place, slot in sorted(enumerate(chosen), key=lambda each: each[1].since):
        has_stopped = not by_player[slot.player].is_playing
        if slot.player in favourites or not (has_stopped or now - slot.since >= STAYS_FOR):
            continue
        wanted = favourites[place] if place < len(favourites) else None
        if wanted is not None and wanted not in on_show:
            chosen[place] = Slot(wanted, now)
        elif may_tour:
            chosen[place] = Slot(_next_on_tour(chosen, room, last_shown), now)
        else:
            continue
        break
    return chosen


def _eye_catcher(ranked: Sequence[Contender], now: float) -> int | None:
    if moments := [each for each in ranked[1:] if now - each.moment_at <= A_MOMENT_LASTS]:
        return moments[0].player
    fights = pairwise(ranked[:FIGHTERS])
    return next((b.player for a, b in fights if a.total - b.total < CLOSE * a.total), None)


def _next_on_tour(
    slots: Sequence[Slot], room: Sequence[Contender], last_shown: Mapping[int, float]
) -> int:
    waiting = (each for each in room if all(slot.player != each.player for slot in slots))
    return min(
        waiting, key=lambda each: (not each.is_playing, last_shown.get(each.player, -inf))
    ).player
