"""How a night begins, ends and is cleared away."""
