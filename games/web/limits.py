"""What one client may ask of a server. docs/configuration.md lists the same figures."""

import logging
from dataclasses import dataclass, replace

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.web.devices import device_so_far

FRAME_BYTES = 4096
SCREENS_PER_NIGHT = 200

logger = logging.getLogger(__name__)


def note_too_many_sockets(address: str) -> None:
    """Logs the refusal, at most once a minute: each refused page keeps trying."""
    if cache.add("noted:too-many-sockets", value=True, timeout=60):
        logger.warning(
            "A socket was refused because %s has its limit of %d open sockets. Raise "
            "BLOCKFALL_SOCKETS_PER_ADDRESS, or if that address is a proxy's, add it to "
            "BLOCKFALL_TRUSTED_PROXIES.",
            address,
            settings.SOCKETS_PER_ADDRESS,
        )


class MessageRate:
    """Tells a sustained 200 messages a second from a burst."""

    WINDOW_MS = 3000
    # A little under 600, so that a sender at exactly the limit is not saved by jitter.
    MOST = 585

    def __init__(self) -> None:
        self._window_ends = 0
        self._count = 0

    def allows(self, now: int) -> bool:
        if now >= self._window_ends:
            self._window_ends, self._count = now + self.WINDOW_MS, 0
        self._count += 1
        return self._count <= self.MOST


@dataclass(frozen=True)
class Allowance:
    """How often one address may do something in a minute, on this server."""

    name: str
    per_minute: int
    wording: StrOrPromise
    lifted_for_load_tests: bool = True

    @property
    def refusal(self) -> str:
        return self.wording % {"limit": self.per_minute}

    def is_spent(self, address: str) -> bool:
        if self.lifted_for_load_tests and not settings.SOCKETS_PER_ADDRESS:
            return False
        return int(cache.get(self._key(address), 0)) >= self.per_minute

    def spend(self, address: str) -> bool:
        """Count one use for this address. False if it has none left."""
        if self.is_spent(address):
            return False
        try:
            cache.incr(self._key(address))
        except ValueError:
            cache.set(self._key(address), 1, timeout=60)
        return True

    def _key(self, address: str) -> str:
        return f"allowance:{self.name}:{address}"


NEW_SESSIONS = Allowance(
    "sessions",
    240,
    _("This address has reached its limit of %(limit)d new rounds a minute. Try again shortly."),
)
NEW_CONTESTS = Allowance(
    "contests",
    120,
    _("This address has reached its limit of %(limit)d new contests a minute. Try again shortly."),
)
NEW_ACCOUNTS = Allowance(
    "accounts",
    60,
    _("This address has reached its limit of %(limit)d new accounts a minute. Try again shortly."),
)
WRONG_CODES = Allowance(
    "codes",
    15,
    _("The limit of %(limit)d wrong screen codes a minute has been reached. Try again shortly."),
    lifted_for_load_tests=False,
)
# For all the devices behind one address. A class that mistypes its way in stays well below it.
WRONG_CODES_IN_ALL = replace(WRONG_CODES, name="all-codes", per_minute=150)
SEAT_REQUESTS = Allowance(
    "seats",
    240,
    _("This address has reached its limit of %(limit)d tries a minute. Try again shortly."),
)
TAKE_OVER_TRIES = Allowance(
    "take-over",
    10,
    _("This address has reached its limit of %(limit)d tries a minute. Try again shortly."),
    lifted_for_load_tests=False,
)


@dataclass(frozen=True)
class CodeGuesser:
    """Limits the wrong screen codes that one device may try, so that it locks no other out.

    Devices without a cookie count as one. Anyone can get more cookies, so the address counts too.
    """

    address: str
    device: str = ""

    @property
    def refusal(self) -> str:
        """The message to refuse it with, or an empty string while it may go on guessing."""
        spent = (each.refusal for each, key in self._allowances if each.is_spent(key))
        return next(spent, "")

    def note_wrong(self) -> None:
        for allowance, key in self._allowances:
            allowance.spend(key)

    @property
    def _allowances(self) -> list[tuple[Allowance, str]]:
        return [(WRONG_CODES, f"{self.address}/{self.device}"), (WRONG_CODES_IN_ALL, self.address)]


def guesser_of(request: HttpRequest) -> CodeGuesser:
    return CodeGuesser(address_of(request), device_so_far(request) or "")


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
