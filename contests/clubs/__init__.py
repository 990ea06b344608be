"""Clubs: their members, nights, seasons and records."""
