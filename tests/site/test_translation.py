"""Each catalog has all the marked messages and no others. The browser tests find unmarked ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import django
import polib
import pytest

from blockfall_site.web import django_messages
from tests.support import words
from tests.support.services import ROOT, program


def keys(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    program("xgettext", "gettext")
    copy = tmp_path_factory.mktemp("source")
    for folder in ["blockfall_site", "contests", "games", "static", "templates"]:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("locale"))
    (copy / "locale").mkdir()
    for domain in words.DOMAINS:
        extract = [sys.executable, "-m", "django", "makemessages", "-l", "de", "-d", domain]
        subprocess.run(extract, cwd=copy, env={"PATH": os.environ["PATH"]}, check=True)
    return {domain: words.catalog("de", domain, copy / "locale") for domain in words.DOMAINS}


def test_each_language_on_offer_has_a_catalog(settings):
    assert sorted(dict(settings.LANGUAGES).keys() - {"en"}) == words.TRANSLATED


@pytest.mark.parametrize("domain", words.DOMAINS)
@pytest.mark.parametrize("language", words.TRANSLATED)
class TestCatalog:
    def test_it_has_the_messages_of_the_source(self, extracted, language, domain):
        assert keys(words.catalog(language, domain)) == keys(extracted[domain]), "make messages"

    def test_each_is_translated(self, language, domain):
        entries = words.catalog(language, domain)
        assert [entry.msgid for entry in entries if not entry.translated()] == []

    def test_each_keeps_its_placeholders_and_markup(self, language, domain):
        for entry in words.catalog(language, domain):
            for place, form in enumerate(words.forms(entry)):
                english = entry.msgid_plural if place else entry.msgid
                assert sorted(words.FIXED.findall(form)) == sorted(words.FIXED.findall(english))
                # Some are put into attributes.
                assert '"' not in words.FIXED.sub("", form)

    def test_the_compiled_file_says_the_same(self, language, domain):
        source = words.catalog(language, domain)
        said = [
            {(entry.msgctxt, entry.msgid): words.forms(entry) for entry in entries}
            for entries in [source, polib.mofile(source.fpath.removesuffix("po") + "mo")]
        ]
        assert said[0] == said[1], "make messages"


def test_the_messages_of_djangos_that_we_translate_are_still_its_wording(extracted):
    theirs = set()
    for app in ["conf", "contrib/auth"]:
        theirs |= keys(words.catalog("en", "django", Path(django.__path__[0], app, "locale")))
    borrowed = keys(e for e in extracted["django"] if "django_messages" in e.occurrences[0][0])
    assert len(borrowed) == len(django_messages.MESSAGES)
    assert borrowed <= theirs
