"""Long work in a thread shares the GIL with live games, which would otherwise queue for it."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")

_REST_SECONDS = 0.0001


def sharing_the_gil(items: Iterable[_T], every: int) -> Iterator[_T]:
    """Rests after `every` items, which should be no more than a fifth of a millisecond's work."""
    for count, item in enumerate(items, start=1):
        yield item
        if count % every == 0:
            time.sleep(_REST_SECONDS)
