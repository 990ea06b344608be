"""The process that `serve` runs."""
