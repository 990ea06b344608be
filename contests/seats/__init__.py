"""Guests' phones: asking for a seat, and what a phone is shown."""
