"""Moves a night that is under way to another device, and makes the link that offers it."""

from datetime import timedelta

from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from contests.hosting.checks import Report
from contests.models import Contest, Night
from contests.people import regulars, roster
from games.web.links import shareable_url

LINK_LIFETIME = timedelta(hours=1)
_LINK_SALT = "blockfall.hosting"


def move_hosting(night: Night, device: str, after_changes: int | None = None) -> Report:
    """`after_changes` makes a link work once: it fails if hosting has moved since."""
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
