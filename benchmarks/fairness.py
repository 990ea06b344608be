"""Who wins, and who holds the tablet, in a Classic contest and in Family's second."""

from collections import Counter
from random import Random

from benchmarks.model_players import PLAYERS
from benchmarks.report import target
from contests.rules.head_starts import head_starts
from contests.rules.ranking import ranking
from engine import Rules, rules_for
from engine.rules import VARIANTS
from games.play.session import Limits

# A share of 15% is then right to about a point either way. Classic is too one-sided to need it.
FAMILY_NIGHTS, CLASSIC_NIGHTS = 1000, 200
FAMILY = Limits(pieces=40)
# Classic has no limit, but a model never tires. This stands for the room's patience.
CLASSIC = Limits(time=30 * 60_000)
MOST_WINS, FEWEST_WINS = 0.35, 0.04


class Tally:
    def __init__(self) -> None:
        self.wins = dict.fromkeys((player.name for player in PLAYERS), 0.0)
        self.time: Counter[str] = Counter()

    def contest(
        self, rules: Rules, seed: str, limits: Limits, starts: dict[str, int] | None = None
    ) -> dict[str, int]:
        """Gives the scores as played. Those who tie share the win."""
        scores = {}
        for player in PLAYERS:
            game = player.play(rules, seed, limits, Random(f"{seed} {player.name}"))
            scores[player.name] = game.score
            self.time[player.name] += game.time
        totals = {name: score + (starts or {}).get(name, 0) for name, score in scores.items()}
        winners = [name for rank, name in ranking(totals) if rank == 1]
        for name in winners:
            self.wins[name] += 1 / len(winners)
        return scores

    def share_of_wins(self, name: str) -> float:
        return self.wins[name] / sum(self.wins.values())

    def cell(self, name: str) -> str:
        return f"{self.share_of_wins(name):6.1%} {self.time[name] / self.time.total():6.1%}"


def _compare(rules: Rules) -> bool:
    classic, first, second = Tally(), Tally(), Tally()
    for night in range(CLASSIC_NIGHTS):
        classic.contest(rules, f"classic {night}", CLASSIC)
    for night in range(FAMILY_NIGHTS):
        earlier = first.contest(rules, f"first {night}", FAMILY)
        starts = head_starts({name: [score] for name, score in earlier.items()})
        second.contest(rules, f"second {night}", FAMILY, starts)

    tallies = {"Classic": classic, "Family, 1st": first, "Family, 2nd": second}
    print(f"{rules.variant.title}, {rules.speed}: share of wins, and of time with the tablet")
    print(" " * 9, *(f"{title:>15}" for title in tallies))
    for name in classic.wins:
        print(f"{name:9}", *(f"{tally.cell(name):>15}" for tally in tallies.values()))
    minutes = (
        t.time.total() / sum(t.wins.values()) / len(PLAYERS) / 60_000 for t in tallies.values()
    )
    print("min/turn ", *(f"{each:15.1f}" for each in minutes))
    shares = sorted(map(second.share_of_wins, second.wins))
    return target(
        f"each wins {shares[0]:.1%} to {shares[-1]:.1%} of Family's second contests; "
        f"between {FEWEST_WINS:.0%} and {MOST_WINS:.0%}",
        met=shares[0] >= FEWEST_WINS and shares[-1] <= MOST_WINS,
    )


def run() -> bool:
    met = [_compare(rules_for(game)) for game in VARIANTS]
    return all(met)
