from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from contests.people.pasting import LONGEST_LIST, entries, readings, teams_in
from games.names import clean_name


def read(pasted):
    return [reading.names for reading in readings(pasted)]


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


@pytest.mark.parametrize(
    "pasted",
    [
        "1\tIda\n2\tRaj\n3\tTom",
        "Name\nIda\nRaj\nTom",
        "Players:\nIda\nRaj\nTom",
        "Who is coming on Friday:\r\n\r\nIda\r\nRaj\r\nTom\r\n",
        "## Players\n- Ida\n- Raj\n- Tom",
        "#\tName\tE-mail\n1\tIda\tida@example.org\n2\tRaj\t\n3\tTom\tt.f+x@mail.example.org",
        "Name,Email\nIda,ida@example.org\nRaj,raj@example.org\nTom,tom@example.org",
        "Class 4b\nPrinted on Friday\nName\tE-mail\nIda\t\nRaj\t\nTom\ttom@example.org",
        '"Name","Email"\n"Ida","ida@example.org"\n"Raj","r@example.org"\n"Tom","t@example.org"',
        "1;Ida\n2;Raj\n3;Tom",
        "Ida <ida@example.org>, Raj <raj@example.org>, Tom <tom@example.org>",
        "- [ ] Ida\n- [x] Raj\n- [X] Tom",
        "1. [ ] Ida\n2. [x] Raj\n3. [] Tom",
        "☐ Ida\n☑ Raj\n✅ Tom",
        "a) Ida\nb) Raj\nc) Tom",
        "(A) Ida\n(B) Raj\n(C) Tom",
        "i. Ida\nii. Raj\niii. Tom",
        "1 Ida\n2 Raj\n3 Tom",
        "#1 Ida\n#2 Raj\n#3 Tom",
        "01 - Ida\n02 - Raj\n03 - Tom",
        "9: Ida\n10: Raj\n11: Tom",
        "(1) Ida\n(2) Raj\n(3) Tom",
        "1st Ida\n2nd Raj\n3rd Tom",
        "① Ida\n② Raj\n③ Tom",
        "1\ufe0f\u20e3 Ida\n2\ufe0f\u20e3 Raj\n3\ufe0f\u20e3 Tom",
        "１．Ida\n２．Raj\n３．Tom",
        "▪ Ida\n▪ Raj\n▪ Tom",
        "👉Ida\n👉Raj\n👉Tom",
        "-> Ida\n-> Raj\n-> Tom",
        "\uf0b7\tIda\n\uf0b7\tRaj\n\uf0b7\tTom",
        "o\tIda\no\tRaj\no\tTom",
        "*Ida\n*Raj\n*Tom",
        "```text\nIda\nRaj\nTom\n```",
        "```\nIda, Raj, Tom\n```",
        "| Name |\n| --- |\n| Ida |\n| Raj |\n| Tom |",
        "```Ida\nRaj\nTom```",
        "1\tIda\n2\tRaj\n3\tTom\n4\t\n5\t",
        "ID\tName\tAge\n7\tIda\t34\n8\tRaj\t9\n9\tTom\t71",
        "Players (3)\nIda\nRaj\nTom",
        "Ida\n▪ Raj\n▪ Tom",
        "а) Ida\nб) Raj\nв) Tom",
        "Ida - ida@example.org\nRaj: raj@example.org\nTom (tom@example.org)",
        "Ida\rRaj\rTom",
        "Ida,\nRaj,\nTom,",
        "Ida, Raj and Tom",
        "Ida, Raj, and Tom.",
        "Ida, Raj & Tom",
        "Ida, Raj, Tom.",
        "Ida, Raj, Tom!",
        "Ida, Raj and Tom...",
        "Ida,\nRaj,\nand Tom.",
        "Coming?\nIda, Raj, Tom",
        "Hi all!\nWho is coming?\n- Ida\n- Raj\n- Tom\nAnyone else? 🙂",
        "Ida, Raj and Tom!",
        "Ida.\nRaj.\nTom.",
        "Who is coming?\n- Ida\n- Raj\n- Tom",
        "Who's in? 🎉\nIda\nRaj\nTom",
        "Coming?\n1. Ida\n2. Raj\n3. Tom",
        "Qui vient\u202f?\nIda\nRaj\nTom",
        "Who is coming? Ida, Raj and Tom",
        "Coming on Friday: Ida, Raj, Tom",
        "a. Ida\nb. Raj\nc. Tom",
        "I. Ida\nII. Raj\nIII. Tom",
        "Players: Ida, Raj AND Tom",
        "a) Ida; b) Raj; c) Tom",
    ],
)
def test_what_is_not_a_name_is_dropped(pasted):
    assert read(pasted) == [["Ida", "Raj", "Tom"]]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ida\tHolm\nRaj\tRao", ["Ida Holm", "Raj Rao"]),
        ("First name\tLast name\n1\tIda\tHolm\n2\tRaj\tRao", ["Ida Holm", "Raj Rao"]),
        ("Tom Fox, Jr.\nIda", ["Tom Fox, Jr.", "Ida"]),
        ('"Holm, Ida"\n"Rao, Raj"', ["Holm, Ida", "Rao, Raj"]),
        ("Ida and Raj\nTom & Jerry", ["Ida and Raj", "Tom & Jerry"]),
        ("Ida and Raj; Tom", ["Ida and Raj", "Tom"]),
        ("Ida and Raj, Sandy", ["Ida and Raj", "Sandy"]),
        ('Ida, "Tom and Jerry"', ["Ida", "Tom and Jerry"]),
        ("J. Smith\nK. Jones", ["J. Smith", "K. Jones"]),
        ("Mum, Dad, Ann, and Cy.", ["Mum", "Dad", "Ann", "Cy"]),
        ("Ida, Raj and Tom F.", ["Ida", "Raj", "Tom F."]),
        ("Ida, Raj and Tom Snr.", ["Ida", "Raj", "Tom Snr."]),
        ("Tom Fox?\nIda", ["Tom Fox?", "Ida"]),
        ("- Ida!\n- Raj\n- Tom?", ["Ida!", "Raj", "Tom?"]),
        ("Ida\nRaj, guests\nTom", ["Ida", "Raj, guests", "Tom"]),
        ("Tom?, Ida", ["Tom?", "Ida"]),
        ("A.J.\nB.K.", ["A.J.", "B.K."]),
        ("Guest\nNo\nIda", ["Guest", "No", "Ida"]),
        ("Ida, raj@example.org", ["Ida", "raj@example.org"]),
        ("50 Cent\n21 Savage", ["50 Cent", "21 Savage"]),
        ("🐱 Ida\n🐶 Raj", ["🐱 Ida", "🐶 Raj"]),
        ("*star*\n*moon*", ["*star*", "*moon*"]),
        ("<b>A</b>\n<i>B", ["<b>A</b>", "<i>B"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("7\n11", ["7", "11"]),
        ("ida@example.org\nRaj", ["ida@example.org", "Raj"]),
    ],
)
def test_what_belongs_to_a_name_stays(pasted, names):
    assert read(pasted) == [names]


