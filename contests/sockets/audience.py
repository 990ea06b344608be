"""The screens on this server that show one code in one language. They share queries and frames."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import ClassVar
from uuid import UUID

from django.db import Error as DatabaseError

from contests import topics
from contests.live.race import Race
from contests.models import Turn
from contests.nights.state import NightState
from contests.results.scoreboard import Scoreboard
from contests.sockets import screen_view
from contests.sockets.following import follow_night
from contests.sockets.spotlight import Spotlight
from contests.sockets.stream import Stream
from games.infrastructure.compact_json import encode
from games.infrastructure.relay import Message
from games.infrastructure.retries import run_forever
from games.live.hub import Hub
from games.play.phases import Phase
from games.sockets.guarded import GuardedConsumer
from games.sockets.protocol import Close

_DEVICE_ANSWERS_WITHIN_SECONDS = 0.5
_WITHOUT_A_RACE = dict.fromkeys(["place", "banked", "chase", "lead", "rival"])
# As many as a screen has room for, in the time that it takes to read them.
MOST_CHEERS, CHEERS_WITHIN_MS = 4, 700


class Audience:
    _audiences: ClassVar[dict[tuple[Hub, str, str], "Audience"]] = {}

    def __init__(self, hub: Hub, code: str, language: str) -> None:
        self.screens: set[GuardedConsumer] = set()
        self._hub = hub
        self._code = code
        self._language = language
        self._contest_id: UUID | None = None
        self._scoreboard: Scoreboard | None = None
        self._standings = ""
        self._on_show: list[int] = []
        self._streams: dict[int, Stream] = {}
        self._races: asyncio.Task[dict[int, Race]] | None = None
        self._cheered_at: deque[int] = deque(maxlen=MOST_CHEERS)
        self._spotlight, self._has_a_crowd = Spotlight(), asyncio.Event()
        self._begun: tuple[Turn, ...] = ()
        self._stop_hearing_frames: Callable[[], None] = lambda: None
        self._cleanup = ExitStack()
        self._read_again = follow_night(hub, code, self._cleanup, self._refresh)
        self._cleanup.callback(hub.relay.listen(topics.cheers_topic(code), self._hear_cheer))
        self._cleanup.callback(hub.relay.listen(topics.skip_topic(code), self._hear_skip))
        self._cleanup.callback(self._keep_streams, [])
        beating = run_forever("A screen's heartbeat", self._beat, rest=topics.HEARTBEAT_SECONDS)
        self._cleanup.callback(hub.spawn(beating).cancel)
        moving = run_forever(
            "A screen's spotlight", self._tour, rest=topics.SPOTLIGHT_EVERY_SECONDS
        )
        self._cleanup.callback(hub.spawn(moving).cancel)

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
            self._read_again()
        self.screens.add(screen)
        await screen.send_text(self._standings)
        if self._spotlight.turns:
            await screen.send_text(self._spotlight_message)
        for turn in self._on_show:
            if frame := self._stream(turn).sent:
                await screen.send_text(frame)

    def leave(self, screen: GuardedConsumer) -> None:
        self.screens.discard(screen)
        key = self._hub, self._code, self._language
        if not self.screens and self._audiences.get(key) is self:
            del self._audiences[key]
            self._stop_hearing_frames()
            self._cleanup.close()

    async def _beat(self) -> None:
        """Asks the playing devices for frames, and sends saved ones for those that are silent.

        It runs on a timer, since frames must flow while the database is down, and a device may
        vanish.
        """
        self._call_for_frames()
        await asyncio.gather(*map(self._stand_in_for_device, self._begun))

    async def _tour(self) -> None:
        await self._has_a_crowd.wait()
        await self._move_spotlight()

    async def _move_spotlight(self) -> None:
        frames = {turn: stream.latest for turn, stream in self._streams.items() if stream.latest}
        has_moved = self._spotlight.move(self._scoreboard, frames, self._hub.loop.time())
        featured = self._spotlight.turns
        for turn, stream in self._streams.items():
            if turn in featured or not featured:
                stream.on_show.set()
            else:
                stream.on_show.clear()
        if featured:
            self._has_a_crowd.set()
        else:
            self._has_a_crowd.clear()
        if has_moved:
            await self._send_to_all(self._spotlight_message)

    @property
    def _spotlight_message(self) -> str:
        return encode({"type": "spotlight", "turns": self._spotlight.turns})

    async def _refresh(self, state: NightState | None) -> None:
        self._call_for_frames()
        current = await self._hub.read(screen_view.of, state, self._language) if state else None
        if current:
            await self._show_standings(current)
        if current is None or current.has_ended:
            for screen in self.screens:
                screen.close_soon(Close.CONTEST_OVER)
        else:
            await asyncio.gather(*map(self._stand_in_for_device, self._begun))

    def _call_for_frames(self) -> None:
        for stream in self._streams.values():
            stream.heard.clear()
        self._say_watching()

    async def _stand_in_for_device(self, turn: Turn) -> None:
        stream = self._stream(turn.pk)
        if turn.ended and stream.latest and stream.latest["phase"] == Phase.OVER:
            return
        if turn.session and turn.session.held:
            with suppress(TimeoutError):
                async with asyncio.timeout(_DEVICE_ANSWERS_WITHIN_SECONDS):
                    await stream.heard.wait()
        if not stream.heard.is_set():
            frame = await screen_view.saved_frame(self._hub, turn)
            # It may have come back while Redis was being read.
            if frame and not stream.heard.is_set():
                stream.offer(frame)

    async def _show_standings(self, current: screen_view.ScreenView) -> None:
        self._begun, self._scoreboard = current.begun, current.scoreboard
        if current.contest_id and current.contest_id != self._contest_id:
            self._contest_id = current.contest_id
            self._stop_hearing_frames()
            self._stop_hearing_frames = self._hub.relay.listen(
                topics.frames_topic(current.contest_id), self._hear_frame
            )
            self._say_watching()
        if (text := encode(current.standings)) != self._standings:
            self._standings = text
            before = self._on_show
            self._on_show = [well["turn"] for well in current.standings["detail"]["wells"]]
            # Those that have just left the screen may have a last frame to send.
            self._keep_streams([*before, *self._on_show])
            # A head start or a voided turn changes the race, even while the board stands still.
            self._races = None
            for turn in self._on_show:
                stream = self._stream(turn)
                # A screen forgets the frame of a turn that leaves it.
                stream.sent = stream.sent if turn in before else ""
                if stream.latest:
                    stream.offer(stream.latest)
            await self._send_to_all(text)
            await self._move_spotlight()

    def _stream(self, turn: int) -> Stream:
        if turn not in self._streams:
            self._streams[turn] = Stream(self._hub, self._render, self._send_to_all)
            self._races = None
        return self._streams[turn]

    def _keep_streams(self, turns: list[int]) -> None:
        for turn in self._streams.keys() - turns:
            self._streams.pop(turn).stop()

    def _say_watching(self) -> None:
        if self._contest_id:
            server = {"server": self._hub.relay.name}
            self._hub.relay.publish(topics.watching_topic(self._contest_id), server)

    def _hear_frame(self, frame: Message) -> None:
        stream = self._stream(frame["turn"])
        stream.heard.set()
        stream.offer(frame)

    def _hear_cheer(self, cheer: Message) -> None:
        now, recent = self._hub.clock(), self._cheered_at
        if len(recent) < MOST_CHEERS or now - recent[0] >= CHEERS_WITHIN_MS:
            recent.append(now)
            self._hub.spawn(self._send_to_all(encode(cheer)))

    def _hear_skip(self, _message: Message) -> None:
        self._hub.spawn(self._send_to_all(encode({"type": "skip"})))

    async def _render(self, frame: Message) -> str:
        # One reading serves every stream.
        races = self._races = self._races or self._hub.spawn(self._load_races())
        known = (races.result() if races.done() else await asyncio.shield(races)).get(frame["turn"])
        fields = known.fields(frame) if known else _WITHOUT_A_RACE
        return encode(screen_view.without_secrets(frame | fields))

    async def _load_races(self) -> dict[int, Race]:
        board, wanted = self._scoreboard, set(self._streams)

        def load() -> dict[int, Race]:
            return (
                {t.pk: Race(board, t) for t in board.all_turns if t.pk in wanted} if board else {}
            )

        try:
            return await self._hub.read(load)
        except DatabaseError:
            # Frames must flow while the database is away. The next one tries again.
            self._races = None
            return {}

    async def _send_to_all(self, text: str) -> None:
        for screen in list(self.screens):
            await screen.send_text(text)
            # Yields, or a reply to a player would wait behind a batch at each pass of the loop.
            await asyncio.sleep(0)
