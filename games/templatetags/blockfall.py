from datetime import date, datetime
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.conf import settings
from django.http import QueryDict
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import localtime

from games.catalog import CATALOG, Entry
from games.web import languages, links

register = template.Library()
register.filter("for_this_machine_only", links.is_for_this_machine_only)

# Strokes on a 24 by 24 grid.
_ICONS = {
    "left": "M15 5l-7 7 7 7",
    "right": "M9 5l7 7-7 7",
    "grip": "M9 6h.01M15 6h.01M9 12h.01M15 12h.01M9 18h.01M15 18h.01",
    "soft_drop": "M5 9l7 7 7-7",
    "hard_drop": "M12 3v12M6 10l6 6 6-6M5 21h14",
    "rotate_cw": "M19.5 13a7.5 7.5 0 1 1-2.5-6.6L20 9M20 3.5V9h-5.5",
    "rotate_ccw": "M4.5 13a7.5 7.5 0 1 0 2.5-6.6L4 9M4 3.5V9h5.5",
    "hold": "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
    "hand": "M8 13.5V3.5a1.7 1.7 0 0 1 3.4 0V9l6.8 1.3a2.5 2.5 0 0 1 2 2.7L19 22H9.5L3.7 15"
    "a1.6 1.6 0 0 1 2.3-2.2z",
    "pause": "M8 5v14M16 5v14",
    "close": "M6 6l12 12M18 6L6 18",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "globe": "M12 3a9 9 0 1 0 .01 0zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "phone": "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 17.5h2",
    "heart": "M12 20.5C5 16 3 12 3 8.8A4.7 4.7 0 0 1 12 7a4.7 4.7 0 0 1 9 1.8c0 3.2-2 6.7-9 11.7z",
    "star": "M12 3l2.7 6 6.3.6-4.8 4.4 1.4 6.5-5.6-3.4-5.6 3.4L7.8 14 3 9.6 9.3 9z",
    "flame": "M12.5 2.5c0 5 6 7 6 12.5a6.5 6.5 0 0 1-13 0c0-2.5 1-4.5 2.5-6l1.5 3c1-3 0-6.5 3-9.5z",
    "laugh": "M12 2.5a9.5 9.5 0 1 0 .01 0zM9 9v.5M15 9v.5M7.8 13.5a4.3 4.3 0 0 0 8.4 0z",
    "gear": "M12 5.5a6.5 6.5 0 1 0 .01 0zM12 10.5a1.5 1.5 0 1 0 .01 0zM12 2.5v3"
    "M12 18.5v3M2.5 12h3M18.5 12h3M5.3 5.3l2 2M16.7 16.7l2 2M5.3 18.7l2-2"
    "M16.7 7.3l2-2",
}


@register.filter
def clock(milliseconds: int) -> str:
    """Game time as 4:07, or 1:04:07."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def local_date(moment: datetime) -> SafeString:
    markup = '<time datetime="{}" data-style="day">{}</time>'
    return format_html(markup, moment.isoformat(), f"{localtime(moment):%Y-%m-%d}")


@register.filter
def calendar_day(day: date) -> SafeString:
    """A `<time>` for a calendar day, which the page's script does not shift to another zone."""
    markup = '<time datetime="{}" data-as-written>{}</time>'
    return format_html(markup, day.isoformat(), date_format(day, "MONTH_DAY_FORMAT"))


@register.filter
def local_time(moment: datetime) -> SafeString:
    """A time that the page's script rewrites in the reader's own zone."""
    return format_html(
        '<time datetime="{}">{}</time>', moment.isoformat(), f"{moment:%Y-%m-%d %H:%M} UTC"
    )


@register.filter
def percent_of(part: float, whole: float = 100) -> str:
    """`part` as a percentage of `whole`, for SVG attributes, so never with a decimal comma."""
    return f"{100 * part / (whole or 1):.2f}%"


@register.inclusion_tag("parts/languages.html", takes_context=True)
def language_picker(
    context: template.Context, action: str = "", *, by_address: bool = False
) -> dict[str, Any]:
    """The language picker. With `by_address` it is links for this page, which need no cookie."""
    request = context.get("request")
    query = request.GET.copy() if request else QueryDict(mutable=True)
    query.pop(languages.FIELD, None)
    picker: dict[str, Any] = {
        "languages": settings.LANGUAGES,
        "current": languages.current(),
        "query": query.urlencode(),
    }
    if by_address or not request:
        return picker
    here = f"{escape_uri_path(request.path)}?{query.urlencode()}".removesuffix("?")
    # Not a hidden field, which a program that reads a page's fields would send with its own form.
    return picker | {"action": action or reverse("language", query={"next": here})}


@register.simple_tag
def catalog() -> list[Entry]:
    return list(CATALOG.values())


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        _ICONS[name],
    )


@register.filter
@lru_cache(maxsize=64)
def as_qr_code(url: str) -> SafeString:
    # The SVG is paths only; nothing of `url` appears in it as text.
    svg = segno.make_qr(url).svg_inline(omitsize=True, border=3, light="#fff", svgclass=None)
    return mark_safe(svg)  # noqa: S308


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, as_qr_code(url)
    )
