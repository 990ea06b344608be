"""Standings and the night's table as JSON and CSV."""

from collections.abc import Iterable
from typing import Any

from contests.models import Entrant, Person, Team
from contests.results.night import NightResults
from contests.results.party import PartyResults, PlayedRound
from contests.results.scoreboard import Scoreboard
from contests.results.status import ContestStatus
from contests.rules.table import TableRow, TeamRow

_TABLE_COLUMNS = ("rank", "name", "points", "wins")
_NOTHING_TO_COME = {ContestStatus.FINISHED, ContestStatus.UNFINISHED, ContestStatus.DISCARDED}


def standings_json(scoreboard: Scoreboard) -> dict[str, Any]:
    return {
        "finished": scoreboard.status in _NOTHING_TO_COME,
        "code": scoreboard.contest.code,
        "up_next": scoreboard.due and scoreboard.due.entrant.name,
        "playing": [entrant.name for entrant in scoreboard.playing],
        "standings": [
            {
                "rank": row.rank,
                "name": row.entrant.name,
                "score": row.score,
                "head_start": row.entrant.head_start,
            }
            for row in scoreboard.standings
        ],
        **({"rounds": [*map(_round_json, party.rounds)]} if (party := scoreboard.party) else {}),
    }


def _round_json(played: PlayedRound) -> dict[str, Any]:
    results = [
        {
            "name": each.entrant.name,
            "figure": each.figure,
            "boost": float(each.boost),
            "points": each.points,
        }
        for each in played.results
    ]
    return {"challenge": played.terms.challenge, "results": results}


def _party_columns(party: PartyResults) -> dict[str, dict[Entrant, object]]:
    return {
        f"round {played.number} {played.terms.challenge} {part}": {
            each.entrant: getattr(each, part) for each in played.results if each.figure is not None
        }
        for played in party.paying
        for part in ("boost", "place", "points")
    }


def standings_csv(scoreboard: Scoreboard) -> list[Iterable[object]]:
    left_out = scoreboard.contest.left_out_rounds

    def heading(label: str, round_number: int) -> str:
        return f"{label} (left out)" if round_number in left_out else label

    header = ["rank", "name", "score"]
    header += [heading(f"round {n}", n) for n in scoreboard.round_numbers] + ["note"]
    # Only a contest that has them gets these, and after the columns that every contest has.
    header += ["points played", "head start each turn"] * scoreboard.has_head_starts
    header += [heading(f"play-off {n}", r) for n, r in enumerate(scoreboard.play_off_rounds, 1)]
    of_a_party = _party_columns(scoreboard.party) if scoreboard.party else {}
    header += of_a_party
    rows = [
        (
            row.rank,
            row.entrant.name,
            row.score,
            *(turn and turn.score for turn in row.turns),
            "withdrawn" if row.entrant.withdrawn else "",
            *[row.played, row.entrant.head_start] * scoreboard.has_head_starts,
            *(turn and turn.score for turn in row.play_offs),
            *(column.get(row.entrant) for column in of_a_party.values()),
        )
        for row in scoreboard.standings
    ]
    return [header, *rows]


def table_row(row: TableRow[Person]) -> dict[str, Any]:
    return dict(zip(_TABLE_COLUMNS, (row.rank, str(row.person), row.points, row.wins), strict=True))


def team_row(row: TeamRow[Team]) -> dict[str, Any]:
    return {"rank": row.rank, "name": row.team.name, "points": row.points}


def night_json(results: NightResults) -> dict[str, Any]:
    return {
        "ended": results.night.has_ended,
        "table": [*map(table_row, results.table)],
        "teams": [*map(team_row, results.teams)],
    }


def night_csv(results: NightResults) -> list[Iterable[object]]:
    """The night's table as CSV rows. With teams, each adds the one that they last played for."""
    teams: dict[Team | None, tuple[object, ...]] = {
        row.team: (row.team.name, row.rank, round(row.points, 2)) for row in results.teams
    }
    header = _TABLE_COLUMNS + ("team", "team rank", "team points") * bool(teams)
    none = (None,) * (len(header) - len(_TABLE_COLUMNS))
    rows = (
        (*table_row(row).values(), *teams.get(results.played_for.get(row.person), none))
        for row in results.table
    )
    return [header, *rows]
