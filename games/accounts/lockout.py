from typing import Any

from axes.utils import reset
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.models.users import User, name_key

# The width of django-axes' column. Normalising a name and folding its case can both lengthen it.
_LONGEST_KEPT = 255


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name under which django-axes counts a sign-in attempt: the same for `Sam ` and `sam`."""
    return name_key((credentials or request.POST).get("username") or "")[:_LONGEST_KEPT]


@receiver(post_save, sender=User)
def _forgive_attempts(instance: User, **kwargs: Any) -> None:
    """Clears an account's failed sign-ins when it gets a new password, which ends a lock-out."""
    if instance.has_new_password:
        reset(username=instance.username_key[:_LONGEST_KEPT])
