"""The turn that is being played, and those who are watching it."""
