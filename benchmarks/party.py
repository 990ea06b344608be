"""Who wins a party, what throwing rounds gains, and how often the room fills its bar.

The seeds are not those on which the rules were tuned.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, pairwise
from random import Random
from statistics import median
from typing import NamedTuple, TypeAlias

from benchmarks.model_players import PLAYERS
from benchmarks.report import target
from contests.rules import party
from contests.rules.ranking import ranking
from engine import rules_for
from engine.challenges import FOR_ANY_PIECE, LONGEST_MS
from engine.rules import VARIANTS
from games.play.session import Limits

PARTIES = 1000
THROWER = "casual"
_LEARNERS = {
    f"{each.name}, dropping": each._replace(hard_drops=True)
    for each in PLAYERS
    if not each.hard_drops
}
MODELS = {each.name: each for each in PLAYERS} | _LEARNERS
TWO_NEVER_DROP = [each.name for each in PLAYERS]
ALL_DROP = [name for name, each in MODELS.items() if each.hard_drops]

_Figures: TypeAlias = dict[str, int]


class Played(NamedTuple):
    """What every model did in one party. No boost changes how a model plays."""

    rounds: list[_Figures]
    rows_together: _Figures


class Outcome(NamedTuple):
    shares: dict[str, float]
    leader_won: float


def _play(game: str, number: int) -> Played:
    seed, limits = f"party {number}", Limits(time=LONGEST_MS)
    games = [
        {
            name: model.play(rules, f"{seed} {key}", limits, Random(f"{seed} {key} {name}"))
            for name, model in MODELS.items()
        }
        for key in party.deal(seed)
        for rules in [rules_for(game, challenge=key)]
    ]
    rounds = [{name: each.score for name, each in played.items()} for played in games]
    return Played(rounds, {name: each.lines for name, each in games[0].items()})


def _winners(rounds: Sequence[_Figures]) -> tuple[list[str], list[str]]:
    """Those who win, and those who led before the last round."""
    totals = Counter[str]()
    for number, figures in enumerate(rounds):
        leaders = [name for rank, name in ranking(totals) if rank == 1]
        paid = party.pay(figures, party.boosts(figures, rounds[:number]), party.MULTIPLES[number])
        totals.update(points := {name: placed.points for name, placed in paid.items()})
    return [name for rank, name in ranking(totals, [points]) if rank == 1], leaders


def _outcome(parties: list[Played], names: list[str], thrown: Collection[int] = ()) -> Outcome:
    """To throw a round is to place one piece and give up, which is the most that it can gain."""
    shares, leader_won = dict.fromkeys(names, 0.0), 0.0
    for played in parties:
        rounds = [{name: figures[name] for name in names} for figures in played.rounds]
        for number in thrown:
            rounds[number][THROWER] = FOR_ANY_PIECE
        winners, leaders = _winners(rounds)
        for name in winners:
            shares[name] += (share := 1 / len(winners) / len(parties))
            leader_won += share * (name in leaders)
    return Outcome(shares, leader_won)


def _report_bar(parties: list[Played]) -> bool:
    """Rooms of two to seven, in their first party and in a second."""
    chance, firsts, seconds = Random("rooms"), [], []
    for before, now in pairwise(parties):
        room = chance.sample(chance.choice([ALL_DROP, TWO_NEVER_DROP]), chance.randint(2, 7))
        rows = sum(now.rows_together[name] for name in room) / len(room)
        firsts.append(rows / party.rows_a_head(60, [None]))
        seconds.append(rows / party.rows_a_head(60, [before.rows_together[name] for name in room]))
    made = [sum(share >= 1 for share in each) / len(each) for each in (firsts, seconds)]
    return target(
        f"{made[0]:.0%} of rooms fill the bar in their first party, with a median of "
        f"{median(firsts):.0%} of it, and {made[1]:.0%} in their second, with "
        f"{median(seconds):.0%}; more than half",
        met=min(made) > 0.5,
    )


def _report(parties: list[Played]) -> bool:
    learned, never = _outcome(parties, ALL_DROP), _outcome(parties, TWO_NEVER_DROP)
    for title, outcome in [("All drop", learned), ("Two never drop", never)]:
        print(f"{title}:", "; ".join(f"{n} {share:.1%}" for n, share in outcome.shares.items()))
    shares = sorted(learned.shares.values())
    slowest = min(never.shares[name] for name in never.shares.keys() - ALL_DROP)
    child = _outcome(parties, ["expert", "child, dropping"]).shares["child, dropping"]
    # Throwing the last round can only lose points.
    early = range(party.ROUNDS - 1)
    throws = [each for size in early for each in combinations(early, size + 1)]
    gain, thrown = max((_outcome(parties, ALL_DROP, e).shares[THROWER], e) for e in throws)
    numbers = ", ".join(str(number + 1) for number in thrown)
    met = [
        target(
            f"each wins {shares[0]:.1%} to {shares[-1]:.1%} when all drop; between 5% and 25%",
            met=shares[0] >= 0.05 and shares[-1] <= 0.25,
        ),
        target(f"those who never drop win {slowest:.1%} or more; 3%", met=slowest >= 0.03),
        target(f"a child beats the expert in {child:.1%} of their parties; 25%", met=child >= 0.25),
        target(
            f"{THROWER} wins {gain:.1%} by the best throw (of rounds {numbers}); at most 60%",
            met=gain <= 0.6,
        ),
        target(
            f"the leader before the last round wins {learned.leader_won:.1%}; 35% to 65%",
            met=0.35 <= learned.leader_won <= 0.65,
        ),
        _report_bar(parties),
    ]
    return all(met)


def run() -> bool:
    met = []
    with ProcessPoolExecutor() as workers:
        for game, variant in VARIANTS.items():
            print(f"{variant.title}, {variant.default_speed}: {PARTIES:,} parties", flush=True)
            met.append(_report([*workers.map(partial(_play, game), range(PARTIES), chunksize=20)]))
    return all(met)
