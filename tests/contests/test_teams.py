import csv
import re

import pytest

from contests.models import Night, Person, Team
from contests.nights.state import NightState
from contests.seats.phone_view import phone_view
from tests.contests.views.test_spreadsheets import text_of
from tests.support import records
from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.phones import Phone, open_lobby, start_from_lobby

pytestmark = pytest.mark.django_db(transaction=True)

FOUR = ["Ana", "Bo", "Cy", "Di"]
DURING_A_ROUND = "Teams cannot change during a round. Wait until it is over."


def join(evening, **teams):
    for name, team in teams.items():
        assert evening.do("team", name=name, team=team) is None


def table(evening):
    return [tuple(row.values()) for row in evening.get("night.json").json()["teams"]]


def sides(**filters):
    return {each.name: each.team and each.team.name for each in Person.objects.filter(**filters)}


def in_lobby(host, code, seat, **fields):
    return host.post(f"/nights/{code}/seats/", {"seat": seat, **fields})


@pytest.fixture
def evening(guest):
    evening = Evening(guest, FOUR)
    join(evening, Ana="Sales", Bo=" sales", Cy="Sales", Di="Shop")
    return evening


def test_a_team_gets_the_mean_and_changes_nobodys_own_points(evening):
    evening.play(9, 2, 1, 5)
    assert table(evening) == [(1, "Shop", 3), (2, "Sales", pytest.approx(7 / 3))]
    assert [row[1:3] for row in evening.table] == [("Ana", 4), ("Di", 3), ("Bo", 2), ("Cy", 1)]
    file = list(csv.reader(evening.get("night.csv").text.splitlines()))
    assert (file[0][-3:], file[1][-3:]) == (
        ["team", "team rank", "team points"],
        ["Sales", "2", "2.33"],
    )
    assert "2.33" in evening.get("night/").text


def test_the_nights_podium_wears_the_teams_colours(evening):
    evening.play(1, 2, 9, 5)
    evening.end("ended")
    podium = evening.get("night/").text.split("of-the-night")[1].split("</section>")[0]
    assert set(re.findall(r"colour-(\d+)", podium)) == {"0", "1"}


def test_without_teams_there_is_nothing_of_them_to_be_seen(guest):
    evening = Evening(guest)
    evening.play(3, 2, 1)
    assert table(evening) == []
    for path in ["night.csv", "night/", "tools/", ""]:
        assert "team" not in evening.get(path).text.lower().replace('data-live="teams"', "")


def test_a_change_between_contests_counts_from_the_next_and_may_empty_a_team(evening):
    evening.play(9, 2, 1, 5)
    join(evening, Di="Sales", Cy="")
    assert table(evening) == [(1, "Shop", 3), (2, "Sales", pytest.approx(7 / 3))]
    again = {"players": FOUR, "game": "drop"}
    evening.follow(evening.host.post("/contests/new/", again))
    evening.play(9, 2, 1, 5)
    assert table(evening) == [(1, "Sales", pytest.approx(7 / 3 + 3)), (2, "Shop", 3)]


def test_a_result_stays_with_the_team_that_was_played_for(guest):
    code, (_, bo) = open_lobby(guest, FOUR[:2])
    in_lobby(guest, code, "switch-teams", on="on")
    evening = Evening.at(guest, start_from_lobby(guest))
    evening.play(2, 1)
    join(evening, Bo="Red")
    assert "Your team is in place <b>2</b>." in bo.page().text
    in_lobby(guest, code, "switch-teams")
    evening.end("ended")
    assert "Your team is in place <b>2</b>." in bo.page().text
    rows = evening.get("night.csv").text.splitlines()
    assert rows[1:] == ["1,Ana,2,1,Red,1,2.0", "2,Bo,1,0,Blue,2,1.0"]


def test_a_change_during_a_round_is_refused_and_one_between_rounds_waits(guest):
    evening = Evening(guest, FOUR[:2], rounds=2)
    join(evening, Ana="Red", Bo="Blue")
    evening.play(5)
    assert evening.do("team", name="Bo", team="Green") == DURING_A_ROUND
    assert DURING_A_ROUND in in_lobby(guest, evening.contest.code, "deal-teams", count=2).text
    assert (sides(), Team.objects.count()) == ({"Ana": "Red", "Bo": "Blue"}, 2)
    evening.play(1)
    join(evening, Bo="Red")
    evening.play(1, 1)
    assert table(evening) == [(1, "Red", 2), (2, "Blue", 1)]


def test_a_late_player_can_be_given_a_team_until_they_play(evening):
    evening.play(1)
    assert evening.do("add", name="Ed") is None
    join(evening, Ed="Shop")
    evening.play(2, 3, 4, 5)
    assert table(evening) == [(1, "Shop", 4.5), (2, "Sales", 2)]


def test_a_void_leaves_its_player_out_of_the_mean(evening):
    turns = evening.play(9, 2, 1, 5)
    records.void(turns[0])
    assert table(evening) == [(1, "Shop", 4), (2, "Sales", 2.5)]
    records.void(turns[3])
    assert table(evening) == [(1, "Sales", 3.5), (2, "Shop", 0)]


def test_a_merge_across_teams_leaves_each_turn_with_the_team_that_it_had(evening):
    evening.play(9, 2, 1, 5)
    second = Evening(evening.host, ["Anna", "Bo"])
    join(second, Anna="Shop")
    second.play(2, 1)
    before = table(second)
    assert second.rename("Anna", "Ana", merge="on") is None
    assert table(second) == before == [(1, "Shop", 5), (2, "Sales", pytest.approx(10 / 3))]
    assert sides(name="Ana") == {"Ana": "Sales"}


