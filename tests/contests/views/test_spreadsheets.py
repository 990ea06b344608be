import csv
import io

import pytest
from asgiref.sync import async_to_sync

from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.local import Visitor

FOR_PEOPLE = "?for=spreadsheet"


def text_of(response):
    async def streamed():
        return b"".join([part async for part in response])

    content = async_to_sync(streamed)() if response.streaming else response.content
    return content.decode("utf-8-sig")


def rows_of(response, separator=","):
    return list(csv.reader(io.StringIO(text_of(response)), delimiter=separator))


@pytest.mark.parametrize(
    ("accepted", "separator"),
    [
        *((each, ";") for each in ["de", "de-CH", "fr-CA", "es-ES", "es-AR", "nl,en;q=0.5"]),
        *((each, ",") for each in ["en-GB,de;q=0.5", "es-MX", "es-419,es;q=0.9", "ja", "xx", ""]),
    ],
)
def test_people_get_their_spreadsheets_separator_and_programs_get_commas(db, accepted, separator):
    evening = Evening(Visitor(headers={"Accept-Language": accepted}))
    evening.play(3, 2, 1)
    for file in ["standings.csv", "night.csv"]:
        for_programs = rows_of(evening.get(file))
        assert for_programs[1][:2] == ["1", "Ana"]
        # The page's language says nothing about the computer's region.
        assert rows_of(evening.get(f"{file}{FOR_PEOPLE}&lang=fr"), separator) == for_programs


@pytest.mark.parametrize(
    ("name", "for_people", "for_programs"),
    [
        *((name, f'="{name}"', name) for name in ["007", "3/4", "1e5", "TRUE", "Wahr", "Mar 3"]),
        *((name, name, name) for name in ["Zoë", "Jean-Luc", "O'Hara"]),
        ("=1+1", '="=1+1"', "'=1+1"),
        ('"&A1&"', '="""&A1&"""', '"&A1&"'),
    ],
)
def test_a_name_stays_as_it_was_typed(db, guest, name, for_people, for_programs):
    evening = Evening(guest, [name, "Bo"])
    evening.play(2, 1)
    assert rows_of(evening.get(f"night.csv{FOR_PEOPLE}"))[1][1] == for_people
    assert rows_of(evening.get("night.csv"))[1][1] == for_programs


@pytest.mark.parametrize(("accepted", "other_separator"), [("en", ";"), ("de", ",")])
def test_no_part_of_a_name_is_a_formula_at_the_other_separator(db, accepted, other_separator):
    host = Visitor(headers={"Accept-Language": accepted})
    evening = Evening(host, ["Al;=1+1;", 'B;"=1', "C, @x", "D,-1,", "E;+1,＝2"])
    rows = rows_of(evening.get(f"standings.csv{FOR_PEOPLE}"), other_separator)
    cells = [cell for row in rows for cell in row[1:]]
    assert cells
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))] == []


def test_the_links_of_a_club_and_of_the_admin_are_for_spreadsheets(owner, staff):
    circle = Circle(owner)
    evening = circle.night(**{"007": 2, "Bo": 1})
    for file in ["seasons.csv", "results.csv"]:
        assert file + FOR_PEOPLE in circle.get("tools/").text
        assert '="007"' in rows_of(circle.get(file + FOR_PEOPLE))[1]
        assert "007" in rows_of(circle.get(file))[1]
    night = staff.get(f"/admin/contests/night/{evening.contest.night_id}/change/")
    assert f"night.csv{FOR_PEOPLE}" in night.text
    assert f"standings.csv{FOR_PEOPLE}" in evening.review(staff)
