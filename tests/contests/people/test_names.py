import pytest
from django.core.exceptions import ValidationError

from games.names import check_distinct, clean_name

FAMILY = "👨‍👩‍👧‍👦"


@pytest.mark.parametrize("name", ["W" * 24, FAMILY * 24, "عبد الرحمن", "<b>", "é" * 24, "🇳🇿"])
def test_any_script_is_accepted_up_to_24_characters_as_people_count_them(name):
    assert clean_name(f" {name}\u200b") == name


@pytest.mark.parametrize("typed", ["\u202eanA", "\u202aanA\u202c", "a\u2067nA\u2069", "anA\u2800"])
def test_a_name_reads_in_the_order_of_its_letters(typed):
    assert clean_name(typed) == "anA"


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
        ("\ufffc", "can be seen"),
        ("\U0001d159\U000e0041 \u202e", "can be seen"),
        ("A\0na", "control character"),
    ],
    ids=range(8),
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
        ("Ana", "An\u2800a"),
        ("Ana", "Ana\U000e0041"),
        ("Ana", "A\ufffcna"),
        ("Ana", "\u0410n\u0430"),
        ("ANA", "\u0391\u039d\u0391"),
        ("Ana", "Ａｎａ"),
        ("Ana", "𝖠𝗇𝖺"),
        ("🏴", "🏴\U000e0061\U000e007f"),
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
