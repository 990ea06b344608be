import pytest

from contests.models import Person
from contests.people import regulars
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_corrected_name_is_one_person_all_night(guest):
    first = Evening(guest, ["Maxx", "Bo"], even_out=True)
    first.play(5, 40)
    rematch = Evening.at(guest, first.post("rematch/"))
    badge = Person.objects.get(name="Maxx").badge
    assert rematch.rename(" MAXX ", "Max") is None
    assert (list(first.scores), rematch.column("head_start")["Max"]) == (["Bo", "Max"], 30)
    rematch.play(20, 1)
    assert rematch.table == [(1, "Max", 3, 1), (2, "Bo", 3, 1)]
    assert Person.objects.get(name="Max").badge == badge


def test_the_device_forgets_the_misspelling_but_not_a_regular_who_was_tapped_by_mistake(guest):
    Evening(guest, ["Bo", "Cy"]).do("end-night")
    evening = Evening(guest, ["Maxx", "Bo"])
    evening.rename("Maxx", "Max")
    evening.rename("Bo", "Di")
    assert sorted(regulars.names_on(guest.device)) == ["Bo", "Cy", "Di", "Max"]
    assert regulars.last_set_up(guest.device)["players"] == ["Max", "Di"]


def test_another_persons_name_asks_first_and_then_merges(guest):
    first, second = Evening(guest, ["Maxx", "Bo"]), Evening(guest, ["Max", "Bo"])
    first.play(2, 1)
    second.play(2, 1)
    first.post(f"language/{first.entrant('Maxx')}/", lang="de")
    assert "the same person?" in second.post("rename/", name="Maxx", new_name="max").text
    assert len(second.table) == 3
    assert second.rename("Maxx", "Max", merge="on") is None
    assert second.table == [(1, "Max", 4, 2), (2, "Bo", 2, 0)]
    assert list(Person.objects.values_list("name", "language")) == [("Bo", ""), ("Max", "de")]


@pytest.mark.parametrize("discarded", [False, True])
@pytest.mark.parametrize("merge", ["", "on"])
def test_two_who_played_each_other_cannot_be_merged(guest, merge, discarded):
    first = Evening(guest)
    first.play(1, 2)
    if discarded:
        first.do("discard")
    later = Evening(guest, ["Ana", "Di"])
    assert "Ana and Bo are in the same contest" in later.rename("Ana", "bo", merge=merge)
    assert first.scores == {"Bo": 2, "Ana": 1, "Cy": None}


def test_nor_can_two_in_the_same_heats(guest):
    evening = Evening(guest, list("ABCDEFGHI"))
    assert "in the same contest" in evening.rename("A", "I", merge="on")


def test_someone_who_was_listed_twice_can_be_once_the_spare_entry_is_withdrawn(guest):
    evening = Evening(guest, ["Max", "Bo", "Maxx"])
    evening.play(3)
    assert "in the same contest" in evening.rename("Max", "Maxx", merge="on")
    evening.do("withdraw", "Maxx")
    assert evening.rename("Max", "Maxx", merge="on") is None
    assert (evening.scores, evening.queue) == ({"Maxx": 3, "Bo": None}, "Bo1")


@pytest.mark.parametrize(
    ("name", "new_name", "cause"),
    [
        ("Gone", "Di", "Nobody is called “Gone” tonight"),
        ("", "Di", "Nobody is called"),
        ("Ana", " ", "at least one character"),
        ("Ana", "W" * 25, "too long"),
        ("Ana", "A\0", "Null characters"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(guest, name, new_name, cause):
    evening = Evening(guest)
    assert cause in evening.rename(name, new_name)
    assert list(evening.scores) == ["Ana", "Bo", "Cy"]
    assert not evening.contest.host_actions.exists()


def test_the_question_of_a_merge_is_a_page_that_back_can_return_to(guest):
    Evening(guest, ["Ana", "Bo"]).play(1, 2)
    code = Evening(guest, ["Anna", "Bo"]).contest.code
    fields = {"seat": "rename", "name": "Anna", "new_name": "Ana"}
    question = guest.post(f"/nights/{code}/seats/?next=/me/", fields).url
    action = guest.get(question).context["action"]
    assert guest.post(action, fields | {"merge": "on"}).url == guest.get(question).url == "/me/"


def test_the_same_name_again_is_no_error(guest):
    evening = Evening(guest)
    assert evening.rename("Ana", "Ana") is None
    assert "No name was changed" in evening.get("tools/").text


@pytest.mark.parametrize("names", [("A", "I"), ("I", "A")])
def test_someone_in_two_heats_keeps_the_place_that_is_still_to_be_played(guest, names):
    evening = Evening(guest, list("ABCDEFGHI"))
    evening.do("withdraw", "A")
    assert evening.rename(*names, merge="on") is None
    evening.do("finish")
    evening.follow(evening.post("next-heat/"))
    assert list(evening.scores) == [*"FGH", names[1]]


def test_a_merge_never_leaves_a_contest_of_one(guest):
    evening = Evening(guest, ["Max", "Maxx"])
    evening.do("discard")
    assert "in the same contest" in evening.rename("Maxx", "Max", merge="on")
