"""The catalogs, and a made-up language: a third longer than English, with no plain letter."""

import re
from functools import cache
from string import ascii_letters

import polib

from tests.support.services import ROOT

LOCALE = ROOT / "blockfall_site" / "locale"
DOMAINS = ["django", "djangojs"]
TRANSLATED = sorted(folder.name for folder in LOCALE.iterdir())
# Django has to know the code.
MADE_UP = "eo"
# What a translation must pass on as it is.
FIXED = re.compile(r"(<[^>]+>|%(?:\(\w+\))?[.\d]*[sd%])")

_ACCENTED = "åƀçđéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž"
_ACCENTS = str.maketrans(ascii_letters, _ACCENTED + _ACCENTED.upper())


def catalog(language, domain, folder=LOCALE):
    return polib.pofile(str(folder / language / "LC_MESSAGES" / f"{domain}.po"))


def forms(entry):
    return [*entry.msgstr_plural.values()] or [entry.msgstr]


def made_up(english):
    parts = FIXED.split(english)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", text).translate(_ACCENTS) for text in parts[::2]]
    return "".join(parts)


def write_made_up(folder):
    (folder := folder / MADE_UP / "LC_MESSAGES").mkdir(parents=True)
    for domain in DOMAINS:
        entries = catalog("de", domain)
        for entry in entries:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: made_up(entry.msgid), 1: made_up(entry.msgid_plural)}
            else:
                entry.msgstr = made_up(entry.msgid)
        entries.save_as_mofile(str(folder / f"{domain}.mo"))


@cache
def _translations(language):
    return {e.msgid: forms(e)[0] for domain in DOMAINS for e in catalog(language, domain)}


def say(language, english):
    if language == "en":
        return english
    return made_up(english) if language == MADE_UP else _translations(language)[english]
