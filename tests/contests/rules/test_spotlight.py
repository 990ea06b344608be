from collections import defaultdict
from itertools import pairwise
from random import Random

import pytest

from contests.rules.spotlight import BETWEEN_CHANGES, STAYS_FOR, WELLS, Contender, Slot, choose

SETTLED = [Slot(player, 0) for player in (0, 10, 11, 12)]


def room(totals=None, **changes):
    """Twenty players, far apart, with 0 in the lead. `changes` are for player 9."""
    players = [Contender(n, (totals or {}).get(n, 2 ** (20 - n)), True) for n in range(20)]
    players[9] = players[9]._replace(**changes)
    return players


def shown(slots):
    return [slot.player for slot in slots]


def test_the_first_well_goes_to_a_new_leader_and_stays_with_them():
    after = choose(SETTLED, room({7: 2**30}), {}, 10)
    assert shown(after) == [7, 10, 11, 12]
    assert shown(choose(after, room({7: 2**30}), {}, 60))[0] == 7


def test_the_second_goes_to_a_big_moment_or_else_a_close_fight():
    close = {3: 2**18 - 1}
    assert shown(choose(SETTLED, room(close), {}, 10))[1] == 3
    assert shown(choose(SETTLED, room(close, moment_at=9), {}, 10))[1] == 9
    assert shown(choose(SETTLED, room(close, moment_at=2), {}, 10))[1] == 3


def test_a_well_that_has_stopped_makes_way_early():
    slots = [*SETTLED[:3], Slot(9, 0)]
    assert choose(slots, room(), {}, 2) == slots
    assert 9 not in shown(choose(slots, room(is_playing=False), {}, 2))


@pytest.mark.parametrize("seed", range(5))
def test_it_changes_calmly_and_shows_all_32_within_two_rounds(seed):
    chance, totals, slots, last_shown = Random(seed), defaultdict(int), [], {}
    changed_at = []
    for now in (half / 2 for half in range(2 * 120)):
        for player in range(32):
            totals[player] += chance.randrange(2 + player)
        players = [Contender(player, total, True) for player, total in totals.items()]
        before, slots = slots, choose(slots, players, last_shown, now)
        last_shown |= dict.fromkeys(shown(slots), now)
        assert len(set(shown(slots))) == WELLS
        gone = [slot for slot, other in zip(before, slots, strict=False) if slot != other]
        assert len(gone) <= 1
        assert all(now - slot.since >= STAYS_FOR for slot in gone)
        changed_at += [now] * len(gone)
    assert min(b - a for a, b in pairwise(changed_at)) >= BETWEEN_CHANGES
    assert len(last_shown) == 32
