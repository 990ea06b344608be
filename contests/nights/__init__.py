"""How a night begins, is followed, ends and is cleared away."""
