"""The links and codes with which another device becomes the host.

A link from the old host moves one night. A code from the server's terminal moves all of a host's
nights, and is for a host whose tablet has died, or whose server has another address.
"""

import logging
from datetime import datetime, timedelta

from django.core import signing
from django.db import transaction
from django.db.models import F, Max
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from contests import codes
from contests.hosting import actions, nights
from contests.models import Contest, LastSetUp, Night, Regular
from contests.nights.changing import changing, lock_hosts
from contests.people import regulars
from games.web.links import shareable_url

logger = logging.getLogger(__name__)

LINK_LIFETIME = timedelta(hours=1)
_LINK_SALT = "blockfall.hosting"
CODE_LENGTH = 8
MOST_HOSTS = 20
_NAMES_SHOWN = 8
_PERIOD_SECONDS = 600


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


def print_codes(now: datetime) -> None:
    lines = []
    for host in _latest_hosts():
        code = _code(host, _period(now))
        lines.append(f"  {code[:4]} {code[4:]}  for {_describe(host)}")
    logger.warning("To take over as host, type:\n%s", "\n".join(lines) or "  (nobody has hosted)")


def host_with(typed: str, now: datetime) -> str | None:
    """The device that a code stands for, unless it has been used or has run out."""
    code, period = codes.normalise(typed), _period(now)
    for host in _latest_hosts():
        if any(constant_time_compare(code, _code(host, each)) for each in (period, period - 1)):
            return host
    return None


@transaction.atomic
def take_over(typed: str, now: datetime, device: str) -> bool:
    """Moves a host's nights to the device and copies its regulars. False for an invalid code."""
    if (host := host_with(typed, now)) is None:
        return False
    lock_hosts(host, device)
    # Asked again under the lock, because two devices may have sent the same code.
    if host_with(typed, now) != host:
        return False
    LastSetUp.objects.filter(device=host).update(take_overs=F("take_overs") + 1)
    for night in Night.objects.filter(host=host).order_by("touched_at"):
        if not night.has_ended:
            actions.perform(night, nights.move_hosting, host=None, device=device)
            continue
        with changing(night.pk, affects_results=False) as ended:
            ended.host, ended.host_changes = device, ended.host_changes + 1
    regulars.copy_all(host, device)
    return True


def _latest_hosts() -> list[str]:
    """The devices that have hosted most recently, those with an open night first."""
    hosted = Night.objects.filter(people__isnull=False).values_list("host")
    last_seen = sorted(
        [
            *hosted.annotate(at=Max("touched_at")),
            *Regular.objects.values_list("device").annotate(at=Max("seen_at")),
        ],
        key=lambda row: row[1],
        reverse=True,
    )
    hosting = Night.objects.open().values_list("host", flat=True)
    return list(dict.fromkeys([*hosting, *(host for host, _ in last_seen)]))[:MOST_HOSTS]


def _describe(host: str) -> str:
    if night := Night.objects.open().filter(host=host).first():
        players = ", ".join(map(str, (night.focus.entrants if night.focus else night.people).all()))
        return f"the night {night.code} ({players})"
    last = Night.objects.filter(host=host).order_by("created_at").last()
    names = regulars.names_on(host) or [*map(str, last.people.all() if last else [])]
    who = f"the host of the ended night {last}" if last else "an earlier host"
    return f"{who} ({', '.join(names[:_NAMES_SHOWN])})"


def _code(host: str, period: int) -> str:
    used = LastSetUp.objects.filter(device=host).values_list("take_overs", flat=True).first()
    facts = f"{host} {used or 0} {period}"
    digest = salted_hmac("blockfall.take-over", facts, algorithm="sha256").digest()
    return "".join(codes.ALPHABET[byte % len(codes.ALPHABET)] for byte in digest[:CODE_LENGTH])


def _period(now: datetime) -> int:
    return int(now.timestamp()) // _PERIOD_SECONDS
