from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from contests.models import Contest


def refused(request: HttpRequest, contest: Contest, refusal: ValidationError) -> HttpResponse:
    """For a request that has no form to be shown again."""
    context = {"contest": contest, "cause": refusal.messages[0]}
    status = 429 if getattr(refusal, "code", None) == "limit" else 409
    return render(request, "contests/refused.html", context, status=status)
