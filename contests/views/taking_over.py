"""The two ways in which another device becomes the host."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from contests.access import Role, roles_of
from contests.hosting import actions, moving
from contests.live.focus import in_focus
from contests.models import Contest
from contests.results.scoreboard import Scoreboard
from games.web import limits
from games.web.devices import device_of


def _take(request: HttpRequest, contest: Contest, after_changes: int) -> HttpResponse:
    try:
        move = {"device": device_of(request), "after_changes": after_changes}
        actions.perform(contest, moving.move_hosting, host=None, **move)
    except ValidationError:
        raise Http404 from None
    return redirect(contest)


@require_http_methods(["GET", "POST"])
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := moving.read_link(token)):
        raise Http404
    contest, changes = found
    if Role.HOST in roles_of(request, contest.night):
        return redirect(contest)
    if contest.night.host_changes != changes:
        raise Http404
    if request.method == "GET":
        return render(request, "contests/take_hosting.html", {"scoreboard": Scoreboard.of(contest)})
    return _take(request, contest, changes)


@require_http_methods(["GET", "HEAD", "POST"])
def by_code(request: HttpRequest) -> HttpResponse:
    def page(status: int = 200, **context: object) -> HttpResponse:
        return render(request, "contests/take_over.html", context, status=status)

    if request.method != "POST":
        return page()
    typed = request.POST.get("code")
    if not limits.TAKE_OVER_TRIES.spend(limits.address_of(request)):
        return page(429, typed=typed, cause=limits.TAKE_OVER_TRIES.refusal)
    if typed is None:
        moving.print_codes(timezone.now())
        return page(printed=True)
    if night := moving.night_for(typed, timezone.now()):
        latest = in_focus(night)
        contest = latest.contest if latest else night.contests.latest("created_at")
        return _take(request, contest, night.host_changes)
    cause = _("That is not a take-over code, or it has been used or has run out. Show a new one.")
    return page(typed=typed, cause=cause)
