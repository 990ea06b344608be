"""The form for typing a night's code, and the lookup for the pages that a code leads to."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from contests import codes
from contests.access import TooManyGuessesError, watched_night
from contests.models import Night
from contests.nights.state import NightState
from games.web import languages, limits

View: TypeAlias = Callable[..., HttpResponse]


class CodeForm(NamedTuple):
    """A form for a night's code: its template, and the name of the route to which it leads."""

    template: str
    leads_to: str

    def enter(self, request: HttpRequest) -> HttpResponse:
        typed = request.POST.get("code") or request.GET.get("code", "")
        code = codes.normalise(typed)
        if len(code) == codes.LENGTH:
            own_language = languages.query_for(languages.named_in(request.GET))
            return redirect(reverse(self.leads_to, args=[code]) + own_language)
        return self._show(request, typed, typed and _("A code has six letters and digits."), 200)

    def finds_night(self, view: Callable[[HttpRequest, Night], HttpResponse]) -> View:
        @wraps(view)
        def finding(request: HttpRequest, code: str) -> HttpResponse:
            guesser, told = limits.guesser_of(request), request.headers.get("Night-Version")
            # A whole room asks at once for the version of which it has just been told.
            known = None if guesser.refusal else NightState.night_as_of(code, told)
            try:
                if night := known or watched_night(guesser, code):
                    return view(request, night)
            except TooManyGuessesError as refusal:
                return self._show(request, code, str(refusal), 429)
            cause = _("No game night has that code, or it ended more than seven days ago.")
            return self._show(request, code, cause, 404)

        return finding

    def _show(self, request: HttpRequest, typed: str, cause: str, status: int) -> HttpResponse:
        context = {"typed": typed, "cause": cause}
        context["language_named"] = languages.named_in(request.GET)
        return render(request, self.template, context, status=status)
