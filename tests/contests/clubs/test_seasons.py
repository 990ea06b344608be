"""What the owner's tools, and staff, do to a club's tables."""

import csv
import json
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.core import serializers

from contests.clubs.history import History
from contests.models import Club, HostAction, Member, Person, Regular
from engine import Replay
from games.models import Flag
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import Visitor


def test_a_large_night_of_many_contests_is_worth_the_same(circle):
    circle.night(Ana=2, Bo=1)
    evening = circle.evening(["Bo", "Ana", *"CDEFGH"])
    for _ in range(2):
        evening.play(*range(8, 0, -1))
        evening.rematch()
    evening.end("ended")
    assert circle.table[:3] == [(1, "Ana", 18, 2, 1), (1, "Bo", 18, 2, 1), (3, "C", 6, 1, 0)]


def test_a_season_without_a_night_says_what_will_appear(circle):
    assert "The season is wide open!" in circle.get("").text
    circle.night(Ana=2, Bo=1)
    assert 'id="no-nights"' not in circle.get("").text


def test_one_merge_mends_every_table_and_can_be_undone(circle):
    old, _ = circle.night(Jon=30, Bo=10), circle.night(John=10, Bo=20)
    before = circle.table
    assert circle.do("merge", "Jon", into=circle.member("John")) is None
    assert (circle.points, circle.records) == ({"John": 18, "Bo": 18}, [("John", 30)])
    night = circle.get(f"nights/{old.contest.night_id}/").text
    replay = circle.get(f"sessions/{old.played['Jon'].session_id}/").text
    assert all(">John<" in page and "Jon" not in page for page in [night, replay])
    assert circle.evening(["Jon", "Bo"], even_out=True).column("head_start") == {"Jon": 0, "Bo": 0}
    assert "merged, separated or removed" in circle.do("rename", "Jon", name="Jo")
    assert circle.do("undo-merge", "Jon") is None
    assert circle.table == before


def test_two_who_have_met_cannot_be_merged_nor_anyone_with_themselves(circle):
    circle.night(Ana=1, Bo=2)
    assert "are in the same contest" in circle.do("merge", "Ana", into=circle.member("Bo"))
    assert "no longer in the club" in circle.do("merge", "Ana", into=circle.member("Ana"))


def test_two_names_in_one_night_are_two_people_whatever_was_merged_before(circle):
    circle.night(Jon=2, Bo=1)
    circle.night(John=2, Bo=1)
    circle.do("merge", "Jon", into=circle.member("John"))
    assert "the other way round" in circle.do("rename", "John", name="Jon")
    circle.night(John=3, Jon=2, Bo=1)
    assert circle.points == {"John": 30, "Bo": 22, "Jon 2": 8}


def test_two_who_are_playing_each_other_cannot_be_merged(circle):
    circle.night(Jon=2, Bo=1)
    circle.night(John=2, Bo=1)
    circle.evening(["Jon", "John"])
    assert "are in the same contest" in circle.do("merge", "Jon", into=circle.member("John"))


@pytest.mark.parametrize("seed", range(4))
def test_no_removal_or_marking_moves_a_closed_season_and_a_merge_is_undone_whole(circle, seed):
    def closed():
        history = History(circle.club)
        return {row.player.pk: row[2:] + row[:1] for row in history.table(history.seasons[0])}

    chance = Random(seed)
    for night in range(4):
        names = [*chance.sample("ABCDE", 3), f"Visitor {night}"]
        circle.night(**{name: chance.randrange(4) for name in names})
    for name in ["Visitor 0", "Visitor 1"]:
        circle.do("guest", name, is_guest="on")
    circle.next_season()
    before = closed()
    assert circle.do("merge", "Visitor 0", into=circle.member("Visitor 2")) is None
    assert closed() == before
    assert circle.do("merge", "Visitor 3", into=circle.member("Visitor 2")) is None
    assert closed() != before
    for name in ["Visitor 0", "Visitor 3"]:
        circle.do("undo-merge", name)
    for name in chance.sample([each.name for each in circle.club.members.all()], 5):
        assert circle.do(chance.choice(["remove", "guest"]), name, is_guest="on") is None
        assert closed() == before


def test_a_night_of_a_closed_season_cannot_be_carried_on(circle):
    evening = circle.night(days_later=0, Ana=2, Bo=1)
    circle.next_season()
    assert "season has been closed" in evening.do("carry-on")


def test_a_name_goes_also_from_nights_without_a_place_and_under_an_earlier_spelling(circle, guest):
    first = circle.evening(["Zelda", "Bo", "Never"])
    for name in ["Zelda", "Never"]:
        first.do("withdraw", name)
    first.play(1)
    first.end("ended")
    second = circle.evening(["Zelda Smith", "Bo"])
    second.play(2, 1)
    second.rename("Zelda Smith", "Zelda")
    second.end("ended")
    assert circle.do("remove", "Zelda") is None
    rows = [row for model in (Member, Person, HostAction) for row in model.objects.all()]
    assert "Zelda" not in serializers.serialize("json", rows)
    assert "Never" not in guest.get(f"{circle.link}nights/{first.contest.night_id}/").text

    circle.do("remove", "Bo")
    circle.do("remove", night=second)
    assert second.post("keep/", club=circle.club.pk).status_code == 302
    assert [row[1:3] for row in circle.table] == [("A former player", n) for n in (18, 10)]


def test_a_rename_reaches_the_night_that_is_under_way(circle):
    evening = circle.evening(["Ana", "Bo"])
    evening.play(2, 1)
    member = circle.member("Ana")
    assert "merge them" in circle.do("rename", "Ana", name="BO")
    assert "at most 24" in circle.do("rename", "Ana", name="A" * 25)
    assert circle.do("rename", "Ana", name="Anna") is None
    assert (list(evening.scores), circle.member("Anna")) == (["Anna", "Bo"], member)


