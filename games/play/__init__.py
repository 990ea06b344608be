"""A session while it is played. No database, Redis or socket, and time is passed in."""
