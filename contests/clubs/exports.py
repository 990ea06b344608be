"""A club's tables and results as JSON and CSV."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from datetime import tzinfo
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Prefetch, prefetch_related_objects
from django.utils.timezone import localdate, localtime

from contests.clubs.history import History, PastNight, as_the_club_knows_them
from contests.models import Member, Night, Season, Turn
from contests.results import exports
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.rules.season import SeasonRow
from games.models.rules import rule_fields
from games.play.damage import DamagedError

_TABLE_COLUMNS = ("rank", "name", "points", "nights", "wins")
RESULT_COLUMNS = (
    *("season", "night", "date", "contest", "game", "speed", "steady"),
    *("minutes a turn", "pieces a turn", "rank", "name", "score", "points played", "head starts"),
    *("rank in the night", "points in the night", "points for the season", "night counts"),
    *("party", "team"),
)
_NIGHTS_AT_ONCE = 10


def table_json(history: History, season: Season) -> list[dict[str, Any]]:
    return [dict(zip(_TABLE_COLUMNS, _cells(row), strict=True)) for row in history.table(season)]


def tables_csv(history: History) -> list[Iterable[object]]:
    seasons = reversed(history.seasons)
    rows = ((season.name, *_cells(row)) for season in seasons for row in history.table(season))
    return [("season", *_TABLE_COLUMNS), *rows]


def results_csv(history: History, zone: tzinfo | None) -> Generator[Iterable[object]]:
    """A row for each player in each finished contest."""
    paid = {
        (result.night, row.player): (result.points, "yes" if result.counts else "no")
        for season in history.seasons
        for row in history.table(season)
        for result in row.results
    }
    for night, results in _read(history):
        when = (history.season_of(night).name, night.number, localdate(night.began_at, zone))
        for number, scoreboard in enumerate(results.not_discarded, start=1):
            contest = scoreboard.contest
            terms = (
                *rule_fields(contest.rules).values(),
                contest.turn_minutes,
                contest.turn_pieces,
            )
            for row in scoreboard.standings if scoreboard.finished else []:
                person = row.entrant.person
                member, in_table = history.directory.get(person.member_id), results.row_of(person)
                yield (
                    *(*when, number, *terms),
                    *(row.rank, str(person), row.score, row.played, row.head_starts),
                    *((in_table.rank, in_table.points) if in_table else ("", "")),
                    *(paid.get((night.number, member), ("", "")) if member else ("", "")),
                    *(contest.party, row.entrant.team and row.entrant.team.name),
                )


def everything_json(history: History, zone: tzinfo | None) -> Generator[str]:
    """Yields the club as one JSON document, a night at a time, with ended nights and replays."""
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    members = [_member_json(member) for member in history.directory.present]
    seasons = [
        {
            "name": each.name,
            "first_day": localdate(each.begun_at, zone),
            "closed": bool(each.closed_at),
            "nights_that_count": each.nights_that_count,
            "table": table_json(history, each),
        }
        for each in history.seasons
    ]
    yield encode({"name": history.club.name, "members": members, "seasons": seasons})[:-1]
    yield ', "nights": ['
    for night, results in _read(history):
        when = {
            "began_at": localtime(night.began_at, zone),
            "season": history.season_of(night).name,
        }
        contests = [_contest_json(each) for each in results.counted]
        whole = when | {part: exports.night_json(results)[part] for part in ("table", "teams")}
        whole["contests"] = contests
        yield ", " * (night.number > 1) + encode(whole)
    yield "]}"


def _cells(row: SeasonRow[Member]) -> tuple[object, ...]:
    return row.rank, str(row.player), row.points, len(row.results), row.wins


def _read(history: History) -> Iterator[tuple[PastNight, NightResults]]:
    for start in range(0, len(history.nights), _NIGHTS_AT_ONCE):
        some = {night.pk: night for night in history.nights[start : start + _NIGHTS_AT_ONCE]}
        nights = Night.objects.filter(pk__in=some).order_by("created_at", "pk")
        for results in NightResults.of_all(list(nights)):
            yield some[results.night.pk], as_the_club_knows_them(results, history.directory)


def _member_json(member: Member) -> dict[str, Any]:
    profile = {"controls": member.preferences, "language": member.language}
    return {"name": member.name, "guest": member.is_guest, **profile}


def _contest_json(scoreboard: Scoreboard) -> dict[str, Any]:
    contest = scoreboard.contest
    turns = [turn for turn in scoreboard.turns if scoreboard.counts(turn)]
    segments = Prefetch("log_segments", to_attr="fetched_segments")
    prefetch_related_objects([turn.session for turn in turns if turn.session], segments)
    standings = exports.standings_json(scoreboard)
    return {
        **rule_fields(contest.rules),
        "turn_minutes": contest.turn_minutes,
        "turn_pieces": contest.turn_pieces,
        "party": contest.party,
        **{part: standings[part] for part in ("standings", "rounds") if part in standings},
        "turns": [_turn_json(turn) for turn in turns],
    }


def _turn_json(turn: Turn) -> dict[str, Any]:
    facts = {"name": turn.entrant.name, "round": turn.round, "score": turn.score, "replay": None}
    if turn.session and not turn.seed_is_still_to_play:
        with suppress(DamagedError):
            return facts | {"replay": turn.session.replay().to_dict()}
    return facts
