"""What players read is marked, and each catalog has all of it and nothing else."""

import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import django
import polib
import pytest
from django.template.base import Lexer, TokenType

from blockfall_site.web import borrowed_words
from tests.support import words
from tests.support.services import ROOT, program

TEMPLATES = [
    path
    for path in sorted((ROOT / "templates").rglob("*.html"))
    if "admin" not in path.parent.parts[len(ROOT.parts) :]
]
NOT_PROSE = re.compile(r"block (\w*layout|\w+_attributes|way_out)|blocktranslate")


class Words(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.found, skipping = [], False
        for token in Lexer(source).tokenize():
            if token.token_type is TokenType.TEXT and not skipping:
                self.feed(token.contents)
            elif NOT_PROSE.match(token.contents):
                skipping = True
            elif token.contents in {"endblock", "endblocktranslate"}:
                skipping = False
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in {"aria-label", "alt", "placeholder", "title"}:
                self.handle_data(value)

    def handle_data(self, data):
        self.found += re.findall(r"[A-Za-z]{2,}", data.replace("Blockfall", ""))


def test_no_template_has_a_word_outside_a_translated_sentence():
    assert Words('<p title="One">{% translate "Two" %} three</p>').found == ["One", "three"]
    found = {path.name: bare for path in TEMPLATES if (bare := Words(path.read_text()).found)}
    assert found == {}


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


def test_what_we_borrow_from_django_is_still_its_wording(extracted):
    theirs = set()
    for app in ["conf", "contrib/auth"]:
        theirs |= keys(words.catalog("en", "django", Path(django.__path__[0], app, "locale")))
    borrowed = keys(e for e in extracted["django"] if "borrowed_words" in e.occurrences[0][0])
    assert len(borrowed) == len(borrowed_words.MESSAGES)
    assert borrowed <= theirs
