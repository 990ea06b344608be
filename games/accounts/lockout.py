from typing import Any

from django.http import HttpRequest

from games.models.users import name_key


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For django-axes, so that `Sam ` and `sam` use up the same attempts."""
    return name_key((credentials or request.POST).get("username") or "")
