"""Notices when this computer gets another address, so that the QR codes on show follow it."""

from django.db.models import F

from contests.models import Night
from games.live.hub import Hub
from games.web.links import network_addresses

LOOK_EVERY_SECONDS = 5


class Network:
    changes = 0
    """How often the address has changed. A screen fetches its QR code again when this does.

    It is sent in place of the address, which not every viewer may see.
    """
    _addresses: list[str] | None = None

    @classmethod
    async def look(cls, hub: Hub) -> None:
        addresses = (await hub.read(network_addresses))[:1]
        if cls._addresses not in (None, addresses):
            cls.changes += 1
            await hub.write(lambda: Night.objects.open().update(version=F("version") + 1))
        cls._addresses = addresses
