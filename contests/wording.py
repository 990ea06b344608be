"""Lists, as the current language writes them."""

from collections.abc import Iterable, Sequence

import regex
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

MOST_NAMED = 2
_SOUNDS_LIKE_I = regex.compile(r"(?i)h?[i\u00ed](?![aeo])")


def listed(items: Iterable[object]) -> str:
    texts = [str(item) for item in items]
    if texts and _SOUNDS_LIKE_I.match(texts[-1]):
        # Translators: Spanish turns "y" into "e" here. Other languages keep their usual word.
        return get_text_list(texts, pgettext("before a name such as Ida", "and"))
    return get_text_list(texts, _("and"))


def named_or_counted(players: Sequence[object]) -> str:
    """The players' names if there are only a few, or else their number."""
    if len(players) <= MOST_NAMED:
        return listed(players)
    words = ngettext("%(count)d player", "%(count)d players", len(players))
    return words % {"count": len(players)}
