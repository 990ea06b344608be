from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests import nights, setup
from contests.access import hosted_contest, readable_contest
from contests.honours import honoured
from contests.views.contest import contest_context
from games.web.spreadsheets import csv_response


@require_safe
def page(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    tonight = nights.scoreboards(hosted_contest(request, contest_id))
    newest = tonight[-1]
    context = contest_context(request, newest) | {
        "scoreboards": [*map(honoured, tonight)],
        "table": nights.table(tonight),
        "next_heat": setup.next_heat(newest.contest),
    }
    return render(request, "contests/night.html", context)


def _table(request: HttpRequest, contest_id: UUID) -> list[nights.TableRow]:
    return nights.table(nights.scoreboards(readable_contest(request, contest_id)))


@require_safe
def table_json(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    return JsonResponse({"table": [row.published for row in _table(request, contest_id)]})


@require_safe
def table_csv(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    rows = [row.published.values() for row in _table(request, contest_id)]
    return csv_response("night.csv", [nights.TABLE_COLUMNS, *rows])
