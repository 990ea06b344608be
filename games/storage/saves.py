"""Gathers saves into batches, since one transaction for many costs far less."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from games.infrastructure.retries import is_temporary
from games.storage import database
from games.storage.database import Save

_Outcomes: TypeAlias = list[bool | Exception]

# More would keep the write lock, and whoever is opening a session, waiting too long.
_MOST_IN_A_BATCH = 100


class Saver:
    """Writes saves to the database in batches.

    A batch joins the write queue with its first save, and takes more until its turn comes. So no
    save waits for others, and each is still ahead of any claim that is made after it.
    """

    def __init__(self, queue: Callable[[Callable[[], _Outcomes]], Awaitable[_Outcomes]]) -> None:
        self._queue = queue
        self._filling: tuple[list[Save], Awaitable[_Outcomes]] | None = None
        self._lock = threading.Lock()

    async def write(self, save: Save) -> bool:
        """Stores one save as part of a batch. False if the session has a newer owner."""
        with self._lock:
            if self._filling is None or len(self._filling[0]) >= _MOST_IN_A_BATCH:
                fresh: list[Save] = []
                self._filling = fresh, self._queue(lambda: self._write_batch(fresh))
            batch, outcomes = self._filling
            place = len(batch)
            batch.append(save)
        outcome = (await asyncio.shield(outcomes))[place]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _write_batch(self, batch: list[Save]) -> _Outcomes:
        with self._lock:
            if self._filling and self._filling[0] is batch:
                self._filling = None
        return _outcomes(batch)


def _outcomes(batch: list[Save]) -> _Outcomes:
    try:
        return [*database.write(batch)]
    except Exception as error:
        if is_temporary(error) or len(batch) == 1:
            return [error] * len(batch)
    # One that the database refuses must not take the others with it.
    return [outcome for save in batch for outcome in _outcomes([save])]
