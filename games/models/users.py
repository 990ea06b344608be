from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

_MAKE_AN_ADMIN = ("is_active", "is_staff", "is_superuser")


def name_key(username: str) -> str:
    """What two spellings of one name share. Tablets add capitals and trailing spaces."""
    return AbstractUser.normalize_username(username).strip().casefold()


class CaseBlindUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=name_key(username or ""))

    def needs_one_of(self, ids: Collection[int]) -> bool:
        """Whether there is an admin who can sign in, and would be none without these."""
        admins = self.filter(**dict.fromkeys(_MAKE_AN_ADMIN, True))
        return admins.exists() and not admins.exclude(pk__in=ids).exists()


class User(AbstractUser):
    # A column of its own, because SQLite folds the case of ASCII letters only.
    username_key = models.TextField(unique=True, editable=False)
    language = models.CharField(
        max_length=16, blank=True, editable=False, help_text="Empty until one is picked."
    )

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
        stays_admin = all(getattr(self, name) for name in _MAKE_AN_ADMIN)
        if self.pk and not stays_admin and User.objects.needs_one_of([self.pk]):
            raise ValidationError("This is the only admin. Make another one first.")
