"""Making backups, unasked too, and putting them back."""
