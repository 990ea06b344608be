"""A night's screen code: the six characters that open its ranking screen."""

import secrets

LENGTH = 6
# Without 0 O Q, 1 I L, 2 Z, 5 S, 8 B and U V, which look alike from across a room.
ALPHABET = "34679ACDEFGHJKMNPRTWXY"


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def normalise(typed: str) -> str:
    return "".join(character for character in typed.upper() if character.isalnum())
