"""Number formats for the languages where Django's differ from those of browsers."""