@pytest.mark.parametrize(
    ("pasted", "usual", "other"),
    [
        ("Holm, Ida\nRao; Raj", ["Holm", "Ida", "Rao", "Raj"], ["Holm, Ida", "Rao; Raj"]),
        ("Ida, Jo\nRaj, and Di.", ["Ida", "Jo", "Raj", "Di"], ["Ida, Jo", "Raj, and Di"]),
        ("A. Holm\nB. Rao\nC. Fox", ["A. Holm", "B. Rao", "C. Fox"], ["Holm", "Rao", "Fox"]),
        ("a. holm, b. rao", ["a. holm", "b. rao"], ["holm", "rao"]),
        ("- A. Holm\n- B. Rao", ["A. Holm", "B. Rao"], ["Holm", "Rao"]),
        ("Ida\nA. Holm\nB. Rao", ["Ida", "A. Holm", "B. Rao"], ["Ida", "Holm", "Rao"]),
        ("Game night\n- Ida\n- Raj", ["Game night", "Ida", "Raj"], ["Ida", "Raj"]),
        ("Friday\n1. Ida\n2. Raj", ["Ida", "Raj"], ["Friday", "Ida", "Raj"]),
    ],
)
def test_an_ambiguous_list_has_two_readings_and_a_form_takes_the_usual_one(
    db, guest, pasted, usual, other
):
    found = guest.post("/contests/new/names/", {"text": pasted}).json()["readings"]
    assert [reading["names"] for reading in found] == [usual, other]
    assert all(reading["meaning"] for reading in found)
    assert entries([pasted]) == usual


