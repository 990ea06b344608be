"""What set-up offers to someone who owns a club. Nobody else sees any of it."""

from typing import Any

from django.db.models import F, Max
from django.http import HttpRequest

from contests.access import owned_clubs
from contests.clubs import next_night
from contests.models import Club, Member, Night, Person
from contests.people.directory import MemberDirectory
from contests.setup.plans import Plan


class ClubChoice:
    def __init__(self, request: HttpRequest, tonight: Night | None) -> None:
        last_first = F("last").desc(nulls_last=True)
        owned = owned_clubs(request).annotate(last=Max("nights__night__created_at"))
        self.own: list[Club] = list(owned.order_by(last_first, "-created_at"))
        self._tonights = Club.objects.of_night(tonight)
        # Until its first contest the choice can be changed.
        self.tonights = self._tonights if tonight and tonight.contests.exists() else None
        self.usual = self._usual(request, tonight)
        self.elsewhere = (
            None if self._tonights or not self.usual else next_night.under_way(self.usual)
        )

    @property
    def regulars(self) -> list[tuple[Club, list[Member]]]:
        offered = (club for club in self.own if self.tonights in {None, club})
        return [(club, next_night.regulars_of(club)) for club in offered]

    def last_set_up(self) -> dict[str, Any]:
        """The set-up form's values from the usual club's last contest, on whichever device."""
        if not (self.usual and (contest := next_night.last_contest(self.usual))):
            return {}
        directory = MemberDirectory(self.usual)
        people = Person.objects.filter(night=contest.night_id, placing__isnull=False)
        names = (member.name for each in people if (member := directory.get(each.member_id)))
        return Plan.like(contest, list(filter(None, dict.fromkeys(names)))).form_values

    def played_in_teams(self) -> bool:
        last = self.usual and next_night.last_contest(self.usual)
        return bool(last and last.night.in_teams)

    def _usual(self, request: HttpRequest, tonight: Night | None) -> Club | None:
        if self._tonights:
            return self._tonights if self._tonights in self.own else None
        asked_for = [club for club in self.own if str(club.pk) == request.GET.get("club")]
        # A night that was begun without a club is not given to one unasked.
        return next(iter(asked_for or ([] if tonight else self.own)), None)
