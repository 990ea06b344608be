from django.db import models


class Release(models.Model):
    """One row, for the release that last migrated the database.

    Older releases read it in plain SQL, so its table and column keep their names.
    """

    version = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.version
