"""Making backups, automatically or on request, and restoring them."""
