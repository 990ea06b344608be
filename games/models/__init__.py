from games.models.bests import PersonalBest
from games.models.flags import Concern, Flag
from games.models.history import LogSegment, TimelineEntry
from games.models.players import Player
from games.models.rules import RulesFields
from games.models.sessions import GameSession
from games.models.users import User

__all__ = [
    "Concern",
    "Flag",
    "GameSession",
    "LogSegment",
    "PersonalBest",
    "Player",
    "RulesFields",
    "TimelineEntry",
    "User",
]
