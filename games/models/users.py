from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _


def name_key(username: str) -> str:
    """What two spellings of one name share. Tablets add capitals and trailing spaces."""
    return AbstractUser.normalize_username(username).strip().casefold()


class CaseBlindUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=name_key(username or ""))


class User(AbstractUser):
    # A column of its own, because SQLite folds the case of ASCII letters only.
    username_key = models.TextField(unique=True, editable=False)

    objects: ClassVar[CaseBlindUserManager] = CaseBlindUserManager()

    REQUIRED_FIELDS: ClassVar[list[str]] = []

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def has_new_password(self) -> bool:
        """True from `set_password` until the save that stores it is complete."""
        return getattr(self, "_password", None) is not None

    def clean(self) -> None:
        super().clean()
        # A form that has already refused the name passes None.
        twins = User.objects.filter(username_key=name_key(self.username or ""))
        if twins.exclude(pk=self.pk).exists():
            raise ValidationError({"username": _("That name is taken.")})
