"""Checkpoints in Redis: for each session, a hash with its state and a string with its log."""

import json
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple
from uuid import UUID

from games.infrastructure.compact_json import encode
from games.infrastructure.redis_link import RedisAwayError, RedisLink
from games.play.damage import reading, validated_state
from games.play.log import EVENT_BYTES, EventLog
from games.play.saved import SavedSession

# Only a server that died leaves keys behind; this is how long they wait for the player.
LIFETIME_SECONDS = 7 * 24 * 3600
ALIVE_FOR_SECONDS = 3


class Checkpoint(NamedTuple):
    """One session's write to Redis. Without a state, it deletes the session's keys."""

    session_id: UUID
    epoch: int
    state: SavedSession | None = None
    first_event: int = 0
    events: bytes = b""


class Outcome(IntEnum):
    STORED = 1
    LACKS_EARLIER_EVENTS = 2
    HAS_NEWER_OWNER = 3
    NO_REDIS = 4


_WRITE = f"""
local outcomes = {{}}
for n = 1, #KEYS / 2 do
  local hash, log = KEYS[n * 2 - 1], KEYS[n * 2]
  local epoch, state, offset, events = unpack(ARGV, n * 4 - 3, n * 4)
  epoch, offset = tonumber(epoch), tonumber(offset)
  -- Garbage in one session's keys counts as nothing stored, and must not fail the whole batch.
  local stored_epoch = tonumber(redis.pcall('HGET', hash, 'epoch')) or 0
  local stored_length = tonumber(redis.pcall('STRLEN', log)) or 0
  outcomes[n] = {Outcome.STORED}
  if stored_epoch > epoch then
    outcomes[n] = {Outcome.HAS_NEWER_OWNER}
  elseif state == '' then
    redis.call('DEL', hash, log)
  elseif offset > 0 and (stored_epoch < epoch or stored_length < offset) then
    outcomes[n] = {Outcome.LACKS_EARLIER_EVENTS}
  else
    if offset == 0 then redis.call('DEL', hash, log) end
    redis.call('SETRANGE', log, offset, events)
    redis.call('HSET', hash, 'epoch', epoch, 'state', state)
    redis.call('EXPIRE', hash, {LIFETIME_SECONDS})
    redis.call('EXPIRE', log, {LIFETIME_SECONDS})
  end
end
return outcomes
"""


class RedisStore:
    def __init__(self, link: RedisLink, prefix: str) -> None:
        self._link = link
        self._prefix = prefix
        self._write = link.client.register_script(_WRITE)

    def _keys(self, session_id: UUID) -> tuple[str, str]:
        stem = f"{self._prefix}:round:{session_id}"
        return f"{stem}:state", f"{stem}:log"

    async def write(self, checkpoints: Sequence[Checkpoint]) -> list[Outcome]:
        keys: list[str] = []
        arguments: list[int | str | bytes] = []
        for session_id, epoch, state, first_event, events in checkpoints:
            keys += self._keys(session_id)
            encoded = encode(state.to_dict()) if state else ""
            arguments += (epoch, encoded, first_event * EVENT_BYTES, events)
        outcomes = await self._link.attempt(lambda: self._write(keys, arguments))
        return [Outcome(outcome) for outcome in outcomes]

    async def roll_call(self, server: str, others: Collection[str]) -> set[str]:
        """Marks this server as alive, and returns the `others` that have not done so lately."""
        calls = self._link.client.pipeline(transaction=False)
        calls.set(f"{self._prefix}:server:{server}", 1, ex=ALIVE_FOR_SECONDS)
        for other in others:
            calls.exists(f"{self._prefix}:server:{other}")
        _, *alive = await self._link.attempt(calls.execute)
        return {other for other, is_alive in zip(others, alive, strict=True) if not is_alive}

    async def load(self, session_id: UUID) -> tuple[SavedSession, EventLog] | None:
        """The session's checkpoint, if Redis answers and has all of it. Raises DamagedError."""
        state_key, log_key = self._keys(session_id)
        reads = self._link.client.pipeline()
        reads.hget(state_key, "state")
        reads.get(log_key)
        try:
            encoded, packed = await self._link.attempt(lambda: reads.execute(raise_on_error=False))
        except RedisAwayError:
            return None
        if encoded is None:
            return None
        with reading("checkpoint"):
            state = validated_state(json.loads(encoded))
            log = EventLog.from_bytes((packed or b"")[: state.event_count * EVENT_BYTES])
        return (state, log) if len(log) == state.event_count else None
