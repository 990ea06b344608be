import copy
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.accounts import first_admin, watch
from games.models import GameSession, PersonalBest, User
from games.web import devices, limits
from tests.support import records
from tests.support.local import Visitor, eventually, sync
from tests.support.records import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


def sign_up(visitor, name, path="/accounts/signup/", **extra):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return visitor.post(path, fields | extra)


def sign_in(visitor, name, password=PASSWORD, **extra):
    return visitor.post("/accounts/login/", {"username": name, "password": password, **extra})


def signed_in(visitor):
    return "Signed in as" in visitor.get("/me/").text


def test_signing_up_needs_no_address_and_signs_in(guest):
    assert sign_up(guest, "sam").url == "/me/"
    assert signed_in(guest)
    guest.post("/accounts/logout/")
    assert not signed_in(guest)


@pytest.mark.parametrize(("name", "typed"), [("sam", "Sam "), ("Zoë", "ZOE\u0308")])
def test_a_name_signs_in_whatever_its_case_and_cannot_be_taken_twice(guest, outsider, name, typed):
    records.account(name)
    assert sign_in(guest, typed).status_code == 302
    assert "That name is taken" in sign_up(outsider, typed).text


def test_the_admin_cannot_make_a_name_that_differs_only_in_case():
    records.account("sam")
    with pytest.raises(ValidationError, match="taken"):
        User(username="SAM").clean()


def test_ten_wrong_passwords_hold_up_that_name_and_no_other(guest):
    records.account("sam")
    records.account("kim")
    for attempt in range(10):
        sign_in(guest, "Sam " if attempt % 2 else "sam", "wrong")
    refused = sign_in(guest, "sam")
    assert refused.status_code == 429
    assert "five minutes" in refused.text
    assert sign_in(guest, "kim").status_code == 302


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000])
def test_a_nonsense_name_is_just_refused(guest, name):
    assert sign_in(guest, name).status_code == sign_up(guest, name).status_code == 200


def test_an_address_can_make_only_so_many_accounts(guest):
    while limits.NEW_ACCOUNTS.spend("127.0.0.1"):
        pass
    assert "limit of 60 new accounts" in sign_up(guest, "sam").text
    assert not User.objects.exists()


def change_password(visitor):
    new = dict.fromkeys(["new_password1", "new_password2"], "battery staple")
    return visitor.post("/accounts/password/", {"old_password": PASSWORD, **new})


def test_changing_the_password_signs_out_the_other_devices(owner):
    elsewhere = Visitor(owner.user)
    change_password(owner)
    assert (signed_in(owner), signed_in(elsewhere)) == (True, False)
    assert sign_in(elsewhere, "owner", "battery staple").status_code == 302


def test_asking_with_the_cookie_that_a_new_password_replaces_signs_nobody_out(owner, guest):
    guest.cookies = copy.deepcopy(owner.cookies)
    change_password(owner)
    late = guest.get("/me/whose.json")
    assert (late.json()["account"], settings.SESSION_COOKIE_NAME in late.cookies) == (None, False)


@pytest.mark.parametrize("path", ["/accounts/guest-rounds/", "/accounts/delete/", "/admin/games/"])
def test_a_stale_form_is_not_offered_to_whoever_is_signed_in_now(owner, path):
    careful = Visitor(owner.user, enforce_csrf_checks=True)
    page = {"Origin": "http://testserver", "Referer": "http://testserver/me/"}
    refusal = careful.post(path, headers=page)
    assert (refusal.status_code, "Send it again" in refusal.text) == (403, False)
    assert 'href="http://testserver/me/"' in refusal.text


@pytest.mark.parametrize("path", ["/accounts/logout/", "/admin/logout/"])
def test_a_stale_tab_signs_out_but_another_site_cannot(staff, path):
    careful = Visitor(staff.user, enforce_csrf_checks=True)
    for foreign in [{"Origin": "http://evil.example"}, {"Origin": "null"}, {}]:
        assert careful.post(path, headers=foreign).status_code == 403
        assert signed_in(careful)
    assert careful.post(path, headers={"Origin": "http://testserver"}).status_code == 302
    assert not signed_in(careful)


def test_a_sign_in_lasts_as_long_as_a_guests_cookie_and_use_renews_it(owner, monkeypatch):
    start = timezone.now()
    assert settings.SESSION_COOKIE_NAME not in owner.get("/me/").cookies
    for days in [13, 15, 400, 790]:
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days))
        page = owner.get("/me/")
        assert "Signed in as" in page.text
        cookie = page.cookies[settings.SESSION_COOKIE_NAME]
        assert cookie["max-age"] == devices.LIFETIME.total_seconds()
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(790 + 401))
    assert not signed_in(owner)


