"""An owner corrects a name, a night or a season after the event."""

from tests.support.evening import Evening


def test_a_new_night_from_the_last_ones_page_has_a_renamed_members_new_name(circle, owner):
    last = circle.night(days_later=1, Jon=20, Bo=10)
    circle.do("guest", "Jon", is_guest="on")
    assert circle.do("rename", "Jon", name="Jonathan") is None
    names = owner.get(f"/contests/new/?after={last.contest.pk}").context["form"]["players"].value()
    assert names == ["Jonathan", "Bo"]

    evening = circle.evening(names, even_out=True)
    assert evening.column("head_start") == {"Jonathan": 0, "Bo": 10}
    evening.play(30, 1)
    evening.end("ended")
    assert circle.points == {"Bo": 20}


def test_two_spellings_in_one_ended_night_can_be_merged_and_parted_again(circle):
    for scores in [{"Bo": 3, "Cy": 2, "Di": 1}, {"Jon": 2, "Cy": 1}, {"John": 2, "Di": 1}]:
        evening = circle.evening(scores)
        evening.play(*scores.values())
    evening.end("ended")
    before = evening.table, circle.table
    assert circle.points["Bo"] == 10

    assert circle.do("merge", "Jon", into=circle.member("John")) is None
    assert evening.table[0] == (1, "John", 4, 2)
    assert (circle.points["John"], circle.points["Bo"], len(circle.table)) == (10, 8, 4)
    assert circle.do("undo-merge", "Jon") is None
    assert (evening.table, circle.table) == before


def test_keeping_a_night_late_asks_before_it_changes_a_champion(circle, owner):
    def champions():
        return [str(who) for _, named in circle.get().context["champions"] for who in named]

    circle.night(days_later=1, Ana=2, Bo=1)
    late = Evening(owner, ["Bo", "Cy"])
    late.play(2, 1)
    late.end("ended")
    assert circle.next_season() is None

    question = late.post("keep/", club=circle.club.pk)
    assert "would go to Bo instead of Ana" in question.context["question"]
    assert 'name="change_champion"' in question.text
    assert (champions(), circle.club.nights.count()) == (["Ana"], 1)
    assert late.post("keep/", club=circle.club.pk, change_champion="on").status_code == 302
    assert champions() == ["Bo"]


def test_a_season_can_be_taken_back_until_it_has_a_night(circle):
    circle.night(Ana=2, Bo=1)
    assert "no night in it" in circle.do("last-season")
    circle.next_season()
    assert "tools/last-season/" in circle.get("tools/").text
    assert circle.do("last-season") is None
    assert (circle.points, circle.get().context["champions"]) == ({"Ana": 10, "Bo": 8}, [])

    circle.next_season()
    circle.night(Ana=1, Bo=2)
    assert "no night in it" in circle.do("last-season")
