"""How a club's seasons stand. Every page, screen and file takes its tables from here."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from contests.models import Club, Member, Night, Placing, Season
from contests.people.directory import MemberDirectory
from contests.results.night import NightResults
from contests.rules.ranking import places
from contests.rules.season import NightsPlaces, SeasonRow, season_table


class PastNight(NamedTuple):
    number: int
    """Its position among the club's ended nights, from 1."""
    pk: int
    began_at: datetime
    season_id: int
    places: dict[Member, int]
    """Each member's place in the night, including guests."""
    guests: set[Member]

    @property
    def winners(self) -> list[Member]:
        return [member for member, place in self.places.items() if place == 1]


class History:
    """A snapshot of a club's ended nights and its seasons, read in four queries."""

    def __init__(self, club: Club) -> None:
        self.club = club
        ended = club.nights.exclude(night__in=Night.objects.open()).exclude(night__contests=None)
        rows = list(
            ended.order_by("night__created_at", "pk").values_list(
                "pk", "night__created_at", "season"
            )
        )
        placings = Placing.objects.filter(night__club=club).order_by("rank", "person")
        placed = list(placings.values_list("night", "person__member", "rank", "person__was_guest"))
        # Read last, so that they include every member and season that the rows above name.
        self.directory = MemberDirectory(club)
        self.seasons = list(club.seasons.all())
        closed = {season.pk for season in self.seasons if season.closed_at}
        self.nights = [PastNight(n, *row, {}, set()) for n, row in enumerate(rows, start=1)]
        by_id = {night.pk: night for night in self.nights}
        for night_id, member_id, rank, was_guest in placed:
            if (night := by_id.get(night_id)) and (member := self.directory.get(member_id)):
                night.places.setdefault(member, rank)
                if was_guest if night.season_id in closed else member.is_guest:
                    night.guests.add(member)
        self._tables: dict[Season, list[SeasonRow[Member]]] = {}

    @property
    def current(self) -> Season:
        return self.seasons[-1]

    def night(self, number: int) -> PastNight:
        return self.nights[number - 1]

    def season_of(self, night: PastNight) -> Season:
        return next(season for season in self.seasons if season.pk == night.season_id)

    def nights_of(self, season: Season) -> list[PastNight]:
        return self._by_season[season.pk]

    def table(self, season: Season) -> list[SeasonRow[Member]]:
        if season not in self._tables:
            self._tables[season] = self.table_from(season, self.nights_of(season))
        return self._tables[season]

    def table_from(self, season: Season, nights: Iterable[PastNight]) -> list[SeasonRow[Member]]:
        paid = {night.number: NightsPlaces(night.places, night.guests) for night in nights}
        return season_table(paid, season.nights_that_count, by_size=season.pays_by_size)

    def champions(self, season: Season) -> list[Member]:
        return [row.player for row in self.table(season) if row.rank == 1]

    @property
    def last_winners(self) -> list[Member]:
        return next((night.winners for night in reversed(self.nights) if night.places), [])

    @cached_property
    def _by_season(self) -> dict[int, list[PastNight]]:
        nights = defaultdict(list)
        for night in self.nights:
            nights[night.season_id].append(night)
        return nights


def as_the_club_knows_them(results: NightResults, directory: MemberDirectory) -> NightResults:
    """Gives a night's people their current club names and badges. Do not save them afterwards.

    Someone who never got a place is hidden: they are not a member, so could not be removed.
    """
    entered = [entrant.person for each in results.everything for entrant in each.entrants]
    for person in entered:
        if member := directory.get(person.member_id):
            person.name, person.badge = member.name, member.badge
    for scoreboard in results.everything if results.night.has_ended else []:
        rows = scoreboard.standings
        rows[:] = [row for row in rows if row.entrant.person.member_id]
        for played in scoreboard.party.rounds if scoreboard.party else []:
            played.results = [each for each in played.results if each.entrant.person.member_id]
        # A place in an unfinished contest is worth nothing, so those who are left close up.
        ranks = places({row.entrant: row.rank for row in rows if row.rank})
        for row in [] if scoreboard.result else rows:
            row.rank = ranks.get(row.entrant)
    return results
