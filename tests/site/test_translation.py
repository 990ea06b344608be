"""What players read is marked and extracted, and a catalog of it takes effect."""

import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from django.template.base import Lexer, TokenType

from tests.support import records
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
    found = {path.name: words for path in TEMPLATES if (words := Words(path.read_text()).found)}
    assert found == {}


@pytest.fixture
def shouting(tmp_path, settings):
    """A made-up language, in which each extracted message has "!!" before it."""
    program("msgfmt", "gettext")
    for folder in ["blockfall_site", "contests", "games", "static", "templates"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    folder = tmp_path / "locale" / "eo" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in ["django", "djangojs"]:
        extract = [sys.executable, "-m", "django", "makemessages", "-l", "eo", "-d", domain]
        subprocess.run(extract, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
        catalog = folder / f"{domain}.po"
        steps = f"msgen {catalog} | msgfilter --keep-header sed 's/^/!!/' | msgfmt --check-format -"
        subprocess.run(f"{steps} -o {catalog.with_suffix('.mo')}", shell=True, check=True)
    settings.LANGUAGES = [("en", "English"), ("eo", "Made up")]
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    return {"Accept-Language": "eo"}


def test_a_catalog_reaches_pages_refusals_and_scripts(db, guest, shouting):
    contest = records.contest(guest.device, ["<Ana>", "Bo"], turn_minutes=2)
    page = guest.get(contest.get_absolute_url(), headers=shouting).text
    for words in ['lang="eo"', "!!You have 2 minutes.", "!!Normal", "!!Down", "&lt;Ana&gt;"]:
        assert words in page
    refused = guest.post("/contests/new/", {"players": "Ana", "game": "fall"}, headers=shouting)
    assert "!!A contest needs" in refused.text
    assert '"!!%(rows)s rows cleared' in guest.get("/words.js", headers=shouting).text
    assert "!!" not in guest.get(contest.get_absolute_url()).text
