"""Renames a person for the whole night, or merges two people who are the same."""

from functools import partial

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from contests.clubs import matching
from contests.hosting.actions import At, Report, action, said
from contests.hosting.flagging import flag_merged
from contests.hosting.forms import RenameForm
from contests.models import Club, HostAction, Night, Person
from contests.people import colours, controls, regulars, roster
from contests.people.directory import MemberDirectory
from contests.results.night import NightResults, has_a_part
from contests.seats import joining
from games import names


class SamePersonError(ValidationError):
    """The new name is somebody else's, and the host has yet to say that the two are one."""

    def __init__(self, name: str, new_name: str) -> None:
        super().__init__(_("Somebody else is called %(name)s tonight.") % {"name": new_name})
        self.name, self.new_name = name, new_name


@action("rename", RenameForm, At.PUBLIC)
def rename(night: Night, name: str, new_name: str, merge: bool = False) -> Report:
    new_name = names.clean_name(new_name)
    if not (person := roster.find(night, name)):
        raise ValidationError(_("Nobody is called “%(name).40s” tonight.") % {"name": name})
    if new_name == person.name:
        return said(gettext_noop("No name was changed."))
    old_name, was_matched_to = person.name, person.member_id
    other, removed = roster.find(night, new_name), night.seat_requests.filter(key=person.key)
    done = gettext_noop("Renamed %(old)s to %(new)s.")
    if other and other != person:
        matching.require_never_met([person, other])
        if not merge:
            raise SamePersonError(old_name, new_name)
        _merge(NightResults.of(night), person, into=other)
        person, done = other, gettext_noop("%(old)s and %(new)s are one person now.")
    elif not (other or person.picked_colour):
        # A regular whose name was mistyped was taken for a newcomer.
        badge = roster.usual_badge(night, new_name)
        person.badge = person.badge if badge is None else badge
    person.name, person.key = new_name, names.stored_key(new_name)
    person.save()
    if was_matched_to and matching.follow_rename(night, person, was_matched_to, old_name):
        done = gettext_noop("Renamed %(old)s to %(new)s, whom the club takes for someone new.")
    directory = MemberDirectory(Club.objects.of_night(night))
    person.member = person.member or directory.match_for(person.key, night.people.all())
    controls.inherit(person, directory)
    person.save()
    if person.picked_colour:
        colours.wear(person, person.badge, directory)
    removed.filter(removed=True).update(name=person.name, key=person.key)
    regulars.correct(old_name, person)
    return said(done, old=old_name, new=new_name, person=person)


def _merge(results: NightResults, person: Person, into: Person) -> None:
    for scoreboard in results.everything:
        pair = [entrant for entrant in scoreboard.entrants if entrant.person in {person, into}]
        if len(pair) == 2:
            # One of them was listed by mistake, and never played.
            min(pair, key=partial(has_a_part, scoreboard)).delete()
        flag_merged(scoreboard, person)
    person.entrants.update(person=into)
    for place in person.heat_places.filter(heats__places__person=into):
        # Of two places in the same heats, one that is still to be played stays.
        started = place.heats.contests.not_discarded().filter(heat=place.heat).exists()
        place.heats.places.filter(person=person if started else into).delete()
    person.heat_places.update(person=into)
    into.learn_from(person)
    into.team_id = into.team_id or person.team_id
    if person.picked_colour and not into.picked_colour:
        into.badge, into.picked_colour = person.badge, True
    for record in HostAction.objects.filter(contest__night=results.night):
        for ids in (each for each in record.details.values() if isinstance(each, list)):
            ids[:] = [into.pk if pk == person.pk else pk for pk in ids]
        record.save(update_fields=["details"])
    if into.seat and person.seat:
        joining.remove(person)
    into.seat, into.sits_out = into.seat or person.seat, into.sits_out and person.sits_out
    person.delete()