def test_a_list_past_the_limit_is_refused_unread(db, guest):
    pasted = "Ida\n" * (LONGEST_LIST // 4 + 1)
    for path in ["/contests/new/names/", "/contests/new/"]:
        answer = guest.post(path, {"text": pasted, "players": pasted, "game": "fall"}).text
        assert "too long: a night holds 32 names" in answer
    assert answer.count('name="players"') == 8


@given(st.lists(st.text() | st.text(' ,;\n\t"-.1a[]x|@:`\u0301\u200b'), max_size=3))
def test_any_input_gives_clean_names_or_a_refusal(values):
    for entry in entries(values):
        with suppress(ValidationError):
            name = clean_name(entry)
            assert name == clean_name(name) == name.strip()
            assert b"\0" not in name.encode()


CLASS = [("Ida Holm", "Red"), ("Raj", "Blue"), ("Tom", "Red"), ("Zoë", "Blue")]


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
@pytest.mark.parametrize("heading", [[], [("name", "team")], [("Class 4b",), ("Pupil", "Group")]])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_class_list_gives_its_people_and_their_teams(separator, heading, ending):
    text = "\ufeff" + "".join(separator.join(row) + ending for row in [*heading, *CLASS, ("", "")])
    reading = readings(text)[0]
    assert (reading.names, teams_in([text])) == ([name for name, _ in CLASS], dict(CLASS))


@pytest.mark.parametrize(
    ("text", "names", "teams"),
    [
        ("Name,Age,Town\nIda,9,Bonn\nRaj,10,Rome", ["Ida", "Raj"], {}),
        ("Town\tName\nBonn\tIda\nRome\tRaj", ["Ida", "Raj"], {}),
        ('Team,Name\nA,"Holm, Ida"\nB,Raj', ["Holm, Ida", "Raj"], {"Holm, Ida": "A", "Raj": "B"}),
        (
            "First name;Surname;Team\nI;Holm;1\nR;Rao;2",
            ["I Holm", "R Rao"],
            {"I Holm": "1", "R Rao": "2"},
        ),
        ("Student,Email,Team\nI,i@x.org,A\nR,r@x.org,B", ["I", "R"], {"I": "A", "R": "B"}),
        ("Pupil name,Age\nIda,9\nRaj,8", ["Ida", "Raj"], {}),
        ("```csv\nName,Age\nIda,9\nRaj,8\n```", ["Ida", "Raj"], {}),
        ('Name,Age\n"Ida\nHolm",9\nRaj,8', ["Ida Holm", "Raj"], {}),
        ("Friday league\n1. Ida\n2. Raj", ["Ida", "Raj"], {}),
    ],
)
def test_under_headings_only_the_columns_of_names_are_taken(text, names, teams):
    assert (entries([text]), teams_in([text])) == (names, teams)


@pytest.mark.parametrize("row", ["{0}\t{1}\t{2}", "{1},{2},", "{1}\t\t{2}"])
def test_row_numbers_and_empty_columns_hide_no_teams(row):
    text = "\n".join(row.format(number, *each) for number, each in enumerate(CLASS, start=1))
    assert teams_in([text]) == dict(CLASS)


@pytest.mark.parametrize("row", ["{0}\t{1}\t{2}", "{0};{1};{0}@example.org;{2}"])
def test_first_names_and_surnames_need_no_heading_to_be_told_from_teams(row):
    people = [("Ida", "Holm", "A"), ("Raj", "Rao", "B"), ("Tom", "Li", "A"), ("Bo", "Ek", "B")]
    text = "\n".join(row.format(*each) for each in people)
    assert teams_in([text]) == {f"{first} {last}": team for first, last, team in people}


def test_repeated_surnames_could_be_teams_so_the_page_asks():
    found = readings("Ida\tHolm\nRaj\tRao\nTom\tHolm\nBo\tRao")
    assert [each.names[0] for each in found] == ["Ida", "Ida Holm"]
