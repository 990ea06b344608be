"""How a night begins, changes, is read, ends and is cleared away."""
