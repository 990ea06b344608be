"""The six characters that open a ranking screen."""

import secrets

LENGTH = 6
# Without 0 O Q, 1 I L, 2 Z, 5 S, 8 B and U V, which a sofa is too far away to tell apart.
ALPHABET = "34679ACDEFGHJKMNPRTWXY"


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def normalise(typed: str) -> str:
    return "".join(character for character in typed.upper() if character.isalnum())
