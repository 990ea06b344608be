from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from contests.names import check_distinct, clean_name, entries

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana\nBo Lee\nCy",
        "\ufeffAna\r\n\r\nBo Lee\r\nCy\r\n",
        "Ana, Bo Lee,Cy,",
        "Ana;Bo Lee; Cy",
        "Ana\tBo Lee\t\tCy",
        "1. Ana\n2) Bo Lee\n3.Cy",
        "- Ana\n-Bo Lee\n• Cy",
        " * Ana,\n\u00a0Bo Lee\u00a0\nCy",
        '"Ana","Bo Lee","Cy"',
        "Ana，Bo Lee、Cy",
        "-\tAna\r\n-\tBo Lee\r\n*\tCy",
        "- Ana\n-\n- Bo Lee\n- Cy\n- ",
        '\ufeff"Ana"\n2. "Bo Lee"\n-"Cy"',
    ],
)
def test_pasting_and_typing_agree(pasted):
    assert (
        entries(["", pasted, ""])
        == entries(["Ana", " Bo Lee ", "", "Cy"])
        == ["Ana", "Bo Lee", "Cy"]
    )


def test_a_marker_goes_whatever_the_name_begins_with():
    assert entries(['-🎉\n-2Pac\n3. "Lee, Bo"']) == ["🎉", "2Pac", "Lee, Bo"]


def test_in_separate_boxes_names_are_taken_as_typed():
    assert entries(['A,"B"', "1. FC", "-x"]) == ['A,"B"', "1. FC", "-x"]


def test_a_pasted_list_keeps_what_only_looks_like_punctuation():
    pasted = '"Lee, ""Bo"""\n1.5 pints\n-_-\n*star*\nJo-Ann\n"Big" Al'
    assert entries([pasted]) == ['Lee, "Bo"', "1.5 pints", "-_-", "*star*", "Jo-Ann", '"Big" Al']


@pytest.mark.parametrize("name", ["W" * 24, FAMILY * 24, "عبد الرحمن", "<b>", "é" * 24, "🇳🇿"])
def test_any_script_is_accepted_up_to_24_characters_as_people_count_them(name):
    assert clean_name(f" {name}\u200b") == name


def test_names_are_composed():
    assert clean_name("Zoe\u0308") == "Zoë"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("W" * 25, "too long"),
        (FAMILY * 25, "too long"),
        ("a" + "\u0301" * 400, "too long"),
        ("", "can be seen"),
        ("\u200d\u3164\u2800\ufe0f", "can be seen"),
        ("A\0na", "control character"),
    ],
    ids=range(6),
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(ValidationError, match=cause):
        clean_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana", "ANA"),
        ("Bo Lee", "Bo  lee"),
        ("Bo Lee", "BoLee"),
        ("Weiß", "WEISS"),
        ("Ana", "A\xadna\u200d"),
    ],
)
def test_near_twins_are_both_named_in_the_refusal(one, other):
    with pytest.raises(ValidationError) as refusal:
        check_distinct([one, "Cy", other])
    assert f"“{one}” and “{other}”" in refusal.value.message


def test_the_flags_of_england_and_wales_are_different_names():
    flags = [
        f"🏴{''.join(chr(0xE0000 + ord(c)) for c in code)}\U000e007f" for code in ["gbeng", "gbwls"]
    ]
    with pytest.raises(ValidationError, match="“Ana” and “ana”"):
        check_distinct([*flags, "Ana", "ana"])


@given(st.lists(st.text() | st.text(' ,;\n\t"-.1a\u0301\u200b'), max_size=3))
def test_any_input_gives_clean_names_or_a_refusal(values):
    for entry in entries(values):
        with suppress(ValidationError):
            name = clean_name(entry)
            assert name == clean_name(name) == name.strip()
            assert b"\0" not in name.encode()
