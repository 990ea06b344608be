"""Keeps one owned session saved, behind the play and without ever holding it up."""

import asyncio
import logging
from collections.abc import Callable
from uuid import UUID

from django.db import Error as DatabaseError
from django.utils import timezone

from games.live.hub import Hub
from games.models import TimelineEntry
from games.play.phases import Phase, Reason
from games.play.saved import SavedSession
from games.play.session import LiveSession
from games.plumbing.relay import Message
from games.storage import database
from games.storage.redis_store import Checkpoint, Outcome

logger = logging.getLogger(__name__)

SAVE_EVERY_MS = 30_000
RETRY_SECONDS = 0.25
MOST_TIMELINE_ENTRIES = 2000


def session_topic(session_id: UUID) -> str:
    return f"session.{session_id}"


def _nothing(*_: object) -> None:
    pass


class Keeper:
    def __init__(self, hub: Hub, claim: database.Claim, live: LiveSession) -> None:
        self.session = claim.session
        self.live = live
        self.result_stored = claim.session.ended_at is not None
        self.on_result_stored: Callable[[], None] = _nothing
        self.on_displaced: Callable[[Reason], None] = _nothing
        self._hub = hub
        self._events_in_database = len(claim.log)
        self._events_in_redis = 0
        self._untouched = not len(claim.log)
        self._timeline_length = claim.timeline_length
        self._unsaved_timeline: list[TimelineEntry] = []
        self._saved_at = hub.clock()
        self._save_wanted = False
        self._saving: asyncio.Task[None] | None = None
        self._held = True
        # True once there is nothing more to write: the session has ended, or is no longer ours.
        self._done = self.result_stored
        self._stop_listening = hub.relay.listen(session_topic(self.session.pk), self._hear)

    def changed(self) -> None:
        """Call after anything happens to the session."""
        self._hub.checkpoints.request(self)
        # The first input is saved at once: until then the row counts as untouched, and may go.
        if self.live.moments or (self._untouched and len(self.live.log)):
            self._untouched = not len(self.live.log)
            self._collect_moments()
            self.save()

    def save(self) -> None:
        """Write to the database soon, and keep trying for as long as it is away."""
        self._save_wanted = True
        if not self._saving and not self._done:
            self._saving = self._hub.spawn(self._write_behind(), must_finish=True)

    def release(self) -> None:
        """Save for the last time, and leave the session free for its next owner."""
        if self._held:
            self._held = False
            self._stop_listening()
            self.on_displaced = self.on_result_stored = _nothing
            self.changed()
            self.save()

    async def saved(self) -> None:
        if self._saving:
            await asyncio.shield(self._saving)

    def checkpoint(self) -> Checkpoint:
        session = self.session
        if self._done:
            return Checkpoint(session.pk, session.epoch)
        first = self._events_in_redis
        state = SavedSession.of(self.live, session.epoch)
        return Checkpoint(session.pk, session.epoch, state, first, self.live.log.to_bytes(first))

    def checkpointed(self, checkpoint: Checkpoint, outcome: Outcome) -> None:
        if outcome is Outcome.STORED and checkpoint.state:
            self._events_in_redis = checkpoint.state.event_count
        elif outcome is Outcome.LACKS_EARLIER_EVENTS:
            self._events_in_redis = 0
            self._hub.checkpoints.request(self)
        # If Redis knows of a newer owner, the database has the last word on that too.
        if outcome is not Outcome.STORED or self._hub.clock() - self._saved_at >= SAVE_EVERY_MS:
            self.save()

    def _hear(self, request: Message) -> None:
        if request["epoch"] >= self.session.epoch:
            self.on_displaced(Reason(request["why"]))

    def _collect_moments(self) -> None:
        room = MOST_TIMELINE_ENTRIES - self._timeline_length
        for moment in self.live.moments[:room]:
            self._unsaved_timeline.append(
                TimelineEntry(
                    session=self.session,
                    index=self._timeline_length,
                    at=timezone.now(),
                    **moment._asdict(),
                )
            )
            self._timeline_length += 1
        self.live.moments.clear()

    async def _write_behind(self) -> None:
        warned = False
        try:
            while self._save_wanted and not self._done:
                try:
                    await self._write()
                except DatabaseError as error:
                    if not warned:
                        logger.warning("A session is waiting for the database: %s", error)
                    warned = self._save_wanted = True
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._saving = None

    async def _write(self) -> None:
        self._save_wanted = False
        self._saved_at = self._hub.clock()
        save = database.Save(
            session=self.session,
            state=SavedSession.of(self.live, self.session.epoch),
            level=self.live.game.level,
            log=self.live.log,
            events_stored=self._events_in_database,
            timeline=self._unsaved_timeline.copy(),
            held=self._held,
        )
        if not await self._hub.write(database.write, save):
            self._done = True
            self.on_displaced(Reason.TAKEN_OVER)
            return
        self._events_in_database = save.state.event_count
        del self._unsaved_timeline[: len(save.timeline)]
        self.result_stored = save.state.phase is Phase.OVER
        if self.result_stored or not save.held:
            self._done = True
            self._hub.checkpoints.request(self)  # The next checkpoint clears Redis.
        if self.result_stored:
            self.on_result_stored()
