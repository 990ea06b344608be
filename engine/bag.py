"""The order in which a seed deals its pieces."""

from hashlib import sha256

from engine.shapes import SHAPES

PREVIEW = 3


def bag(seed: str, number: int) -> list[str]:
    """One set of all seven shapes.

    Sorting by a hash, unlike `random`, gives the same order on every Python, and the
    pieces a player has seen say nothing about the ones to come.
    """
    return sorted(SHAPES, key=lambda shape: sha256(f"{seed}:{number}:{shape}".encode()).digest())


class Queue:
    """The endless run of bags, from a given number of pieces already dealt."""

    __slots__ = ("_bags_opened", "_only", "_seed", "_waiting", "dealt")

    def __init__(self, seed: str, dealt: int = 0, only: str = "") -> None:
        """Starts after `dealt` pieces. If `only` names a shape, every piece has that shape."""
        current, used = divmod(dealt, len(SHAPES))
        self.dealt = dealt
        self._seed = seed
        self._only = only
        self._waiting = (self._bag(current) + self._bag(current + 1))[used:]
        self._bags_opened = current + 2

    def deal(self) -> str:
        if len(self._waiting) <= PREVIEW:
            self._waiting += self._bag(self._bags_opened)
            self._bags_opened += 1
        self.dealt += 1
        return self._waiting.pop(0)

    def preview(self) -> list[str]:
        return self._waiting[:PREVIEW]

    def _bag(self, number: int) -> list[str]:
        return [self._only or shape for shape in bag(self._seed, number)]
