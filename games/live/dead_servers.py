"""Frees the turns held by a killed server, whose phones would otherwise seem to be connected."""

from games.live.hub import Hub
from games.storage import database

LOOK_EVERY_SECONDS = 1


class DeadServers:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._silent: set[str] = set()

    async def free_their_turns(self) -> None:
        """Frees the turns that dead servers hold. Without Redis, any other server is dead."""
        hub = self._hub
        dead = await hub.query(database.servers_holding_turns) - {hub.relay.name}
        if hub.redis:
            # Silent twice running, because a Redis that has just restarted has heard from nobody.
            before, self._silent = self._silent, set()
            self._silent = await hub.redis.roll_call(hub.relay.name, dead)
            dead = before & self._silent
        if dead:
            await hub.write(database.free_turns_of, dead)
