"""A round while it is being played: its clock, its single owner, and its saves."""
