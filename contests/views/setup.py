from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from contests import names, setup
from contests.access import hosted_contest
from contests.forms import ContestForm
from contests.topics import announce_change
from games.catalog import CATALOG, default_game
from games.web import limits
from games.web.devices import device_of


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = ContestForm(request.POST)
    else:
        form = ContestForm(initial=_carried_over(request))
    if form.is_valid():
        if limits.NEW_CONTESTS.spend(limits.address_of(request)):
            token = form.cleaned_data["token"]
            contest = setup.create_contest(device_of(request), form.plan(), token)
            announce_change(contest)
            return redirect(contest)
        form.add_error(None, limits.NEW_CONTESTS.refusal)
    return render(request, "contests/new.html", {"form": form, "games": CATALOG})


def _carried_over(request: HttpRequest) -> dict[str, object]:
    """The game and speed of the page on which "Pass the phone" was switched on."""
    entry = CATALOG.get(request.GET.get("game", "")) or default_game()
    speed = request.GET.get("speed")
    return {
        "game": entry.key,
        "speed": speed if speed in entry.rules.paces else entry.rules.default_speed,
        "steady": request.GET.get("steady") == "true",
    }


@require_POST
def split_names(request: HttpRequest) -> HttpResponse:
    """For the set-up page's script, so that a pasted list is read in one place only."""
    return JsonResponse({"names": names.split_list(request.POST.get("text", ""))})


@require_POST
def rematch(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = hosted_contest(request, contest_id)
    if not limits.NEW_CONTESTS.spend(limits.address_of(request)):
        return render(
            request, "errors/limit.html", {"cause": limits.NEW_CONTESTS.refusal}, status=429
        )
    follow_up = setup.rematch(contest)
    announce_change(follow_up)
    return redirect(follow_up)
