from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse


def unlisted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Asks search engines to leave the view's pages out."""

    @wraps(view)
    def asking_robots_to_pass(request: HttpRequest, **route: Any) -> HttpResponse:
        response = view(request, **route)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return asking_robots_to_pass
