"""The arithmetic of contests and nights, as pure functions."""
