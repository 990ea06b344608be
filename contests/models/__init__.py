from contests.models.clubs import AccountLink, Club, ClubNight, Member, RemovedNight, Season
from contests.models.contests import WARM_UP_ROUND, Contest
from contests.models.heats import HeatPlace, Heats
from contests.models.host_actions import HostAction
from contests.models.nights import Joining, Night, NightStatus
from contests.models.people import Person, SeatRequest
from contests.models.regulars import LastSetUp, Regular
from contests.models.result_copies import Placing, Score
from contests.models.teams import Team
from contests.models.turns import Entrant, Turn

__all__ = [
    "WARM_UP_ROUND",
    "AccountLink",
    "Club",
    "ClubNight",
    "Contest",
    "Entrant",
    "HeatPlace",
    "Heats",
    "HostAction",
    "Joining",
    "LastSetUp",
    "Member",
    "Night",
    "NightStatus",
    "Person",
    "Placing",
    "Regular",
    "RemovedNight",
    "Score",
    "Season",
    "SeatRequest",
    "Team",
    "Turn",
]
