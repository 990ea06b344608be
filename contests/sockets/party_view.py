"""The extra data that a screen gets for a party."""

from typing import Any

from django.urls import reverse

from contests.models import Entrant, Turn
from contests.results import party_words
from contests.results.party import PartyResults
from contests.results.scoreboard import Scoreboard
from contests.rules.ranking import ranking
from games.challenges import CARDS


def for_screen(scoreboard: Scoreboard) -> dict[str, Any] | None:
    if not (party := scoreboard.party):
        return None
    if not (on_show := scoreboard.schedule.on_show):
        wins = {who.pk: party_words.wins_in_words(party, who) for who in scoreboard.entrants}
        return {"round": None, "notes": wins, "opening": None}
    turn = on_show[0]
    turns = [each for each in scoreboard.turns if each.round == turn.round]
    card, challenge = CARDS[turn.terms.challenge], turn.terms.challenge
    has_begun = any(each.played for each in scoreboard.all_turns if each.round == turn.round)
    return {
        "round": {
            "number": turn.round,
            "challenge": challenge,
            "title": str(card.title),
            "goal": str(card.goal),
            "music": card.music,
            "demo": reverse("demo", args=[scoreboard.contest.entry, challenge]),
            "is_double": turn.terms.multiple > 1,
            "bar": party.bar._asdict() if turn.is_unranked else None,
        },
        "notes": _boosts(turns),
        "opening": None if has_begun else _opening(scoreboard, party, turn.round),
    }


def _boosts(turns: list[Turn]) -> dict[int, str]:
    return {turn.entrant_id: party_words.boost_in_words(turn.boost) for turn in turns}


def _opening(scoreboard: Scoreboard, party: PartyResults, number: int) -> dict[str, Any]:
    """How the last round came out, and the table as it was before its points came in."""
    last = party.before(number)
    gains = last.points if last else {}
    totals: dict[Entrant, int | None] = {
        who: (total or 0) - gains.get(who, 0) or None for who, total in party.totals.items()
    }
    boosts = _boosts([turn for turn in scoreboard.turns if turn.round == number - 1])
    return {
        "recap": party_words.recap(party, last) if last else "",
        "before": [
            {
                "entrant": who.pk,
                "rank": rank,
                "points": totals[who],
                "gain": gains.get(who, 0),
                "note": boosts.get(who.pk, ""),
            }
            for rank, who in ranking(totals)
        ],
    }
