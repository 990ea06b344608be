"""A night as of one version, worked out once for all the pages and sockets that show it."""

from uuid import UUID

from django.utils.functional import cached_property

from contests.models import Night, Person, SeatRequest, Team
from contests.people import roster
from contests.results.heats import HeatResults
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard

_MOST_KEPT = 64
_latest: dict[str, "NightState"] = {}


class NightState:
    """A cache of what pages read about one version of a night.

    Each part is read when it is first asked for, so it is never older than the version.
    """

    def __init__(self, night: Night) -> None:
        self.night = night
        self.version = night.full_version
        self._scoreboards: dict[UUID, Scoreboard | None] = {}

    @classmethod
    def shared(cls, night: Night) -> "NightState":
        """This server's shared state for the night's version. Change nothing in it."""
        state = _latest.get(night.code)
        if not state or state.version != night.full_version:
            state = _latest[night.code] = cls(night)
            for code in list(_latest)[:-_MOST_KEPT]:
                _latest.pop(code, None)
        return state

    @staticmethod
    def night_as_of(code: str, version: str | None) -> Night | None:
        """The night, without a query, if this server has that version cached."""
        state = _latest.get(code)
        is_current = state and state.version == version == state.night.full_version
        return state.night if state and is_current else None

    def scoreboard_of(self, contest_id: UUID) -> Scoreboard | None:
        if contest_id not in self._scoreboards:
            contest = self.night.contests.select_related("heats").filter(pk=contest_id).first()
            self._scoreboards[contest_id] = Scoreboard.of(contest) if contest else None
        return self._scoreboards[contest_id]

    @property
    def scoreboard(self) -> Scoreboard | None:
        """The scoreboard of the contest that the room follows."""
        return self.scoreboard_of(self.night.focus_id) if self.night.focus_id else None

    @cached_property
    def results(self) -> NightResults:
        """The whole night's results. This reads every contest, so avoid it during play."""
        return NightResults.of(self.night)

    @cached_property
    def heats(self) -> HeatResults | None:
        """The results of the heats that the room's current contest is part of, if any."""
        return HeatResults.of(self.scoreboard.contest) if self.scoreboard else None

    @cached_property
    def seated(self) -> dict[str, Person]:
        """The people who have a seat, by device."""
        return {
            person.seat: person
            for person in self.night.people.exclude(seat="").select_related("team")
        }

    @cached_property
    def lined_up(self) -> list[Person]:
        return roster.lined_up(self.night)

    @cached_property
    def requests(self) -> dict[str, SeatRequest]:
        """The seat requests, by device."""
        return {request.device: request for request in self.night.seat_requests.all()}

    @cached_property
    def people(self) -> list[Person]:
        """The people who are taking part."""
        return list(roster.taking_part(self.night))

    @cached_property
    def teams(self) -> list[Team]:
        return list(self.night.teams.all()) if self.night.in_teams else []

    @property
    def badges(self) -> list[int]:
        return [person.badge for person in self.people]

    @property
    def guest_list(self) -> list[tuple[str, int]]:
        """The name and badge of each person who is taking part without a seat."""
        return [(person.name, person.badge) for person in self.people if not person.seat]
