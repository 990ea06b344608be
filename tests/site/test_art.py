import io
import re

import pytest
from fontTools.ttLib import TTFont

from art import font, wordmark
from tests.support import words
from tests.support.services import ROOT

STATIC = ROOT / "static"


def test_the_font_and_the_wordmark_are_those_that_the_drawings_give():
    files = [font.build(), (STATIC / "fonts" / "blocks.woff2").read_bytes()]
    built, kept = ([TTFont(io.BytesIO(f)).getTableData(t) for t in ["glyf", "cmap"]] for f in files)
    assert built == kept, "make art"
    assert wordmark.build() == (STATIC / "icons" / "wordmark.svg").read_text(), "make art"


@pytest.mark.parametrize("language", words.TRANSLATED)
def test_the_lettering_has_every_letter_of_each_language(language):
    said = "".join(words.forms(entry)[0] for entry in words.catalog(language, "djangojs"))
    drawn = TTFont(STATIC / "fonts" / "blocks.woff2").getBestCmap()
    assert {each for each in re.findall(r"[^\W_]|[!?¡¿]", said) if ord(each) not in drawn} == set()


def test_a_letter_that_no_font_has_is_an_empty_box():
    box = TTFont(STATIC / "fonts" / "blocks.woff2")["glyf"][".notdef"]
    assert box.endPtsOfContours == [3, 7]
