from games.admin import flags, players, sessions, users

__all__ = ["flags", "players", "sessions", "users"]
