"""A club as JSON and CSV, for its owner."""

from uuid import UUID
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from contests.access import owned_club
from contests.clubs import exports
from contests.clubs.history import History
from games.web import csv_styles
from games.web.spreadsheets import csv_response, long_csv_response
from games.web.streaming import streamed


def _history(request: HttpRequest, club_id: UUID) -> History:
    return History(owned_club(request, club_id))


def _zone(request: HttpRequest) -> ZoneInfo | None:
    """The browser's time zone, in which the pages show their dates. None means the server's."""
    name = request.GET.get("zone", "")
    return ZoneInfo(name) if name in available_timezones() else None


@require_safe
def season_json(request: HttpRequest, club_id: UUID) -> HttpResponse:
    history = _history(request, club_id)
    table = exports.table_json(history, history.current)
    return JsonResponse({"link": history.club.shared_url, "table": table})


@require_safe
def seasons_csv(request: HttpRequest, club_id: UUID) -> HttpResponse:
    table = exports.tables_csv(_history(request, club_id))
    return csv_response("seasons.csv", table, csv_styles.asked_for(request))


@require_safe
def results_csv(request: HttpRequest, club_id: UUID) -> StreamingHttpResponse:
    rows = exports.results_csv(_history(request, club_id), _zone(request))
    return long_csv_response(
        "results.csv", exports.RESULT_COLUMNS, rows, csv_styles.asked_for(request)
    )


@require_safe
def everything_json(request: HttpRequest, club_id: UUID) -> StreamingHttpResponse:
    chunks = streamed(exports.everything_json(_history(request, club_id), _zone(request)))
    headers = {"Content-Disposition": content_disposition_header(True, "club.json") or ""}
    return StreamingHttpResponse(chunks, "application/json", headers=headers)
