"""Turns in play: which turn a socket gets, and how it stands against the others."""
