from contests.models.contests import Contest, Heats, HostAction
from contests.models.nights import Night
from contests.models.regulars import LastSetUp, Regular
from contests.models.turns import Entrant, Turn

__all__ = ["Contest", "Entrant", "Heats", "HostAction", "LastSetUp", "Night", "Regular", "Turn"]
