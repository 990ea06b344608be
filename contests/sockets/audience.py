"""The screens on this server that show one code in one language. They share queries and frames."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import ClassVar
from uuid import UUID

from django.db import Error as DatabaseError

from contests.live import race, topics
from contests.models import Turn
from contests.sockets import screen_view
from games.infrastructure.compact_json import encode
from games.infrastructure.relay import Message
from games.infrastructure.retries import run_forever
from games.live.hub import Hub
from games.models import GameSession
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import Close

_TABLET_ANSWERS_WITHIN_SECONDS = 0.5


class Audience:
    _audiences: ClassVar[dict[tuple[Hub, str, str], "Audience"]] = {}

    def __init__(self, hub: Hub, code: str, language: str) -> None:
        self.screens: set[GuardedConsumer] = set()
        self._hub = hub
        self._code = code
        self._language = language
        self._contest_id: UUID | None = None
        self._standings = ""
        self._frame = ""
        self._frame_turn = self._due_turn = None
        self._last_heard: Message | None = None
        self._races: dict[int, race.Race | None] = {}
        # By turn, so that the last frame of one is not overwritten by the first of the next.
        self._unsent: dict[int, Message] = {}
        self._has_unsent = asyncio.Event()
        self._tablet_spoke = asyncio.Event()
        self._changed = asyncio.Event()
        self._stop_hearing_frames: Callable[[], None] = lambda: None
        self._cleanup = ExitStack()
        self._cleanup.callback(
            hub.relay.listen(topics.changes_topic(code), lambda _: self._changed.set())
        )
        for job in [
            run_forever("Following a contest", self._follow_change),
            run_forever("A screen's heartbeat", self._beat, rest=topics.HEARTBEAT_SECONDS),
            run_forever("Sending frames to screens", self._send_next_frame),
        ]:
            self._cleanup.callback(hub.spawn(job).cancel)

    @classmethod
    def of(cls, hub: Hub, code: str, language: str) -> "Audience":
        if (key := (hub, code, language)) not in cls._audiences:
            cls._audiences[key] = cls(*key)
        return cls._audiences[key]

    @classmethod
    def size_in_all_languages(cls, hub: Hub, code: str) -> int:
        audiences = cls._audiences.items()
        return sum(len(each.screens) for key, each in audiences if key[:2] == (hub, code))

    async def join(self, screen: GuardedConsumer, current: screen_view.ScreenView) -> None:
        if not self._standings:
            await self._show_standings(current)
        elif encode(current.standings) != self._standings:
            self._changed.set()
        self.screens.add(screen)
        await screen.send_text(self._standings)
        if self._frame and self._frame_turn == self._due_turn:
            await screen.send_text(self._frame)

    def leave(self, screen: GuardedConsumer) -> None:
        self.screens.discard(screen)
        key = self._hub, self._code, self._language
        if not self.screens and self._audiences.get(key) is self:
            del self._audiences[key]
            self._stop_hearing_frames()
            self._cleanup.close()

    async def _beat(self) -> None:
        """Word of a change can get lost, and frames must flow while the database is away."""
        self._say_watching()
        self._changed.set()

    async def _follow_change(self) -> None:
        await self._changed.wait()
        self._changed.clear()
        await self._refresh()

    async def _refresh(self) -> None:
        self._tablet_spoke.clear()
        self._say_watching()
        current = await self._hub.read(screen_view.load, self._code, self._language)
        if current:
            await self._show_standings(current)
        if current is None or current.has_ended:
            for screen in self.screens:
                screen.close_soon(Close.CONTEST_OVER)
        elif (turn := current.begun_turn) and turn.session:
            await self._stand_in_for_tablet(turn, turn.session)

    async def _stand_in_for_tablet(self, turn: Turn, session: GameSession) -> None:
        if session.held:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TABLET_ANSWERS_WITHIN_SECONDS):
                    await self._tablet_spoke.wait()
        if not self._tablet_spoke.is_set():
            frame = await screen_view.saved_frame(self._hub, turn, session)
            # It may have come back while Redis was being read.
            if frame and not self._tablet_spoke.is_set():
                self._queue(frame)

    async def _show_standings(self, current: screen_view.ScreenView) -> None:
        if current.contest_id and current.contest_id != self._contest_id:
            self._contest_id = current.contest_id
            self._stop_hearing_frames()
            self._stop_hearing_frames = self._hub.relay.listen(
                topics.frames_topic(current.contest_id), self._hear_frame
            )
            self._say_watching()
        if (text := encode(current.standings)) != self._standings:
            self._standings = text
            self._due_turn = current.standings["detail"]["turn"]
            # A head start or a voided turn changes the race, even while the board stands still.
            self._races = {}
            if self._last_heard and self._last_heard["turn"] == self._due_turn:
                self._queue(self._last_heard)
            await self._send_to_all(text)

    def _say_watching(self) -> None:
        if self._contest_id:
            self._hub.relay.publish(topics.watching_topic(self._contest_id), {})

    def _hear_frame(self, frame: Message) -> None:
        self._tablet_spoke.set()
        self._queue(frame)

    def _queue(self, frame: Message) -> None:
        self._last_heard = self._unsent[frame["turn"]] = frame
        self._has_unsent.set()

    async def _send_next_frame(self) -> None:
        await self._has_unsent.wait()
        frame = self._unsent.pop(next(iter(self._unsent)))
        if not self._unsent:
            self._has_unsent.clear()
        if (text := encode(frame | await self._race_fields(frame))) != self._frame:
            self._frame, self._frame_turn = text, frame["turn"]
            await self._send_to_all(text)
            await asyncio.sleep(topics.FRAME_GAP_SECONDS)

    async def _race_fields(self, frame: Message) -> Message:
        races, turn = self._races, frame["turn"]
        if turn not in races:
            # Frames must flow while the database is away. The next one tries again.
            with suppress(DatabaseError):
                races[turn] = await self._hub.read(race.load, turn)
        known = races.get(turn)
        return known.fields(frame) if known else {"place": None, "lead": None, "rival": None}

    async def _send_to_all(self, text: str) -> None:
        for screen in list(self.screens):
            await screen.send_text(text)
            # An answer takes several turns of the event loop, and would wait for a batch in each.
            await asyncio.sleep(0)
