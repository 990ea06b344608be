"""Actions on a night's teams."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from contests.hosting import forms
from contests.hosting.actions import At, Report, action, said
from contests.models import Night
from contests.nights import entrant_teams
from contests.people import roster, teams
from games import names


@action("team", forms.TeamForm, At.PUBLIC)
def set_team(night: Night, name: str, team: str) -> Report:
    if not (person := roster.find(night, name)):
        raise ValidationError(_("Nobody is called “%(name).40s” tonight.") % {"name": name})
    entrant_teams.require_free_to_change(night, person)
    teams.put(person, teams.get_or_create(night, team) if names.trim(team) else None)
    if not person.team:
        return said(gettext_noop("%(name)s is in no team now."), name=person)
    night.in_teams = True
    done = gettext_noop("%(name)s is in the team %(team)s now.")
    return said(done, name=person, team=person.team.name)


@action("switch_teams", forms.SwitchForm, At.SEATS)
def switch_teams(night: Night, on: bool) -> Report:
    entrant_teams.require_free_to_change(night)
    teams.switch(night, on=on)
    return said("Switched teams on." if on else "Switched teams off.")


@action("deal_teams", forms.DealForm, At.SEATS)
def deal_teams(night: Night, count: int) -> Report:
    entrant_teams.require_free_to_change(night)
    teams.deal(night, count)
    return said("Dealt everyone into %(count)s teams.", count=count)


@action("rename_team", forms.TeamNameForm, At.SEATS)
def rename_team(night: Night, team: int, new_name: str) -> Report:
    if not (found := night.teams.filter(pk=team).first()):
        raise ValidationError(_("That team is no longer there."))
    old_name = found.name
    teams.rename(found, new_name)
    return said("Renamed the team %(old)s to %(new)s.", old=old_name, new=found.name)
