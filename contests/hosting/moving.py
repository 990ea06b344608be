"""Another device becomes the host: by a link from the old one, or by a code from the server.

The code is for a host whose tablet has died. Being able to read the terminal is the proof.
"""

import logging
from datetime import datetime, timedelta

from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from contests import codes
from contests.hosting.checks import Report
from contests.live.focus import in_focus
from contests.models import Contest, Night
from contests.people import regulars, roster
from games.web.links import shareable_url

logger = logging.getLogger(__name__)

LINK_LIFETIME = timedelta(hours=1)
_LINK_SALT = "blockfall.hosting"
CODE_LENGTH = 8
MOST_NIGHTS = 20
_PERIOD_SECONDS = 600


def move_hosting(night: Night, device: str, after_changes: int | None = None) -> Report:
    """`after_changes` makes a link or a code work once: it fails if hosting has moved since."""
    if after_changes not in {None, night.host_changes}:
        raise ValidationError(_("This link has already been used."))
    night.host = device
    night.host_changes += 1
    night.save(update_fields=["host", "host_changes"])
    regulars.remember(device, list(roster.taking_part(night)))
    return lambda: _("Moved hosting to another device.")


def link_to(request: HttpRequest, contest: Contest) -> str:
    token = signing.dumps([contest.pk.hex, contest.night.host_changes], salt=_LINK_SALT)
    return shareable_url(request, reverse("take-hosting", args=[token]))


def read_link(token: str) -> tuple[Contest, int] | None:
    """The contest, and how often its host had changed when the link was made."""
    try:
        pk, changes = signing.loads(token, salt=_LINK_SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return None
    contest = Contest.objects.filter(pk=pk, night__in=Night.objects.open()).first()
    return (contest, changes) if contest else None


def _code(night: Night, period: int) -> str:
    """Once hosting has moved the code is another, so each works once."""
    facts = f"{night.pk} {night.host_changes} {period}"
    digest = salted_hmac("blockfall.take-over", facts, algorithm="sha256").digest()
    return "".join(codes.ALPHABET[byte % len(codes.ALPHABET)] for byte in digest[:CODE_LENGTH])


def _period(now: datetime) -> int:
    return int(now.timestamp()) // _PERIOD_SECONDS


def print_codes(now: datetime) -> None:
    lines = []
    for night in Night.objects.open().with_contests()[:MOST_NIGHTS]:
        scoreboard = in_focus(night)
        players = ", ".join(map(str, scoreboard.entrants if scoreboard else night.people.all()))
        code = _code(night, _period(now))
        lines.append(f"  {code[:4]} {code[4:]}  for the night {night.code} ({players})")
    logger.warning("To take over as host, type:\n%s", "\n".join(lines) or "  (no night is open)")


def night_for(typed: str, now: datetime) -> Night | None:
    code, period = codes.normalise(typed), _period(now)
    for night in Night.objects.open().with_contests():
        if any(constant_time_compare(code, _code(night, p)) for p in (period, period - 1)):
            return night
    return None
