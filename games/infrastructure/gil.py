"""Lets long work in a thread release the GIL often, so that live games do not wait for it."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")

_REST_SECONDS = 0.0001


def sharing_the_gil(items: Iterable[_T], every: int) -> Iterator[_T]:
    """Yields the items, sleeping briefly after each `every`. Keep that under 0.2 ms of work."""
    for count, item in enumerate(items, start=1):
        yield item
        if count % every == 0:
            time.sleep(_REST_SECONDS)
