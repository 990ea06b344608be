"""A night's WebSockets: for playing a turn, for ranking screens and for open pages."""
