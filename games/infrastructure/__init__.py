"""Clocks, retries, and the connections to Redis and other servers. It knows nothing of games."""
