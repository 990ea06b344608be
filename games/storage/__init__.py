"""Reads and writes sessions in the database and Redis. games.live.owned_session decides when."""
