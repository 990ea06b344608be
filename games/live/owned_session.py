"""The save policy: when an owned session is written, and where. It never holds up the play.

Redis gets a checkpoint within a second of any change. The database gets the first input, each
change of phase, the release, a save every 30 seconds, and each checkpoint that Redis did not take.
"""

import asyncio
from collections.abc import Callable
from uuid import UUID

from django.utils import timezone

from games.infrastructure.relay import Message
from games.infrastructure.retries import until_done
from games.live.hub import Hub
from games.models import TimelineEntry
from games.play.phases import Phase, Reason
from games.play.saved import SavedSession
from games.play.session import LiveSession
from games.storage import database
from games.storage.redis_store import Checkpoint, Outcome

# The rest of the second is for the write itself.
CHECKPOINT_WITHIN_SECONDS = 0.8
SAVE_EVERY_MS = 30_000
MOST_TIMELINE_ENTRIES = 2000


def session_topic(session_id: UUID) -> str:
    return f"session.{session_id}"


def freed_topic(session_id: UUID) -> str:
    return f"freed.{session_id}"


def _nothing(*_: object) -> None:
    pass


class OwnedSession:
    def __init__(self, hub: Hub, claim: database.Claim, live: LiveSession) -> None:
        self.session = claim.session
        self.session_id = claim.session.pk
        self.live = live
        self.result_stored = claim.session.ended_at is not None
        self.on_result_stored: Callable[[], object] = _nothing
        self.on_displaced: Callable[[Reason], None] = _nothing
        self._hub = hub
        self._events_in_database = len(claim.log)
        self._events_in_redis = self._events_offered_to_redis = 0
        self._untouched = not len(claim.log)
        self._timeline_length = claim.timeline_length
        self._unsaved_timeline: list[TimelineEntry] = []
        self._saved_at = hub.clock()
        self._save_wanted = False
        self._saving: asyncio.Task[None] | None = None
        self._failure: Exception | None = None
        self._held = True
        # True once there is nothing more to write: the session has ended, or is no longer ours.
        self._done = self.result_stored
        self._stop_listening = hub.relay.listen(session_topic(self.session.pk), self._hear)

    def changed(self) -> None:
        """Schedule a checkpoint, and a save if one is due. Call after every change."""
        self._request_checkpoint()
        # The first input is saved at once: until then the row counts as untouched, and may go.
        if self.live.moments or (self._untouched and len(self.live.log)):
            self._untouched = not len(self.live.log)
            self._collect_moments()
            self.save()

    def save(self) -> None:
        """Write to the database soon, and keep trying for as long as it is down."""
        self._save_wanted = True
        if not (self._saving or self._done or self._failure):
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
        """Wait until the database has every change. Raises if it has refused them for good."""
        if self._saving:
            await asyncio.shield(self._saving)
        if self._failure:
            raise self._failure

    def checkpoint(self) -> Checkpoint:
        session = self.session
        if self._done:
            return Checkpoint(session.pk, session.epoch)
        first = self._events_in_redis
        state = SavedSession.of(self.live, session.epoch)
        self._events_offered_to_redis = state.event_count
        return Checkpoint(session.pk, session.epoch, state, first, self.live.log.to_bytes(first))

    def checkpointed(self, outcome: Outcome) -> None:
        if outcome is Outcome.STORED:
            self._events_in_redis = self._events_offered_to_redis
        elif outcome is Outcome.LACKS_EARLIER_EVENTS:
            self._events_in_redis = 0
            self._request_checkpoint()
        # If Redis knows of a newer owner, the database has the last word on that too.
        if outcome is not Outcome.STORED or self._hub.clock() - self._saved_at >= SAVE_EVERY_MS:
            self.save()

    def _request_checkpoint(self) -> None:
        self._hub.checkpoints.request(self, CHECKPOINT_WITHIN_SECONDS)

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
        self._hub.unsaved.add(self.session_id)
        try:
            while self._save_wanted and not self._done:
                await until_done("Saving a session", self._write)
            self._hub.unsaved.discard(self.session_id)
        except Exception as error:
            # Playing on would show the player what can never be stored.
            self._failure = error
            self.on_displaced(Reason.CANNOT_SAVE)
            raise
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
        if not await self._hub.saves.write(save):
            self._done = True
            self.on_displaced(Reason.TAKEN_OVER)
            return
        self._events_in_database = save.state.event_count
        del self._unsaved_timeline[: len(save.timeline)]
        self.result_stored = save.state.phase is Phase.OVER
        if self.result_stored or not save.held:
            self._done = True
            self._request_checkpoint()  # The next checkpoint clears Redis.
            self._hub.relay.publish(freed_topic(self.session_id), {})
        if self.result_stored:
            self.on_result_stored()
