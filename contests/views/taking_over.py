"""How another device becomes the host: by a link, by a code, or as a club's owner."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from contests.access import Role, owned_clubs, roles_of
from contests.hosting import actions, nights, take_over
from contests.models import Contest, Night
from contests.results.scoreboard import Scoreboard
from games.web import limits
from games.web.devices import device_of


def offer_to_owner(request: HttpRequest, contest: Contest) -> HttpResponse | None:
    """What a club's owner gets in place of a host's page, on a device that is not the host."""
    night = contest.night
    if Role.HOST in roles_of(request, night):
        return None
    club = get_object_or_404(owned_clubs(request), nights__night=night)
    if night.has_ended:
        return redirect("club:night", club.pk, night.pk)
    context = {"scoreboard": Scoreboard.of(contest)}
    action = reverse("club-host-here", args=[club.pk, night.pk])
    return render(request, "contests/take_hosting.html", context | {"action": action})


@require_http_methods(["GET", "POST"])
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := take_over.read_link(token)):
        raise Http404
    contest, changes = found
    if Role.HOST in roles_of(request, contest.night):
        return redirect(contest)
    if contest.night.host_changes != changes:
        raise Http404
    if request.method == "GET":
        return render(request, "contests/take_hosting.html", {"scoreboard": Scoreboard.of(contest)})
    try:
        move = {"device": device_of(request), "after_changes": changes}
        actions.perform(contest, nights.move_hosting, host=None, **move)
    except ValidationError:
        raise Http404 from None
    return redirect(contest)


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
        take_over.print_codes(timezone.now())
        return page(printed=True)
    if take_over.take_over(typed, timezone.now(), device_of(request)):
        return _to_the_latest_night(request)
    cause = _("That is not a take-over code, or it has been used or has run out. Show a new one.")
    return page(typed=typed, cause=cause)


def _to_the_latest_night(request: HttpRequest) -> HttpResponse:
    night = Night.objects.filter(host=device_of(request)).order_by("touched_at").last()
    if night and night.is_readable and (last := night.contests.order_by("created_at").last()):
        return redirect(night.focus or last)
    return redirect("new-contest")
