from contests.models.contests import Contest, HostAction
from contests.models.heats import HeatPlace, Heats
from contests.models.nights import Joining, Night
from contests.models.people import Person, SeatRequest
from contests.models.regulars import LastSetUp, Regular
from contests.models.turns import WARM_UP_ROUND, Entrant, Turn

__all__ = [
    "WARM_UP_ROUND",
    "Contest",
    "Entrant",
    "HeatPlace",
    "Heats",
    "HostAction",
    "Joining",
    "LastSetUp",
    "Night",
    "Person",
    "Regular",
    "SeatRequest",
    "Turn",
]
