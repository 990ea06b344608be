"""Reads finished contests' recorded turns, and gives each player their award and final well."""

from collections.abc import Mapping, Sequence

from contests.models import Entrant, Person
from contests.results.awards import Record, awards
from contests.results.night import NightResults
from contests.results.party import PlayedRound
from contests.results.scoreboard import FinalWell, Scoreboard
from games.models import GameSession
from games.review.figures import Figures, figures_of_all


def give_awards(results: NightResults, shown: Sequence[Scoreboard]) -> None:
    """Adds awards and final wells to the `shown` scoreboards only, since it replays their logs."""
    _show_best_wells([each for board in shown if board.party for each in board.party.rounds])
    # A party's rounds have winners of their own, and figures that cannot be added up.
    finished = [each for each in shown if each.finished and not each.party]
    figures = figures_of_all(
        [session for each in finished for who in each.entrants for session in _sessions(each, who)]
    )
    for scoreboard in finished:
        records = _records(results, scoreboard, figures)
        for entrant, award in awards(records).items():
            standing, record = scoreboard.standing_of(entrant), records[entrant]
            standing.earned = award, record
            standing.final_well = FinalWell(record.turns[-1].well, scoreboard.contest.entry.look)


def final_wells(results: NightResults) -> dict[Person, FinalWell]:
    """Each person's final well from their last finished contest.

    It replays one log for each person, and reads them in one query.
    """
    last = {
        entrant.person: (sessions[-1], scoreboard.contest.entry.look)
        for scoreboard in results.counted
        for entrant in scoreboard.entrants
        if (sessions := _sessions(scoreboard, entrant))
    }
    figures = figures_of_all([session for session, _ in last.values()])
    return {
        person: FinalWell(figures[session].well, look)
        for person, (session, look) in last.items()
        if session in figures
    }


def _show_best_wells(rounds: Sequence[PlayedRound]) -> None:
    bests = ((played, best) for played in rounds for best in played.results[:1])
    sessions = [
        (played, best.turn.session)
        for played, best in bests
        if best.figure is not None and best.turn and best.turn.session
    ]
    figures = figures_of_all([session for _, session in sessions])
    for played, session in sessions:
        played.final_well = figures[session].well if session in figures else ()


def _sessions(scoreboard: Scoreboard, entrant: Entrant) -> list[GameSession]:
    return [turn.session for turn in scoreboard.counted_turns(entrant) if turn.session]


def _records(
    results: NightResults, scoreboard: Scoreboard, figures: Mapping[GameSession, Figures]
) -> dict[Entrant, Record]:
    """Each entrant's figures for the awards, in playing order.

    In the order of the standings, a play-off would swap their awards.
    """
    earlier = [
        each
        for each in results.like(scoreboard.contest)
        if each.contest.created_at < scoreboard.contest.created_at
    ]
    records = {}
    for entrant in scoreboard.entrants:
        sessions = _sessions(scoreboard, entrant)
        # A damaged recording has no figures, so its player gets no award.
        if sessions and all(session in figures for session in sessions):
            records[entrant] = Record(
                [figures[session] for session in sessions],
                played=sum(session.score for session in sessions),
                played_before=_played_last_time(earlier, entrant, len(sessions)),
                contests_before=_contests_before(results, scoreboard, entrant.person),
            )
    return records


def _contests_before(results: NightResults, scoreboard: Scoreboard, person: Person) -> int:
    """Counts the earlier contests in which they had an award, under any name since merged."""
    shown_as = person.same_as_id or person.pk
    return sum(
        (entrant.person.same_as_id or entrant.person_id) == shown_as
        for each in results.counted
        if each.contest.created_at < scoreboard.contest.created_at
        for entrant in each.entrants
        if _sessions(each, entrant)
    )


def _played_last_time(earlier: Sequence[Scoreboard], entrant: Entrant, turns: int) -> int | None:
    for scoreboard in reversed(earlier):
        for other in scoreboard.entrants:
            if other.person_id == entrant.person_id and len(_sessions(scoreboard, other)) == turns:
                return scoreboard.standing_of(other).played
    return None