@pytest.mark.parametrize("name", ["मोहन", "தமிழ்", "สมศักดิ์", "علی\u200cرضا", "བཀྲ་ཤིས", "李", "Gal·la"])
def test_a_name_may_be_in_any_script(guest, outsider, name):
    assert sign_up(guest, name).status_code == sign_in(outsider, name).status_code == 302
    assert name in outsider.get("/me/").text


@pytest.mark.parametrize(
    "name",
    ["s\u200dam", "sam\ufe0f", "\u200d", "\u0301", "s am", "s\u202eam", "sam\u3164", "\u3164"],
)
def test_no_invisible_sign_makes_a_second_name_of_one(guest, name):
    records.account("sam")
    assert sign_up(guest, name).context["form"].errors.keys() == {"username"}


class TestTheNextPerson:
    def sees(self, visitor):
        page = visitor.get("/")
        return page["Content-Language"], page.context["page"]["preferences"]["mirrored"]

    def pick_german_and_mirrored(self, visitor):
        visitor.post("/me/language/", {"lang": "de"})
        visitor.post("/me/preferences/", {"mirrored": True}, "application/json")

    @pytest.mark.parametrize("picks", ["as a guest", "signed in"])
    @pytest.mark.parametrize("leaves", ["/accounts/logout/", "/accounts/delete/", None])
    @pytest.mark.parametrize("arrive", [sign_in, sign_up])
    def test_gets_nothing_of_the_last_ones(self, guest, picks, leaves, arrive):
        if arrive is sign_in:
            records.account("ben")
        if picks == "as a guest":
            self.pick_german_and_mirrored(guest)
        sign_up(guest, "anna", move_guest_rounds="on")
        if picks == "signed in":
            self.pick_german_and_mirrored(guest)
        assert self.sees(guest) == ("de", True)
        if leaves:
            assert guest.post(leaves, {"password": PASSWORD}).status_code == 302
        assert arrive(guest, "ben").status_code == 302
        assert self.sees(guest) == ("en", False)

    @pytest.mark.parametrize("page_between", [True, False])
    def test_gets_nothing_of_one_whose_password_was_reset(self, guest, page_between):
        sign_up(guest, "anna")
        self.pick_german_and_mirrored(guest)
        User.objects.update(password="!")
        if page_between:
            guest.get("/me/")
        sign_up(guest, "ben")
        assert self.sees(guest) == ("en", False)

    def test_gets_their_own_back(self, guest):
        sign_up(guest, "anna")
        self.pick_german_and_mirrored(guest)
        guest.post("/accounts/logout/")
        assert self.sees(guest) == ("en", False)
        sign_in(guest, "anna")
        assert self.sees(guest) == ("de", True)


def test_no_form_for_accounts_shows_a_hash_or_offers_to_turn_passwords_off(staff, owner):
    for path in [
        "",
        "auth/group/add/",
        "games/user/add/",
        *(f"games/user/{owner.user.pk}/{end}/" for end in ["change", "password"]),
    ]:
        page = staff.get(f"/admin/{path}")
        assert page.status_code == 200
        assert not [word for word in ["LDAP", "algorithm", "Axes", "Disable"] if word in page.text]


def test_staff_can_set_a_forgotten_password_which_lifts_its_lock_out(staff, owner, guest):
    for _ in range(10):
        sign_in(guest, "Owner", "wrong")
    assert sign_in(guest, "owner").status_code == 429
    new = dict.fromkeys(["password1", "password2"], "battery staple")
    staff.post(f"/admin/games/user/{owner.user.pk}/password/", new)
    assert sign_in(guest, "owner", "battery staple").status_code == 302


@pytest.mark.parametrize("name", ["Zoë", "zoë", "ZOË"])
def test_staff_are_told_when_a_name_is_taken(staff, name):
    records.account("Zoë")
    fields = dict.fromkeys(["password1", "password2"], PASSWORD)
    page = staff.post("/admin/games/user/add/", fields | {"username": name})
    (error,) = page.context["adminform"].form.errors["username"]
    assert "already exists" in error or "taken" in error
    assert User.objects.count() == 2


def test_deleting_an_account_takes_the_password_and_removes_its_sessions(owner):
    records.solo_session(owner.user, 5)
    assert "not your password" in owner.post("/accounts/delete/", {"password": "no"}).text
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert not any(model.objects.exists() for model in [User, GameSession, PersonalBest])


def test_the_only_admin_cannot_delete_their_account(staff):
    assert "only admin" in staff.post("/accounts/delete/", {"password": PASSWORD}).text


def test_the_set_up_link_makes_one_admin_once(guest, outsider):
    path = first_admin.setup_path()
    assert outsider.get(f"{path[:-2]}/").status_code == 404
    assert sign_up(guest, "host", path).url == "/admin/"
    assert guest.get("/admin/").status_code == 200
    assert sign_up(outsider, "second", path).status_code == 404
    assert first_admin.setup_path() is None


