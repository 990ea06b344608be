"""Where Django writes a language's numbers otherwise than browsers do."""
