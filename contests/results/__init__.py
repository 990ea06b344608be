"""Standings, statuses and awards, derived from the recorded turns. None of it is stored."""
