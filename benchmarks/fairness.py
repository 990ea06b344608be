"""Who wins, and who holds the tablet, in a Classic contest and in Family's first and second."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from random import Random

from benchmarks.model_players import PLAYERS
from benchmarks.report import target
from contests.results.pars import pieces_in
from contests.rules import warm_up
from contests.rules.head_starts import head_starts
from contests.rules.ranking import ranking
from engine import Game, Replay, Rules, rules_for
from engine.rules import VARIANTS
from games.play.session import Limits

# A share of 15% is then right to about a point either way. Classic is too one-sided to need it.
FAMILY_NIGHTS, CLASSIC_NIGHTS = 1000, 200
FAMILY = Limits(pieces=40)
# Classic has no limit, but a model never tires. This stands for the room's patience.
CLASSIC = Limits(time=30 * 60_000)
MOST_WINS_OF_FIRST, MOST_WINS_OF_SECOND, FEWEST_WINS = 0.30, 0.35, 0.04
BEGINNERS = ("novice", "slow", "child")
THROWER = "casual"
SECONDS_TO_HAND_OVER = 20


class Tally:
    def __init__(self) -> None:
        self.wins = dict.fromkeys((player.name for player in PLAYERS), 0.0)
        self.time: Counter[str] = Counter()

    def add(self, games: Mapping[str, Game], starts: Mapping[str, int] | None = None) -> None:
        """Those who tie share the win."""
        self.time.update({name: game.time for name, game in games.items()})
        totals = {name: game.score + (starts or {}).get(name, 0) for name, game in games.items()}
        winners = [name for rank, name in ranking(totals) if rank == 1]
        for name in winners:
            self.wins[name] += 1 / len(winners)

    @property
    def shares(self) -> dict[str, float]:
        return {name: wins / sum(self.wins.values()) for name, wins in self.wins.items()}


def _contest(rules: Rules, seed: str, limits: Limits) -> dict[str, Game]:
    return {p.name: p.play(rules, seed, limits, Random(f"{seed} {p.name}")) for p in PLAYERS}


def _warm_ups(rules: Rules, seed: str, *, taught: bool) -> dict[str, Replay]:
    return {
        player.name: player.warm_up(rules, seed, Random(f"{seed} {player.name}"), taught=taught)
        for player in PLAYERS
        if player.name in BEGINNERS or not taught
    }


def _pars(warm_ups: Mapping[str, Replay]) -> dict[str, list[int]]:
    return {
        name: [warm_up.par(pieces_in(replay), replay.rules, FAMILY.pieces, None) or 0]
        for name, replay in warm_ups.items()
    }


def _capped(pars: Mapping[str, list[int]]) -> dict[str, int]:
    """The simplest bound on throwing: no head start is more than half of the best par."""
    most = max(pars.values())[0] // 2
    return {name: min(most, points) for name, points in head_starts(pars).items()}


def _compare(rules: Rules) -> bool:
    tallies: dict[str, Tally] = defaultdict(Tally)
    warming_up: Counter[str] = Counter()
    gained = 0
    for night in range(CLASSIC_NIGHTS):
        tallies["Classic"].add(_contest(rules, f"classic {night}", CLASSIC))
    for night in range(FAMILY_NIGHTS):
        warm_ups = _warm_ups(rules, f"warm-up {night}", taught=False)
        warming_up.update({name: replay.duration for name, replay in warm_ups.items()})
        pars, first = _pars(warm_ups), _contest(rules, f"first {night}", FAMILY)
        taught = pars | _pars(_warm_ups(rules, f"warm-up {night}", taught=True))
        thrown = pars | {THROWER: [0]}
        gained += head_starts(thrown)[THROWER] - head_starts(pars)[THROWER]
        tallies["1st, none"].add(first)
        tallies["1st"].add(first, head_starts(pars))
        tallies["1st, taught"].add(first, head_starts(taught))
        tallies["1st, thrown"].add(first, head_starts(thrown))
        tallies["1st, cap"].add(first, _capped(pars))
        tallies["cap, thrown"].add(first, _capped(thrown))
        starts = head_starts({name: [game.score] for name, game in first.items()})
        tallies["2nd"].add(_contest(rules, f"second {night}", FAMILY), starts)

    print(f"{rules.variant.title}, {rules.speed}: share of wins")
    _print_table(tallies, lambda tally, name: tally.shares[name])
    print("Share of the time with the tablet")
    timed = {title: tallies[title] for title in ["Classic", "2nd"]}
    _print_table(timed, lambda tally, name: tally.time[name] / tally.time.total())
    print(f"By throwing the warm-up, {THROWER} gains {gained / FAMILY_NIGHTS:,.0f} points")
    _print_minutes({name: total / FAMILY_NIGHTS / 1000 for name, total in warming_up.items()})
    return all(_targets(tallies))


def _print_table(tallies: Mapping[str, Tally], share: Callable[[Tally, str], float]) -> None:
    print(" " * 9, *(f"{title:>12}" for title in tallies))
    for player in PLAYERS:
        print(f"{player.name:9}", *(f"{share(t, player.name):12.1%}" for t in tallies.values()))


def _print_minutes(seconds: Mapping[str, float]) -> None:
    rooms = {"any six": PLAYERS, "six who drop": [p for p in PLAYERS if p.hard_drops]}
    for title, players in rooms.items():
        each = [seconds[player.name] + SECONDS_TO_HAND_OVER for player in players]
        in_turn, at_once = 6 * sum(each) / len(each) / 60, max(each) / 60
        print(f"For {title} the warm-up adds {in_turn:.1f} minutes, or {at_once:.1f} all at once")


def _first_is_fair(tally: Tally, contests: str) -> bool:
    shares = sorted(tally.shares.values())
    return target(
        f"each wins {shares[0]:.1%} to {shares[-1]:.1%} of {contests}; "
        f"all but one at least {FEWEST_WINS:.0%}, and none over {MOST_WINS_OF_FIRST:.0%}",
        met=shares[1] >= FEWEST_WINS and shares[-1] <= MOST_WINS_OF_FIRST,
    )


def _targets(tallies: Mapping[str, Tally]) -> list[bool]:
    seconds = sorted(tallies["2nd"].shares.values())
    return [
        _first_is_fair(tallies["1st"], "Family's first contests"),
        _first_is_fair(tallies["1st, taught"], "those in which the beginners took the lesson"),
        target(
            f"each wins {seconds[0]:.1%} to {seconds[-1]:.1%} of Family's second contests; "
            f"between {FEWEST_WINS:.0%} and {MOST_WINS_OF_SECOND:.0%}",
            met=seconds[0] >= FEWEST_WINS and seconds[-1] <= MOST_WINS_OF_SECOND,
        ),
    ]


def run() -> bool:
    met = [_compare(rules_for(game)) for game in VARIANTS]
    return all(met)
