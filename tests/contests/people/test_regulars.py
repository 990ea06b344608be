from datetime import timedelta

import pytest
from django.utils import timezone

from contests.hosting import actions, nights
from contests.models import LastSetUp, Person, Regular
from contests.people import regulars
from games.models import Player
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def set_up_page(host, **query):
    return host.get("/contests/new/", query).context


def change(evening, **changes):
    url = evening.get().context["page"]["preferencesUrl"]
    return evening.host.post(url, changes, "application/json").status_code


def controls(evening):
    chosen = evening.get().context["page"]["preferences"]
    return {name for name in ["mirrored", "gentle", "sound"] if chosen[name]}


def test_the_device_remembers_names_and_settings_past_the_night(guest, outsider):
    evening = Evening(guest, ["cy", "Ana"], turn_pieces=40, even_out=True)
    evening.do("add", name="Bo")
    evening.do("end-night")
    page = set_up_page(guest)
    offered = [each.name for each in page["regulars"]]
    assert (offered, page["page"]["last"]) == (["Ana", "Bo", "cy"], ["cy", "Ana"])
    form = page["form"]
    assert [form[name].value() for name in ["game", "turn_pieces", "even_out"]] == [
        "drop",
        40,
        True,
    ]
    assert not any(form.name_boxes())
    assert set_up_page(guest, game="fall")["form"]["speed"].value() == "standard"
    assert set_up_page(outsider)["regulars"] == []


@pytest.mark.parametrize("after", ["", "nonsense", "{contest}"])
def test_the_next_contests_names_come_only_from_ones_own(guest, outsider, after):
    after = after.format(contest=Evening(guest).contest.pk)
    assert not any(set_up_page(outsider, after=after)["form"].name_boxes())


def test_the_host_can_make_it_forget(guest):
    Evening(guest)
    guest.post("/contests/regulars/", {"name": "Bo"})
    page = set_up_page(guest)
    assert [each.name for each in page["regulars"]] == page["page"]["last"] == ["Ana", "Cy"]
    guest.post("/contests/regulars/")
    assert not Regular.objects.exists()
    assert LastSetUp.objects.get().form == {}


def test_it_keeps_only_the_most_recent_and_only_as_long_as_the_cookie_lasts(guest):
    Evening(guest)
    names = map(str, range(regulars.MOST_REGULARS - 1))
    regulars.remember(guest.device, [Person(key=name, name=name) for name in names])
    assert regulars.names_on(guest.device)[-2:] == ["62", "Ana"]
    for days, kept in [(399, True), (401, False)]:
        regulars.forget_lost_devices(timezone.now() + timedelta(days=days))
        assert Regular.objects.exists() == LastSetUp.objects.exists() == kept


def test_controls_stay_with_their_player_and_away_from_the_hosts_account(owner, outsider):
    owner.post("/me/preferences/", {"gentle": True, "sound": True}, "application/json")
    evening = Evening(owner, ["Ana", "Bo"])
    assert (change(evening, mirrored=True), change(evening, mirrored="yes")) == (204, 400)
    assert controls(evening) == {"mirrored", "sound"}
    evening.play(1)
    assert controls(evening) == {"sound"}
    assert Player.objects.get().preferences == {"gentle": True, "sound": True}

    later = Evening(owner, ["ANA", "Cy"])
    later.rename("ANA", "Anna")
    assert "mirrored" in controls(later)
    actions.perform(later.contest, nights.move_hosting, host=None, device=outsider.device)
    later.host = outsider
    assert controls(later) == {"mirrored", "sound"}


def test_everyone_keeps_theirs_on_a_device_that_knew_them_otherwise(guest, outsider):
    elsewhere = Evening(outsider, ["F", "Z"])
    change(elsewhere, mirrored=False, gentle=True)
    elsewhere.do("end-night")
    earlier = Evening(guest, ["F", "Z"])
    change(earlier, mirrored=True)
    earlier.post(f"language/{earlier.entrant('F')}/", lang="fr")
    earlier.do("end-night")

    guest.post("/me/preferences/", {"hold": True}, "application/json")
    form = {"players": list("ABCDEFGHI"), "game": "fall", "heats": "on"}
    heat = Evening.at(guest, guest.post("/contests/new/", form))
    actions.perform(heat.contest, nights.move_hosting, host=None, device=outsider.device)
    heat.host = outsider
    heat.do("finish")
    heat.follow(heat.post("next-heat/"))
    page = heat.get()
    assert (page["Content-Language"], controls(heat)) == ("fr", {"mirrored"})
    assert page.context["page"]["preferences"]["hold"]


@pytest.mark.parametrize(
    ("fields", "length"),
    [
        ({}, "About 16 minutes, or far longer with a strong player."),
        ({"turn_minutes": 1}, "About 4 minutes."),
        ({"turn_pieces": 40, "rounds": 2}, "About 18 minutes."),
        ({"turn_pieces": 500, "turn_minutes": 2}, "About 7 minutes."),
        ({"players": ["Ana"]}, ""),
        ({"rounds": "many"}, ""),
    ],
)
def test_set_up_says_how_long_it_will_take(guest, fields, length):
    form = {"players": ["Ana", "Bo", "Cy"], "game": "fall"} | fields
    assert guest.post("/contests/new/forecast/", form).json()["length"] == length


def test_set_up_says_what_even_out_will_do_or_why_it_cannot(guest):
    def says(**fields):
        form = {"players": ["Ana", "Bo", "Di"], "game": "drop", "even_out": "on"} | fields
        return guest.post("/contests/new/forecast/", form).json()["even_out"]

    assert "No head starts yet" in says()
    Evening(guest).play(45, 10, 40)
    assert says() == "Even out will give these head starts: Bo +30."
    assert "have been level" in says(players=["Ana", "Cy"])
    assert "No head starts yet" in says(speed="slow")
    assert says(even_out="") == ""
