"""Results as JSON and CSV, for the host, a club's owner and staff."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from contests.access import Role, contest_for
from contests.results import exports
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from games.web import csv_styles
from games.web.spreadsheets import csv_response

_READERS = (Role.HOST, Role.OWNER, Role.STAFF)


def _scoreboard(request: HttpRequest, contest_id: UUID) -> Scoreboard:
    return Scoreboard.of(contest_for(request, contest_id, *_READERS))


def _results(request: HttpRequest, contest_id: UUID) -> NightResults:
    return NightResults.of(contest_for(request, contest_id, *_READERS).night)


@require_safe
def standings_json(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return JsonResponse(exports.standings_json(_scoreboard(request, contest_id)))


@require_safe
def standings_csv(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    table = exports.standings_csv(_scoreboard(request, contest_id))
    return csv_response("standings.csv", table, csv_styles.asked_for(request))


@require_safe
def night_json(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return JsonResponse(exports.night_json(_results(request, contest_id)))


@require_safe
def night_csv(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    table = exports.night_csv(_results(request, contest_id))
    return csv_response("night.csv", table, csv_styles.asked_for(request))
