"""Looking back at a recorded round."""
