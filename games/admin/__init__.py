from games.admin import players, sessions, users

__all__ = ["players", "sessions", "users"]
