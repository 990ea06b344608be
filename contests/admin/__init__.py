from contests.admin import contests, nights, sessions

__all__ = ["contests", "nights", "sessions"]