def test_bad_input_is_named_or_stays_text(evening):
    for team in ["=1+1", "<b>x</b>", "E", "F"]:
        join(evening, Ana=team)
    before = sides()
    assert "at most 6 teams" in evening.do("team", name="Ana", team="G")
    assert "too long" in evening.do("team", name="Ana", team="x" * 25)
    assert "Nobody is called" in evening.do("team", name="Zed", team="E")
    assert sides() == before
    join(evening, Ana="=1+1", Bo="<b>x</b>")
    evening.play(4, 3, 2, 1)
    assert "'=1+1" in evening.get("night.csv").text
    for page in [evening.get("night/"), evening.get("tools/")]:
        assert "&lt;b&gt;x&lt;/b&gt;" in page.text
        assert "<b>x</b>" not in page.text


def test_one_switch_deals_two_teams_on_one_device_and_takes_them_away(guest):
    form = {"players": FOUR, "game": "drop", "offers_teams": "on"}
    evening = Evening.at(guest, guest.post("/contests/new/", form | {"teams": "on"}))
    assert sides() == {"Ana": "Red", "Bo": "Blue", "Cy": "Red", "Di": "Blue"}
    evening.play(4, 3, 2, 1)
    assert guest.get("/contests/new/").context["form"]["teams"].value()
    evening.follow(guest.post("/contests/new/", form))
    evening.play(1, 2, 3, 4)
    assert table(evening) == [(1, "Red", 3), (2, "Blue", 2)]


@pytest.mark.parametrize("spread", [True, False])
def test_a_pasted_sheet_gives_its_teams(guest, spread):
    sheet = "Name;Team\nAna;Owls\nBo;Foxes\nCy;Owls"
    listed = {"players": FOUR, "sheet": sheet} if spread else {"players": f"{sheet}\nDi;"}
    guest.post("/contests/new/", {"game": "drop", "teams": "on", **listed})
    assert sides() == {"Ana": "Owls", "Bo": "Foxes", "Cy": "Owls", "Di": "Foxes"}


def test_in_a_lobby_phones_pick_and_the_host_deals_and_renames(guest):
    code, (ana, *_) = open_lobby(guest, FOUR[:3])
    assert "Your team" not in ana.get(f"/join/{code}/").text
    in_lobby(guest, code, "switch-teams", on="on")
    red, blue = Team.objects.all()
    Phone(code).ask("Di")
    assert sides() == {"Ana": "Red", "Bo": "Blue", "Cy": "Red", "Di": "Blue"}
    assert ana.post(f"/join/{code}/seat/", {"team": blue.pk}).status_code == 302
    assert "phone-page colour-1 mark-1" in ana.get(f"/join/{code}/").text
    assert "no longer there" in ana.post(f"/join/{code}/seat/", {"team": "x"}).text

    assert "Another team" in in_lobby(guest, code, "rename-team", team=red.pk, new_name="BLUE").text
    in_lobby(guest, code, "rename-team", team=red.pk, new_name="Owls")
    in_lobby(guest, code, "deal-teams", count=4)
    assert sorted(sides().values()) == ["Blue", "Green", "Owls", "Yellow"]
    evening = Evening.at(guest, start_from_lobby(guest))
    ana.post(f"/join/{code}/seat/", {"team": red.pk})
    assert evening.contest.entrants.get(person__name="Ana").team == red


def test_a_phone_is_offered_teams_only_when_a_change_would_count(guest):
    code, (ana, _) = open_lobby(guest, FOUR[:2])
    in_lobby(guest, code, "switch-teams", on="on")
    evening = Evening.at(guest, start_from_lobby(guest, rounds=2))

    def is_offered():
        return bool(phone_view(NightState(Night.objects.get()), ana.device).teams)

    assert is_offered()
    evening.play(5, 1)
    assert not is_offered()
    evening.play(5, 1)
    assert is_offered()


def test_a_club_remembers_who_was_in_which_team(owner):
    club = Circle(owner).club
    evening = Evening(owner, FOUR, club=club)
    join(evening, Ana="Owls", Bo="Owls", Cy="Owls", Di="Foxes")
    evening.play(4, 3, 2, 1)
    evening.end("ended")
    owner.post("/contests/new/phones/", {"club": club.pk, "players": "Ana, Bo"})
    night = Night.objects.open().get()
    for name in ["Cy", "Ed"]:
        Phone(night.code).ask(name)
    assert sides(night=night) == {"Ana": "Owls", "Bo": "Owls", "Cy": "Owls", "Ed": "Foxes"}
    assert "Owls" in text_of(owner.get(f"/clubs/{club.pk}/results.csv"))


def test_a_sheet_that_is_pasted_into_a_lobby_leaves_the_others_in_their_teams(guest):
    code, _ = open_lobby(guest, ["Ana", "Bo"])
    in_lobby(guest, code, "switch-teams", on="on")
    before = sides()
    in_lobby(guest, code, "line-up", players="Name,Team\nGran,Owls\nTom,Bats")
    assert sides() == before | {"Gran": "Owls", "Tom": "Bats"}


@pytest.mark.parametrize("heading", ["", "Name\tTeam\n"])
def test_a_sheet_with_a_seventh_team_is_refused(guest, heading):
    code, _ = open_lobby(guest, ["Ana"])
    sheet = heading + "\n".join(f"P{number}\tTable {number % 7}" for number in range(28))
    assert "at most 6 teams" in in_lobby(guest, code, "line-up", players=sheet).text
    assert sides() == {"Ana": None}
