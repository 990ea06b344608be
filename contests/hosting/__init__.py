"""What a host can do. Importing this declares every action."""

from contests.hosting import endings, nights, players, renaming, seats, teams, turns, waiting

__all__ = ["endings", "nights", "players", "renaming", "seats", "teams", "turns", "waiting"]
