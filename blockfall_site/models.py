from django.db import models
from django.utils.crypto import salted_hmac


def key_digest() -> str:
    return salted_hmac("key in use", "", algorithm="sha256").hexdigest()


class Release(models.Model):
    """One row, for the release that last migrated the database.

    Older releases read it in plain SQL, so its table and column keep their names.
    """

    version = models.CharField(max_length=32)
    # Of the secret key that `serve` last used, so that `backup` can tell if it has another.
    key_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.version
