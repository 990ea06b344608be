"""A session has one owner at a time, on any server, so it can neither fork nor count twice."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from uuid import UUID

from games.live.admission import Arrival
from games.live.hub import Hub
from games.live.owned_session import OwnedSession, freed_topic, session_topic
from games.models import GameSession
from games.play.damage import DamagedError, check_continues
from games.play.log import EventLog
from games.play.phases import Reason
from games.play.saved import SavedSession
from games.play.session import LiveSession
from games.storage import database

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.0
_ASKING_AGAIN_AFTER = (0.2, 0.8)


async def take(
    hub: Hub,
    session_id: UUID,
    why: Reason,
    lease: str | None = None,
    arrival: Arrival | None = None,
) -> OwnedSession | None:
    """Take a session over, with everything that its last owner showed the player.

    Gives None if the session is gone or damaged, or if a reconnect's lease has passed on.
    """
    claim = await _claim(hub, session_id, why, lease, arrival or Arrival())
    if claim is None:
        return None
    return OwnedSession(hub, claim, await newest_copy(hub, claim.session, claim.state, claim.log))


async def newest_copy(
    hub: Hub, session: GameSession, state: SavedSession, log: EventLog
) -> LiveSession:
    """The session from its newest copy: Redis's if valid and newer, else `state` and `log`."""
    if hub.redis and not session.ended_at:
        try:
            checkpoint = await hub.redis.load(session.pk)
            if checkpoint and checkpoint[0].recency > state.recency:
                check_continues(*checkpoint, state, log)
                state, log = checkpoint
        except DamagedError as error:
            logger.warning("Redis's copy of session %s is passed over: %s.", session.pk, error)
    return database.revive(session, state, log)


def own_new(hub: Hub, session: GameSession) -> OwnedSession:
    """Wrap a session that this server has just created, and so already holds, as an owned one."""
    state, log = SavedSession.from_dict(session.state), EventLog()
    return OwnedSession(
        hub, database.Claim(session, state, log, 0), database.revive(session, state, log)
    )


async def end(hub: Hub, session_id: UUID, why: Reason) -> None:
    """End a session wherever it is being played, with its score, if it has been played at all."""
    if owned := await take(hub, session_id, why):
        owned.live.call_off(hub.clock(), why)
        owned.release()
        await owned.saved()


async def set_aside(hub: Hub, session_id: UUID, why: Reason) -> None:
    """Stop a session wherever it is being played, and leave it saved."""
    if owned := await take(hub, session_id, why):
        owned.release()
        await owned.saved()


async def _claim(
    hub: Hub, session_id: UUID, why: Reason, lease: str | None, arrival: Arrival
) -> database.Claim | None:
    """Claim a session, asking its owner to save and release it. A silent owner is displaced."""
    attempt = partial(
        database.claim,
        session_id,
        lease,
        reconnect=why is Reason.RECONNECTED,
        server=hub.relay.name,
        check_wanted=arrival.check_wanted,
    )
    freed, silent_owner = asyncio.Event(), None
    stop_listening = hub.relay.listen(freed_topic(session_id), lambda _: freed.set())
    try:
        while True:
            freed.clear()
            try:
                return await hub.write(attempt, oust=silent_owner)
            except database.StillHeldError as held:
                owner = held.epoch
            arrival.make_way()
            silent_owner = None if await _ask_for(hub, session_id, owner, why, freed) else owner
    finally:
        stop_listening()


async def _ask_for(
    hub: Hub, session_id: UUID, owner: int, why: Reason, freed: asyncio.Event
) -> bool:
    """Ask the owner to release the session. True if it does so in time.

    It asks twice, because an owner that has only just claimed the session is not listening yet.
    """
    for share in _ASKING_AGAIN_AFTER:
        hub.relay.publish(session_topic(session_id), {"epoch": owner, "why": why.value})
        with suppress(TimeoutError):
            async with asyncio.timeout(share * PATIENCE_SECONDS):
                return await freed.wait()
    return False
