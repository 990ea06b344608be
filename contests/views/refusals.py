from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from contests.models import Contest


def refused(request: HttpRequest, back: Contest | str, refusal: ValidationError) -> HttpResponse:
    """Renders a refusal as its own page, for a request that has no form to show again.

    The page links to `back`, which is an address, or a contest whose night to return to.
    """
    context = {"back" if isinstance(back, str) else "contest": back, "cause": refusal.messages[0]}
    status = 429 if getattr(refusal, "code", None) == "limit" else 409
    return render(request, "contests/refused.html", context, status=status)
