from django.db import models
from django.utils.crypto import salted_hmac


def key_digest() -> str:
    return salted_hmac("key in use", "", algorithm="sha256").hexdigest()


class Release(models.Model):
    """One row, for the release that last migrated the database.

    Older releases read it in plain SQL, so its table and column keep their names.
    """

    version = models.CharField(max_length=32)
    # A hash of the secret key that `serve` last used, so that `backup` can tell if it has another.
    key_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.version


class LastRun(models.Model):
    """One row with the server's last address and clock reading, to notice when either changes."""

    address = models.TextField(blank=True, help_text="The one that it told the host to open.")
    seen_at = models.DateTimeField(help_text="When it last read the clock.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.address} at {self.seen_at}"


class ClockGap(models.Model):
    """A span of clock time that no running server saw: it was off, or the clock jumped forward."""

    start = models.DateTimeField()
    end = models.DateTimeField()
    readings_since = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"
