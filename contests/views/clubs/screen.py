"""A television that is left on a club's link."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from contests.clubs import announcing, next_night
from contests.clubs.history import History
from contests.models import Club, Night
from contests.models.nights import NEW_NIGHT_AFTER
from contests.views.clubs.pages import Visit, club_page
from contests.views.screen import screen_page

MOST_ROWS = 8


def _night_on_show(club: Club) -> Night | None:
    """One that has ended stays up for the rest of the evening."""
    just_ended = Night.objects.filter(
        kept__club=club, ended_at__gt=timezone.now() - NEW_NIGHT_AFTER
    )
    return next_night.under_way(club) or just_ended.order_by("ended_at").last()


def _version(night: Night | None) -> str:
    """Between nights it changes hourly, which brings any change to the table in."""
    return str(night.pk) if night else f"{timezone.now():%Y-%m-%d %H}"


@club_page
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    night = _night_on_show(visit.club)
    follows = {"url": f"{visit.base}tv/version/", "version": _version(night)}
    if night:
        return screen_page(request, night, follows=follows)
    history = History(visit.club)
    context = {
        "season": history.current,
        "table": history.table(history.current)[:MOST_ROWS],
        "welcome": announcing.welcome([each for each in history.last_winners if each.name]),
        "page": follows,
    }
    return visit.render(request, "screen", context)


@club_page
def version(request: HttpRequest, visit: Visit) -> HttpResponse:
    return HttpResponse(_version(_night_on_show(visit.club)), "text/plain")
