from collections.abc import Collection
from typing import Any, ClassVar

import regex
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

_MAKE_AN_ADMIN = ("is_active", "is_staff", "is_superuser")
# Many scripts write vowels as marks, and some need joiners or a sign of their own within a word.
_NAME = regex.compile(
    r"(?:(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}@.+_-]"
    r"[\p{M}\u200c\u200d\u00b7\u05f3\u0f0b\u30fb]*)+"
)
_INVISIBLE = regex.compile(r"(?<=.)(?=\p{Default_Ignorable_Code_Point})[\p{M}\u200c\u200d]")


def validate_username(username: str) -> None:
    if not _NAME.fullmatch(username):
        raise ValidationError(
            _(
                "Enter a valid username. This value may contain only letters, "
                "numbers, and @/./+/-/_ characters."
            ),
            code="invalid",
        )


def name_key(username: str) -> str:
    """A username normalised for comparison, since tablets add capitals and trailing spaces."""
    return AbstractUser.normalize_username(_INVISIBLE.sub("", username)).strip().casefold()


class CaseBlindUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=name_key(username or ""))

    def needs_one_of(self, ids: Collection[int]) -> bool:
        """True if removing these users would remove the last admin who can sign in."""
        admins = self.filter(**dict.fromkeys(_MAKE_AN_ADMIN, True))
        return admins.exists() and not admins.exclude(pk__in=ids).exists()


class User(AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        help_text=_("Letters, digits and @ . + - _ only."),
        validators=[validate_username],
        error_messages={"unique": _("That name is taken.")},
    )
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
