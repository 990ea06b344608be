"""Picks the number format for countries that differ from their language's usual one."""

from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

SWISS, MEXICAN = "de-ch", "es-mx"

# One code stands for all that write alike, so that their screens share an audience. Each has a
# module in blockfall_site/formats. The countries are those for which browsers write the same.
_MEXICO_AND_THE_LIKE = "mx 419 us br bz cu do gt hn ni pa pe pr sv"
_WRITES_LIKE = {
    **{f"es-{country}": MEXICAN for country in _MEXICO_AND_THE_LIKE.split()},
    **{f"de-{country}": SWISS for country in ["ch", "li"]},
}


def language_in(tag: str) -> str:
    return tag.partition("-")[0]


def locale_for(tag: str) -> str:
    """The locale for a browser's language tag: `es-mx` for `es-us`, but plain `es` for `es-ar`."""
    return _WRITES_LIKE.get(tag, language_in(tag))


def browsers_tags(request: HttpRequest) -> list[str]:
    """The browser's language tags, in lower case, the favourite first."""
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    return [tag for tag, _ in accepted]