def test_a_visitor_wins_the_night_and_takes_no_season_points(circle):
    evening = circle.night(Vi=3, Ana=2, Bo=1)
    assert circle.do("guest", "Vi", is_guest="on") is None
    assert circle.points == {"Ana": 10, "Bo": 8}
    assert ">Vi</bdi> wins the night" in circle.get(f"nights/{evening.contest.night_id}/").text


def test_a_closed_season_has_its_champion_and_stays_as_it_was(circle, owner):
    assert "Nothing has been played" in circle.next_season()
    circle.night(Vi=3, Ana=2, Bo=1)
    circle.night(Ana=2, Bo=1)
    late = Evening(tablet := Visitor(owner.user), ["Bo", "Ana"])
    late.play(2, 1)
    late.end("ended")
    circle.do("guest", "Vi", is_guest="on")
    first = circle.club.seasons.get().pk
    assert circle.next_season(counted=1) is None
    assert "goes to Ana." in circle.get().text
    stale = {"season": first, "name": "Again", "nights_that_count": 2}
    assert "has been closed" in circle.do("next-season", **stale) + circle.do("season", **stale)

    tablet.post(f"{late.contest.get_absolute_url()}keep/", {"club": circle.club.pk})
    circle.do("guest", "Vi")
    circle.do("guest", "Ana", is_guest="on")
    for _ in range(2):
        circle.night(Vi=2, Bo=1)
    assert circle.points == {"Vi": 10, "Bo": 8}
    closed = circle.get(f"seasons/{first}/").context["table"]
    assert [(row.player.name, row.points) for row in closed] == [("Ana", 28), ("Bo", 26)]


def test_a_season_waits_for_a_night_that_has_results_and_takes_along_one_that_has_none(circle):
    circle.night(Ana=2, Bo=1)
    evening = circle.evening(["Ana", "Bo"])
    assert circle.next_season() is None
    evening.play(1, 2)
    assert "End it first" in circle.next_season("Summer")
    evening.end("ended")
    assert circle.points == {"Bo": 10, "Ana": 8}


def test_a_void_long_after_moves_the_night_the_season_the_records_and_par(circle):
    circle.night(Ana=20, Bo=10)
    evening = circle.night(days_later=200, Ana=80, Bo=30)
    records.void(evening.played["Ana"])
    assert (circle.points, circle.records) == ({"Bo": 18, "Ana": 10}, [("Bo", 30)])
    assert set(circle.evening(["Ana", "Bo"], even_out=True).column("head_start").values()) == {0}
    assert circle.get(f"sessions/{evening.played['Ana'].session_id}/").status_code == 404
    records.void(evening.played["Ana"], voided=False)
    assert circle.records == [("Ana", 80)]


def test_someone_who_is_removed_leaves_no_name_and_moves_nobody(circle, owner, staff):
    evening = circle.evening(["Zelda", "Bo", "Cy"])
    first, *_ = evening.play(1, 2, 1)
    evening.do("retake", turn=first.pk)
    (best,) = evening.play(3)
    assert "under way" in circle.do("remove", "Zelda")
    evening.end("ended")
    before, page = circle.table, f"members/{circle.member('Zelda')}/"
    assert circle.do("remove", "Zelda") is None

    assert circle.table == [(1, "A former player", 10, 1, 1), *before[1:]]
    assert evening.table[0][1] == circle.records[0][0] == "A former player"
    rows = [
        row for model in (Member, Person, Regular, HostAction, Flag) for row in model.objects.all()
    ]
    assert "Zelda" not in serializers.serialize("json", rows)
    paths = ["", f"nights/{evening.contest.night_id}/", f"sessions/{best.session_id}/"]
    assert all("A former player" in circle.get(path).text for path in paths)
    assert circle.get(page).status_code == 404
    assert "removed from its club" in evening.do("carry-on")
    again = owner.get(f"/contests/new/?after={evening.contest.pk}").context["form"]
    assert again["players"].value() == ["Bo", "Cy"]
    assert "A former player" in staff.get(f"/admin/contests/club/{circle.club.pk}/change/").text


def test_the_owner_is_told_what_goes_with_their_account(circle, owner):
    circle.night(Ana=1, Bo=2)
    assert "its seasons and its 1 night" in owner.get("/accounts/delete/").text
    form = {"username": "owner", "password": records.PASSWORD}
    assert owner.post("/accounts/delete/", form).status_code == 302
    assert Club.objects.count() == Member.objects.count() == 0


@async_to_sync
async def whole(response):
    return b"".join([chunk async for chunk in response.streaming_content]).decode("utf-8-sig")


def test_the_exports_have_the_tables_every_result_and_the_replays(circle):
    circle.night(**{"=Ana": 1, "Bo": 2})
    circle.night(**{"=Ana": 4, "Bo": 3})
    assert circle.get("seasons.csv").text.splitlines()[1:] == [
        "Season 1,1,Bo,18,2,1",
        "Season 1,1,'=Ana,18,2,1",
    ]
    rows = list(csv.DictReader(whole(circle.get("results.csv")).splitlines()))
    wanted = ["night", "name", "score", "points for the season"]
    assert [tuple(row[name] for name in wanted) for row in rows] == [
        ("1", "Bo", "2", "10"),
        ("1", "'=Ana", "1", "8"),
        ("2", "'=Ana", "4", "10"),
        ("2", "Bo", "3", "8"),
    ]
    everything = json.loads(whole(circle.get("everything.json")))
    turns = [turn for night in everything["nights"] for turn in night["contests"][0]["turns"]]
    assert [Replay.from_dict(turn["replay"]).run().score for turn in turns] == [1, 2, 4, 3]
