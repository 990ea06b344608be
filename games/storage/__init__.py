"""Reads and writes sessions in the database and Redis. games.live.keeper decides when."""
