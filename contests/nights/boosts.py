"""Stores a party's boosts on its turns, where they stay once their round has begun."""

from contests.models import Night, Turn
from contests.results.scoreboard import Scoreboard
from contests.rules import party


def follow(night: Night) -> None:
    for scoreboard in Scoreboard.of_all([*night.contests.with_turns_left().filter(party=True)]):
        _follow(scoreboard)


def _follow(scoreboard: Scoreboard) -> None:
    """Stores the boosts for a party's begun rounds and its next one.

    A retake keeps the boost of the attempt before it, and a late player gets one that fits in.
    """
    if not (results := scoreboard.party):
        return
    waiting, changed = scoreboard.schedule.waiting, []
    for number in {turn.round for turn in waiting[:1]} | results.begun:
        turns = [turn for turn in scoreboard.all_turns if turn.round == number]
        has_begun = number in results.begun
        fixed = {t.entrant: t.boost for t in turns if has_begun and t.boost is not None}
        earlier = [each.figures for each in results.rounds if each.number < number]
        boosts = party.boosts(scoreboard.active, earlier, fixed) | fixed
        for turn in turns:
            if turn.boost != (due := boosts.get(turn.entrant)):
                turn.boost = due
                changed.append(turn)
    Turn.objects.bulk_update(changed, ["boost"])
