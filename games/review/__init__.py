"""Looking back at a recorded session."""
