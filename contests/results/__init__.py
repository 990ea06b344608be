"""What follows from the recorded turns. None of it is stored."""
