from contests.models.clubs import Club, ClubNight, Member, RemovedNight, Season, Tie
from contests.models.contests import Contest, HostAction
from contests.models.filed import Placing, Score
from contests.models.heats import HeatPlace, Heats
from contests.models.nights import Joining, Night
from contests.models.people import Person, SeatRequest
from contests.models.regulars import LastSetUp, Regular
from contests.models.turns import WARM_UP_ROUND, Entrant, Turn

__all__ = [
    "WARM_UP_ROUND",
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
    "Person",
    "Placing",
    "Regular",
    "RemovedNight",
    "Score",
    "Season",
    "SeatRequest",
    "Tie",
    "Turn",
]
