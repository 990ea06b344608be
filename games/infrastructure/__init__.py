"""Time, retries, and the line to Redis and the other servers. It knows nothing of games."""
