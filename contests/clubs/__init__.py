"""What a club keeps of its nights, and what that adds up to."""
