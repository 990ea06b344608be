"""Database upkeep: its files, its connection options, its release, and explanations of errors."""
