"""For a host whose tablet has died. Being able to read the server's terminal is the proof."""

import logging
from datetime import datetime

from django.utils.crypto import constant_time_compare, salted_hmac

from contests import codes, nights
from contests.models import Night

logger = logging.getLogger(__name__)

LENGTH = 8
MOST_NIGHTS = 20
_PERIOD_SECONDS = 600


def _code(night: Night, period: int) -> str:
    """Once hosting has moved the code is another, so each works once."""
    facts = f"{night.pk} {night.host_changes} {period}"
    digest = salted_hmac("blockfall.take-over", facts, algorithm="sha256").digest()
    return "".join(codes.ALPHABET[byte % len(codes.ALPHABET)] for byte in digest[:LENGTH])


def _period(now: datetime) -> int:
    return int(now.timestamp()) // _PERIOD_SECONDS


def print_codes(now: datetime) -> None:
    lines = []
    for night in Night.objects.open()[:MOST_NIGHTS]:
        if scoreboard := nights.in_focus(night):
            code, players = _code(night, _period(now)), ", ".join(map(str, scoreboard.entrants))
            lines.append(f"  {code[:4]} {code[4:]}  for the night {night.code} ({players})")
    logger.warning("To take over as host, type:\n%s", "\n".join(lines) or "  (no night is open)")


def night_for(typed: str, now: datetime) -> Night | None:
    code, period = codes.normalise(typed), _period(now)
    for night in Night.objects.open():
        if any(constant_time_compare(code, _code(night, p)) for p in (period, period - 1)):
            return night
    return None
