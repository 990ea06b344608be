"""The link with which a new installation gets its first admin. There is no default password."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from games.models import User

LINK_LIFETIME = timedelta(days=1)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="blockfall.first-admin")


def _is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_path() -> str | None:
    return reverse("first-admin", args=[_signer().sign("admin")]) if _is_needed() else None


def accepts(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return _is_needed()
