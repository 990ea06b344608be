from games.models.bests import PersonalBest
from games.models.days import DailyRound
from games.models.flags import Concern, Flag
from games.models.history import LogSegment, TimelineEntry
from games.models.players import Player
from games.models.rules import RulesFields
from games.models.sessions import GameSession
from games.models.shares import Share
from games.models.users import User

__all__ = [
    "Concern",
    "DailyRound",
    "Flag",
    "GameSession",
    "LogSegment",
    "PersonalBest",
    "Player",
    "RulesFields",
    "Share",
    "TimelineEntry",
    "User",
]
