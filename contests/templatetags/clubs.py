"""Tags for a club's pages. They build in Python what a template's loop would be too slow for."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from contests.clubs import today
from contests.clubs.history import PastNight
from contests.models import AccountLink, Member
from contests.rules.season import Result
from contests.templatetags.nights import badge

register = template.Library()

# The most uncounted nights shown in a row of the table. The member's own page has them all.
MOST_SPARE_NIGHTS = 4


@register.simple_tag(takes_context=True)
def member_link(context: Any, member: Member) -> SafeString:
    if not member.name:
        return format_html('<span class="who">{}<i>{}</i></span>', badge(member.badge), member)
    markup = '<a class="who" href="{}members/{}/">{}<bdi translate="no">{}</bdi></a>'
    return format_html(markup, context["base"], member.pk, badge(member.badge), member.name)


@register.simple_tag(takes_context=True)
def night_chips(context: Any, results: list[Result]) -> SafeString:
    spare = [result for result in results if not result.counts]
    left_out = set(spare[:-MOST_SPARE_NIGHTS])
    known = context.render_context.setdefault("night links", {})
    language, chips = get_language(), []
    for result in results:
        if result not in left_out:
            if result.night not in known:
                known[result.night] = _ends(context["base"], context["history"].night(result.night))
            start, end = known[result.night]
            chips += [start, _middle(result.points, result.place, result.counts, language), end]
    return mark_safe("".join(chips))  # noqa: S308


@register.simple_tag
def todays_tables(account: int | None, day: date) -> list[tuple[AccountLink, list[today.Row]]]:
    """The day's table for each of the account's clubs. Empty where it hides its own results."""
    account_links = AccountLink.objects.filter(account=account or 0, agreed=True).select_related(
        "member__club"
    )
    return [
        (
            account_link,
            today.table(account_link.member.club, day, account_link.account_id)
            if account_link.shows_bests
            else [],
        )
        for account_link in account_links
    ]


@register.simple_tag
def member_options(members: Iterable[Member]) -> SafeString:
    markup = '<option value="{}" translate="no">{}</option>'
    return format_html_join("", markup, ((each.pk, each.name) for each in members))


def _ends(base: str, night: PastNight) -> tuple[str, str]:
    day = '<time datetime="{}" data-style="short">{}</time></a> '
    return (
        format_html('<a href="{}nights/{}/">', base, night.pk),
        format_html(day, night.began_at.isoformat(timespec="minutes"), f"{night.began_at:%m-%d}"),
    )


@lru_cache(maxsize=512)
def _middle(points: int, place: int, counts: bool, _language: str) -> str:
    if counts:
        return format_html("<b>{}</b><span>{}</span>", points, ordinal(place))
    markup = '<s>{}</s><span class="visually-hidden">{}</span><span>{}</span>'
    return format_html(markup, points, _("does not count"), ordinal(place))
