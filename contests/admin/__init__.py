from contests.admin import clubs, contests, nights, sessions

__all__ = ["clubs", "contests", "nights", "sessions"]
