"""Corrects a person's name all night, and makes one of two who are the same."""

from collections import Counter
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from contests.bounds import FEWEST_PLAYERS
from contests.clubs import matching
from contests.hosting.checks import Report
from contests.hosting.flagging import flag_merged
from contests.models import Entrant, Night, Person
from contests.people import names, regulars, roster
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.seats import joining


class SamePersonError(ValidationError):
    """The new name is somebody else's, and the host has yet to say that the two are one."""

    def __init__(self, name: str, new_name: str) -> None:
        super().__init__(_("Somebody else is called %(name)s tonight.") % {"name": new_name})
        self.name, self.new_name = name, new_name


def rename(night: Night, name: str, new_name: str, merge: bool = False) -> Report:
    new_name = names.clean_name(new_name)
    if not (person := roster.find(night, name)):
        raise ValidationError(_("Nobody is called “%(name).40s” tonight.") % {"name": name})
    if new_name == person.name:
        raise ValidationError(_("No name was changed."))
    both = {"old": person.name, "new": new_name}
    other, removed = roster.find(night, new_name), night.seat_requests.filter(key=person.key)
    was_matched_to = person.member_id
    if merging := other is not None and other != person:
        results = NightResults.of(night)
        _require_never_met(results, person, other)
        if not merge:
            raise SamePersonError(person.name, new_name)
        _merge(results, person, into=other)
        person = other
    elif other is None and (badge := roster.usual_badge(night, new_name)) is not None:
        # A regular whose name was mistyped was taken for a newcomer.
        person.badge = badge
    person.name, person.key = new_name, names.stored_key(new_name)
    person.save()
    is_new_to_club = was_matched_to and matching.follow_rename(
        night, person, was_matched_to, both["old"]
    )
    removed.filter(removed=True).update(name=person.name, key=person.key)
    # Afterwards, since whoever starts a contest locks the last set-up before the night.
    transaction.on_commit(partial(regulars.correct, both["old"], person))
    if merging:
        return lambda: _("%(old)s and %(new)s are one person now.") % both
    if is_new_to_club:
        return lambda: _("Renamed %(old)s to %(new)s, whom the club takes for someone new.") % both
    return lambda: _("Renamed %(old)s to %(new)s.") % both


def _has_a_part(scoreboard: Scoreboard, entrant: Entrant) -> bool:
    """Whether the contest cannot do without them."""
    turns = (turn for turn in scoreboard.all_turns if turn.entrant == entrant and not turn.warm_up)
    plays = any(turn.played or turn in scoreboard.queue.to_play for turn in turns)
    return plays or len(scoreboard.entrants) <= FEWEST_PLAYERS


def _require_never_met(results: NightResults, one: Person, other: Person) -> None:
    parts: set[tuple[object, Person]] = set()
    for scoreboard in results.everything:
        for entrant in scoreboard.entrants:
            if entrant.person in {one, other} and _has_a_part(scoreboard, entrant):
                parts.add((scoreboard.contest, entrant.person))
                # Heats are one contest, as for the table. A finalist is in it by their own heat.
                if scoreboard.contest.heats and not entrant.qualified:
                    parts.add((scoreboard.contest.heats, entrant.person))
    for heats in results.heats.values():
        waiting = (stage.people for stage in heats.not_started if not stage.is_final)
        parts |= {(heats.heats, person) for people in waiting for person in people}
    if 2 in Counter(contest for contest, person in parts if person in {one, other}).values():
        cause = _("%(one)s and %(other)s are in the same contest, so they cannot be one person.")
        raise ValidationError(cause % {"one": one, "other": other})


def _merge(results: NightResults, person: Person, into: Person) -> None:
    for scoreboard in results.everything:
        pair = [entrant for entrant in scoreboard.entrants if entrant.person in {person, into}]
        if len(pair) == 2:
            # One of them was listed by mistake, and never played.
            min(pair, key=partial(_has_a_part, scoreboard)).delete()
        flag_merged(scoreboard, person, into)
    person.entrants.update(person=into)
    for place in person.heat_places.filter(heats__places__person=into):
        # Of two places in the same heats, one that is still to be played stays.
        started = place.heats.contests.kept().filter(heat=place.heat).exists()
        place.heats.places.filter(person=person if started else into).delete()
    person.heat_places.update(person=into)
    into.learn_from(person)
    if into.seat and person.seat:
        joining.remove(person)
    into.seat = into.seat or person.seat
    person.delete()