class TestOpenSockets:
    async def test_signing_out_closes_that_browsers_sockets_and_no_others(self, hub, owner):
        here = await owner.play("/ws/play/fall/")
        await here.act("soft_drop")
        there = await (await sync(Visitor, owner.user)).play("/ws/play/drop/")
        await sync(owner.post, "/accounts/logout/")
        assert await here.close_code() == 4003
        assert await owner.refusal(f"/ws/play/fall/?lease={here.state['lease']}") == 4003
        assert (await there.act("soft_drop"))["score"] == 1

    async def test_someone_else_signing_in_closes_them(self, hub, owner, other_user):
        socket = await owner.play()
        await sync(sign_in, owner, "other")
        assert await socket.close_code() == 4003

    async def test_signing_in_closes_the_guests_and_says_whose_the_page_is(self, hub, guest, owner):
        socket = await guest.play()
        await sync(sign_in, guest, "owner")
        assert await socket.close_code() == 4003
        whose = await sync(guest.get, "/me/whose.json")
        assert whose.json() == {"account": owner.user.pk, "name": "owner", "revoked": False}

    @pytest.mark.parametrize(
        "lapse",
        [
            lambda: User.objects.filter(username="owner").update(password="changed elsewhere"),
            lambda: User.objects.filter(username="owner").update(is_active=False),
            lambda: Session.objects.order_by("expire_date").first().delete(),
        ],
    )
    async def test_a_lapse_that_was_never_announced_is_noticed(self, hub, owner, other_user, lapse):
        socket, others = await owner.play("/ws/play/drop/"), await other_user.play()
        await watch.close_lapsed(hub)
        assert (await socket.act("soft_drop"))["score"] == 1
        await sync(lapse)
        await watch.close_lapsed(hub)
        assert await socket.close_code() == 4003
        assert (await sync(owner.get, "/me/whose.json")).json()["revoked"]
        assert (await others.act("soft_drop"))["score"] == 1

    async def test_a_new_password_closes_them(self, hub, owner):
        elsewhere = await (await sync(Visitor, owner.user)).play()
        await sync(change_password, owner)
        assert await elsewhere.close_code() == 4003

    async def test_deleting_the_account_closes_them(self, hub, owner):
        socket = await owner.play()
        await sync(owner.post, "/accounts/delete/", {"password": PASSWORD})
        assert await socket.close_code() == 4003


class TestGuestRounds:
    def scores(self, visitor):
        export = visitor.get("/me/export.json").json()
        return [sorted(row["score"] for row in export[key]) for key in ["bests", "sessions"]]

    def test_the_offer_is_unticked_and_stays_on_the_scores_page(self, guest):
        records.solo_session(guest.device, 7)
        for page in ["/accounts/signup/", "/accounts/login/"]:
            box = guest.get(page).context["form"]["move_guest_rounds"]
            assert "checked" not in str(box)
        sign_up(guest, "sam")
        assert self.scores(guest) == [[], []]
        assert "has 1 guest round." in guest.get("/me/").text
        guest.post("/accounts/guest-rounds/")
        assert self.scores(guest) == [[7], [7]]
        assert self.scores(Visitor(device=guest.device)) == [[], []]

    @pytest.mark.parametrize(("mine", "best"), [(3, 7), (9, 9)])
    def test_ticking_it_merges_the_bests(self, guest, mine, best):
        records.solo_session(records.account("sam"), mine)
        records.solo_session(guest.device, 7)
        sign_in(guest, "sam", move_guest_rounds="on")
        assert self.scores(guest) == [[best], sorted([mine, 7])]

    @pytest.mark.parametrize("scores", [(1, 6), (6, 1)])
    def test_the_round_with_more_play_stays_open_as_the_page_says(self, owner, scores):
        for score, whose in zip(scores, [owner.user, owner.device], strict=True):
            records.solo_session(whose, score, over=False)
        assert "of 6 will stay open. The one with 1 will end" in owner.get("/me/").text
        assert "of 6 is still open" in owner.post("/accounts/guest-rounds/", follow=True).text
        assert self.scores(owner) == [[1], [1]]
        waiting = GameSession.objects.unfinished().get()
        assert (waiting.score, waiting.player.user) == (6, owner.user)

    def test_a_guests_settings_can_go_into_a_new_account_even_with_no_round(self, guest):
        guest.post("/me/preferences/", {"sound": True}, "application/json")
        sign_up(guest, "sam", move_guest_rounds="on")
        assert Visitor(User.objects.get()).get("/").context["page"]["preferences"]["sound"]

    async def test_a_round_being_played_moves_with_everything_in_it(self, hub, guest):
        socket = await guest.play("/ws/play/drop/")
        await socket.place(3)
        await socket.command("pause", "paused")
        await eventually(GameSession.objects.played().exists)
        await sync(sign_up, guest, "sam", move_guest_rounds="on")
        assert await socket.close_code() == 4001
        assert (await guest.play("/ws/play/drop/")).state["board"] == socket.state["board"]
