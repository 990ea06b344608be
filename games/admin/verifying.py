"""The admin's Verify action, for any number of sessions.

Each request does a second's work and answers with a form that asks for the next, which the page
sends by itself. So the work shows its progress, and stops when the page is left.
"""

import time
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from games.infrastructure.gil import sharing_the_gil
from games.models import GameSession
from games.review.verification import verify

STEP_SECONDS = 1.0
_ROWS_AT_ONCE = 50
# More would not fit the cookie that carries messages. All of them are flagged.
_MOST_FINDINGS_SHOWN = 5
_SELECTION = ("action", "select_across", ACTION_CHECKBOX_NAME)


class Progress(forms.Form):
    after = forms.UUIDField()
    total = forms.IntegerField(min_value=0)
    matching = forms.IntegerField(min_value=0)
    failed = forms.IntegerField(min_value=0)
    unfinished = forms.IntegerField(min_value=0)


def verify_some(
    site: admin.AdminSite, request: HttpRequest, sessions: QuerySet[GameSession]
) -> HttpResponse | None:
    """Verifies sessions for about a second, and returns the progress page that continues.

    Once all are done it returns None, and reports the outcome as messages.
    """
    sent = Progress(request.POST)
    tally: dict[str, Any] = dict.fromkeys(sent.fields, 0)
    tally |= sent.cleaned_data if sent.is_valid() else {"total": sessions.count()}
    findings, stop_at = [], time.monotonic() + STEP_SECONDS
    remaining = _in_order(sessions, tally["after"])
    for session in remaining:
        if not session.ended_at:
            tally["unfinished"] += 1
        elif found := verify(session):
            tally["failed"] += 1
            findings.append(f"{session} does not match its replay: {'; '.join(found)}.")
        else:
            tally["matching"] += 1
        tally["after"] = session.pk
        if time.monotonic() >= stop_at and next(remaining, None):
            return _progress_page(site, request, tally)
    if not sent.is_valid():
        for finding in findings[:_MOST_FINDINGS_SHOWN]:
            messages.error(request, finding)
    _report(request, tally)
    return None


def _in_order(sessions: QuerySet[GameSession], after: UUID | None) -> Iterator[GameSession]:
    rows = sessions.select_related(None).prefetch_related(None).defer(None).order_by("pk")
    while batch := list((rows.filter(pk__gt=after) if after else rows)[:_ROWS_AT_ONCE]):
        yield from sharing_the_gil(batch, every=1)
        after = batch[-1].pk


def _progress_page(
    site: admin.AdminSite, request: HttpRequest, tally: dict[str, Any]
) -> HttpResponse:
    selection = [(name, value) for name in _SELECTION for value in request.POST.getlist(name)]
    context = {
        **site.each_context(request),
        **tally,
        "title": "Verifying sessions",
        "done": tally["matching"] + tally["failed"] + tally["unfinished"],
        "fields": [*selection, *((name, str(value)) for name, value in tally.items())],
    }
    return TemplateResponse(request, "admin/games/gamesession/verifying.html", context)


def _report(request: HttpRequest, tally: dict[str, Any]) -> None:
    if tally["matching"]:
        messages.success(request, f"Verified: {tally['matching']:,} replayed to the stored result.")
    if tally["failed"]:
        messages.error(request, f"Failed: {tally['failed']:,}. Each is listed under Flags.")
    if tally["unfinished"]:
        messages.warning(request, f"Not checked: {tally['unfinished']:,} that had not ended.")
