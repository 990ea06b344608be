"""Sessions on a running server: who owns each one, and when it is saved."""
