"""Only a person's own act ends who they are to the server."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client, override_settings
from django.utils import timezone

from games.models import GameSession, Player
from games.web import devices
from tests.games.accounts.test_accounts import sign_in, sign_up, signed_in
from tests.support import records
from tests.support.local import Visitor

pytestmark = pytest.mark.django_db


def bests(visitor):
    return [best["score"] for best in visitor.get("/me/export.json").json()["bests"]]


def device_cookies(response):
    return {name for name in response.cookies if name.startswith("blockfall")}


def without_cookies(visitor, path):
    """A browser that sends none still stores those of the answer."""
    visitor.cookies.update(Client().get(path).cookies)


@pytest.fixture
def guest(guest):
    records.solo_session(guest.device, 7)
    return guest


@pytest.mark.parametrize(
    "path",
    ["/words.js", "/favicon.ico", "/me/export.json", "/me/whose.json", "/ws/", "/healthz"],
)
def test_what_is_not_a_page_begins_no_identity(path):
    assert device_cookies(Client().get(path, headers={"Accept": "text/html"})) == set()
    assert not Player.objects.exists()


@pytest.mark.parametrize("accept", ["*/*", "application/json", ""])
def test_a_page_begins_one_whatever_is_accepted(accept):
    program = Client(headers={"Accept": accept})
    first = program.get("/contests/new/").cookies[devices.COOKIE].value
    assert program.get("/me/").cookies[devices.COOKIE].value == first


@pytest.mark.parametrize("path", ["/", "/me/", "/join/", "/words.js", "/nothing"])
def test_a_request_that_drops_its_cookies_costs_nothing(guest, path):
    assert bests(guest) == [7]
    for _ in range(2):
        without_cookies(guest, path)
    assert bests(guest) == [7]
    assert guest.cookies[devices.COOKIE].value == devices.cookie_for(guest.device)


@pytest.mark.parametrize("has_a_spare", [True, False])
def test_a_server_with_another_key_leaves_everyone_their_own(guest, has_a_spare):
    if has_a_spare:
        guest.get("/me/")
    with override_settings(SECRET_KEY="a new computer's"):
        for path in ["/words.js", "/nothing", "/me/", "/"]:
            guest.get(path)
        cookies = {name: each.value for name, each in guest.cookies.items()}
        records.solo_session(devices.device_in(cookies), 3)
        assert bests(guest) == [3]
    assert bests(guest) == [7]
    with override_settings(SECRET_KEY="a new computer's"):
        assert bests(guest) == [3]


def test_a_program_that_changes_its_cookie_is_whoever_that_says(guest, outsider):
    outsider.get("/me/")
    outsider.cookies[devices.COOKIE] = devices.cookie_for(guest.device)
    assert bests(outsider) == [7]
    without_cookies(outsider, "/")
    assert bests(outsider) == [7]


def test_spares_do_not_pile_up(guest):
    for number in range(3 * devices.MOST_SPARES):
        with override_settings(SECRET_KEY=f"key {number}"):
            guest.get("/tv/")
            guest.get("/tv/")
        for name in [name for name, cookie in guest.cookies.items() if not cookie.value]:
            del guest.cookies[name]
    assert sum("spare" in name for name in guest.cookies) == devices.MOST_SPARES + 1


def test_a_sign_in_outlasts_a_database_that_does_not_know_it(owner):
    owner.post("/me/language/", {"lang": "fr"})
    sign_ins = list(Session.objects.all())
    Session.objects.all().delete()
    assert settings.SESSION_COOKIE_NAME not in owner.get("/me/").cookies
    Session.objects.bulk_create(sign_ins)
    assert owner.get("/me/").context["user"] == owner.user
    assert owner.get("/me/")["Content-Language"] == "fr"


@pytest.mark.parametrize("days", [401, -2000])
def test_and_a_wrong_clock(owner, monkeypatch, days):
    wrong = timezone.now() + timedelta(days)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: wrong)
        owner.get("/me/")
    assert signed_in(owner)


class TestASharedTablet:
    def sees(self, visitor):
        page = visitor.get("/")
        return page["Content-Language"], page.context["page"]["preferences"]["hold"]

    @pytest.fixture(params=["with a round", "with settings alone"])
    def tablet(self, request, outsider):
        outsider.post("/me/language/", {"lang": "de"})
        outsider.post("/me/preferences/", {"hold": True}, "application/json")
        Player.objects.update(speeds={"drop": {"speed": "slow", "steady": False}})
        if request.param == "with a round":
            records.solo_session(outsider.device, 5)
        return outsider

    def test_a_sign_up_leaves_the_guest_their_settings(self, tablet):
        assert 'name="move_guest_rounds"' in tablet.get("/accounts/signup/").text
        sign_up(tablet, "sam")
        assert self.sees(tablet) == ("en", False)
        tablet.post("/accounts/logout/")
        assert self.sees(tablet) == ("de", True)
        assert Player.objects.exclude(speeds={}).get().device == tablet.device

    def test_unless_the_box_is_ticked(self, tablet):
        sign_up(tablet, "sam", move_guest_rounds="on")
        assert self.sees(tablet) == ("de", True)
        tablet.post("/accounts/logout/")
        assert self.sees(tablet) == ("en", False)
        assert Player.objects.exclude(speeds={}).get().user.username == "sam"

    @pytest.mark.parametrize(("chosen", "shown"), [("", "en"), ("fr", "fr")])
    def test_an_account_and_the_guest_each_keep_their_language(self, tablet, chosen, shown):
        records.account("anna", language=chosen)
        sign_in(tablet, "anna")
        assert self.sees(tablet) == (shown, False)
        tablet.post("/me/language/", {"lang": "es"})
        assert self.sees(tablet) == ("es", False)
        tablet.post("/accounts/logout/")
        assert self.sees(tablet) == ("de", True)


@pytest.mark.django_db(transaction=True)
class TestStaffGiveAGuestsRounds:
    def give(self, staff, guest, name):
        player = Player.objects.get(device=guest.device)
        assert "Give their rounds" in staff.get(f"/admin/games/player/{player.pk}/change/").text
        path = f"/admin/games/player/{player.pk}/give/"
        return staff.post(path, {"username": name}, follow=True).text

    def test_to_the_account_that_they_name(self, reviewer, guest, owner):
        assert "Gave 1 round of Guest" in self.give(reviewer, guest, " Owner ")
        assert (bests(owner), bests(Visitor(device=guest.device))) == ([7], [])

    @pytest.mark.parametrize(
        ("name", "cause"), [("nobody", "No active account"), ("", "Name an"), ("a\0", "Null")]
    )
    def test_and_are_told_if_there_is_none(self, reviewer, guest, name, cause):
        assert cause in self.give(reviewer, guest, name)
        assert GameSession.objects.get().player.device == guest.device
