from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from contests import codes
from contests.models import Contest, Night, Turn
from contests.results.scoreboard import Scoreboard
from games.models import GameSession
from tests.support import records
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db

FORM = {"players": ["Ana", "Bo"], "game": "fall", "speed": "standard"}


def start(visitor, **changes):
    return visitor.post("/contests/new/", FORM | changes)


def test_the_form_ticks_same_pieces_and_carries_over_the_game_being_played(guest):
    form = guest.get("/contests/new/?game=drop&speed=slow&steady=true").context["form"]
    chosen = [form[name].value() for name in ["game", "speed", "steady", "same_pieces", "rounds"]]
    assert chosen == ["drop", "slow", True, True, 1]


def test_a_new_contest_has_everyone_unranked_and_the_first_player_up(guest):
    path = start(guest, players="1. Ana\n2. Bo").url
    assert guest.get(f"{path}standings.json").json() == {
        "finished": False,
        "code": Contest.objects.get().code,
        "up_next": "Ana",
        "playing": ["Ana"],
        "standings": [
            {"rank": None, "name": name, "score": None, "head_start": 0} for name in ["Ana", "Bo"]
        ],
    }
    assert guest.get(path).status_code == 200
    assert not GameSession.objects.exists()


def test_every_option_is_kept(guest):
    start(
        guest, game="drop", speed="fast", steady="on", rounds=5, turn_minutes=30, same_pieces="on"
    )
    contest = Contest.objects.get()
    assert (contest.rules_label, contest.round(1).time_limit) == (
        "Block Drop · Fast, steady",
        1_800_000,
    )
    assert (contest.same_pieces, Turn.objects.count(), len(set(contest.round_seeds))) == (
        True,
        10,
        5,
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": ["Ana"]}, "2 to 8 players; this list has 1"),
        ({"players": ["Ana", *"12345678"]}, "this list has 9"),
        ({"players": ["Ana", "ana"]}, "“Ana” and “ana”"),
        ({"players": ["Ana", "W" * 25]}, "too long"),
        ({"game": "chess"}, "chess is not one of"),
        ({"speed": "slow"}, "Block Fall has no speed"),
        ({"rounds": 6}, "less than or equal to 5"),
        ({"turn_minutes": 0}, "greater than or equal to 1"),
        ({"turn_pieces": 9}, "greater than or equal to 10"),
        ({"turn_pieces": 501}, "less than or equal to 500"),
        ({"turn_minutes": "soon"}, "whole number"),
    ],
)
def test_a_refusal_shows_the_cause_and_keeps_the_input(guest, changes, cause):
    response = start(guest, **changes)
    assert cause in response.text
    assert all(f'value="{name}"' in response.text for name in (FORM | changes)["players"])
    assert not Contest.objects.exists()


def test_a_form_sent_twice_makes_one_contest_unless_it_was_changed(guest):
    first = start(guest).url
    assert start(guest).url == first
    assert start(guest, rounds=2).url != first
    assert start(guest).url != first


def test_the_same_choices_from_a_fresh_page_or_after_play_make_another_contest(guest):
    first = start(guest, csrfmiddlewaretoken="one").url
    second = Evening.at(guest, start(guest, csrfmiddlewaretoken="two"))
    second.play(1, over=False)
    third = start(guest, csrfmiddlewaretoken="two").url
    assert len({first, second.contest.get_absolute_url(), third}) == 3


def test_a_stale_form_can_be_sent_again_with_its_input():
    visitor = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    visitor.get("/contests/new/")
    refused = start(visitor, csrfmiddlewaretoken="x" * 64)
    assert refused.status_code == 403
    assert 'name="players" value="Bo"' in refused.text
    assert start(visitor, csrfmiddlewaretoken=refused.context["csrf_token"]).status_code == 302


def test_the_code_follows_its_host_for_the_night_and_no_further(guest, outsider):
    first, second = records.contest(guest.device), records.contest(guest.device)
    assert first.code == second.code != records.contest(outsider.device).code
    assert len(first.code) == 6
    assert not set(codes.ALPHABET) & set("0O1IL")
    Night.objects.update(touched_at=timezone.now() - timedelta(hours=24))
    assert records.contest(guest.device).code != first.code


def test_a_rematch_is_the_same_people_with_new_pieces_and_happens_once(guest):
    first = records.contest(guest.device, rounds=2, turn_minutes=3)
    first.entrants.filter(person__name="Bo").update(withdrawn=True)
    paths = {guest.post(f"/contests/{first.pk}/rematch/").url for _ in range(2)}
    second = Contest.objects.exclude(pk=first.pk).get()
    assert paths == {second.get_absolute_url()}
    assert [entrant.name for entrant in Scoreboard.of(second).entrants] == ["Ana", "Cy"]
    assert (second.code, second.rounds, second.turn_minutes) == (first.code, 2, 3)
    assert second.round_seeds != first.round_seeds


def test_a_rematch_from_an_old_page_is_never_one_already_played(guest):
    first = records.contest(guest.device, ["Ana", "Bo"])
    guest.post(f"/contests/{first.pk}/rematch/")
    second = Contest.objects.exclude(pk=first.pk).get()
    records.play_turn(second, 1)
    records.play_turn(second, 1)
    path = guest.post(f"/contests/{first.pk}/rematch/").url
    assert guest.get(f"{path}standings.json").json()["up_next"] == "Ana"


def test_the_home_page_offers_the_way_back_and_then_the_results_until_it_is_discarded(
    guest, outsider
):
    contest = records.contest(guest.device, ["Ana", "Bo"])
    assert contest.get_absolute_url() in guest.get("/").text
    assert contest.get_absolute_url() not in outsider.get("/").text
    records.play_turn(contest, 1)
    records.play_turn(contest, 1)
    for path in ["/", "/me/", "/contests/new/"]:
        assert "Back to the contest" not in (page := guest.get(path).text)
        assert f'{contest.get_absolute_url()}">Contest results' in page
    guest.post(f"{contest.get_absolute_url()}discard/")
    assert "Contest results" not in guest.get("/").text
