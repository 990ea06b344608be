"""Who is playing: their names, colours, controls and language."""
