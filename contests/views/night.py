"""The host's page of the night's results and replays, during it and afterwards."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.access import Role, contest_for
from contests.models import Club, Contest, Night
from contests.nights import lifetime
from contests.results.night import NightResults
from contests.views.context import night_context
from contests.views.taking_over import offer_to_owner


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    contest = contest_for(request, contest_id, Role.HOST, Role.OWNER)
    return offer_to_owner(request, contest) or night_page(request, contest)


def night_page(
    request: HttpRequest, contest: Contest, wanted: Contest | None = None
) -> HttpResponse:
    night, results = contest.night, NightResults.of(contest.night)
    context = night_context(results, request.GET.get("page", ""), wanted) | {
        "contest": contest,
        "wanted": wanted,
        "club": Club.objects.of_night(night),
        "newest": results.newest,
        "undecided_heats": [heats for heats in results.heats.values() if not heats.is_decided],
        "can_be_carried_on": lifetime.can_be_carried_on(night),
        "night_before": _a_contest_of_the_night_before(night),
    }
    return render(request, "contests/night.html", context)


def _a_contest_of_the_night_before(night: Night) -> Contest | None:
    earlier = Contest.objects.filter(night__host=night.host, night__created_at__lt=night.created_at)
    last = earlier.select_related("night").order_by("night__created_at").last()
    return last if last and last.night.is_readable else None
