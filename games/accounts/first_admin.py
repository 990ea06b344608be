"""The link with which a new installation gets its first admin. There is no default password."""

from datetime import timedelta

from django.contrib.admin.models import ADDITION, LogEntry
from django.core import signing
from django.urls import reverse

from games.models import User

LINK_LIFETIME = timedelta(days=1)
_USED = "Made the first admin, by the set-up link."


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="blockfall.first-admin")


def _is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def _edition() -> str:
    """The value that the set-up link signs. Each use changes it, so a used link stays invalid.

    That holds even if the admin that it made is deleted.
    """
    return f"admin{LogEntry.objects.filter(change_message__startswith=_USED).count() or ''}"


def setup_path() -> str | None:
    return reverse("first-admin", args=[_signer().sign(_edition())]) if _is_needed() else None


def accepts(token: str) -> bool:
    try:
        edition = _signer().unsign(token, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return edition == _edition() and _is_needed()


def note_used(admin: User) -> None:
    LogEntry.objects.log_actions(admin.pk, User.objects.filter(pk=admin.pk), ADDITION, _USED)
