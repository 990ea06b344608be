"""The rules of Block Fall and Block Drop: pure, deterministic, standard library only.

The names exported here are the supported API. The submodules are not.
"""

from engine.game import Game
from engine.replay import Replay, ReplayError
from engine.rules import Rules, RulesError, rules_for

__all__ = ["Game", "Replay", "ReplayError", "Rules", "RulesError", "rules_for"]
