import html
import re
from urllib.parse import urljoin

import pytest
from asgiref.sync import async_to_sync
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.core.management import call_command

from games.accounts import first_admin, groups, removal
from games.models import Concern, Flag, GameSession, PersonalBest, Player, User
from games.models.players import DELETED_ACCOUNT
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import Visitor
from tests.support.records import PASSWORD

USERS = "/admin/games/user/"
ADMIN = dict.fromkeys(["is_active", "is_staff", "is_superuser"], "on")
NEW_PASSWORD = dict.fromkeys(["password1", "password2"], "battery staple")


def change(visitor, user, **fields):
    return visitor.post(f"{USERS}{user.pk}/change/", {"username": user.username, **fields})


def test_putting_someone_in_a_group_is_all_that_it_takes(staff, owner):
    change(staff, owner.user, is_active="on", groups=Group.objects.get(name=groups.REVIEWERS).pk)
    session = records.solo_session("device", 5)
    owner.post(f"/admin/games/gamesession/{session.pk}/void/", {"reason": "a test"})
    assert not PersonalBest.objects.exists()


def test_a_hosts_changes_to_a_group_outlast_a_restart(transactional_db):
    viewers = Group.objects.get(name=groups.VIEWERS)
    assert viewers.permissions.count() == 3
    viewers.permissions.clear()
    call_command("migrate", verbosity=0)
    assert not viewers.permissions.exists()


@pytest.mark.parametrize("lost", ADMIN)
def test_the_only_admin_cannot_demote_themselves(staff, lost):
    records.account("dormant", is_staff=True, is_superuser=True, is_active=False)
    fields = {name: "on" for name in ADMIN if name != lost}
    assert "only admin" in change(staff, staff.user, **fields).text
    records.account("second", is_staff=True, is_superuser=True)
    assert change(staff, staff.user, **fields).status_code == 302


def test_the_last_admins_cannot_be_deleted_alone_or_together(staff):
    alone = staff.post(f"{USERS}{staff.user.pk}/delete/", {"post": "yes"}, follow=True)
    ids = [staff.user.pk, records.account("second", is_staff=True, is_superuser=True).pk]
    fields = {"action": "delete_selected", "post": "yes"}
    together = staff.post(USERS, fields | {"_selected_action": ids}, follow=True)
    assert ("only admin" in alone.text, "only admin" in together.text) == (True, True)
    staff.post(USERS, fields | {"_selected_action": ids[1:]})
    assert list(User.objects.all()) == [staff.user]


def test_a_used_set_up_link_stays_used_when_its_admin_is_gone(transactional_db, guest):
    used = first_admin.setup_path()
    assert guest.post(used, {"username": "host", **NEW_PASSWORD}).status_code == 302
    User.objects.get().delete()
    assert guest.get(used).status_code == 404
    assert guest.get(first_admin.setup_path()).status_code == 200


def test_leave_to_reset_passwords_leads_to_no_other_power(staff, reviewer, owner):
    permissions = ["change_user", "add_user", "delete_user", "change_group"]
    helper = Visitor(records.staff_who_may(*permissions))
    group = Group.objects.get(name=groups.REVIEWERS)
    for user in [helper.user, owner.user]:
        change(helper, user, **ADMIN, groups=group.pk)
    helper.post(f"{USERS}add/", {"username": "new", **NEW_PASSWORD, **ADMIN})
    assert User.objects.get(is_superuser=True) == staff.user
    assert list(group.user_set.all()) == [reviewer.user]
    assert helper.post(f"/admin/auth/group/{group.pk}/change/", {"name": "x"}).status_code == 403

    for user, status in [(staff.user, 403), (reviewer.user, 403), (owner.user, 302)]:
        fields = NEW_PASSWORD | {"usable_password": "true", "post": "yes"}
        for page in ["password", "delete"]:
            assert helper.post(f"{USERS}{user.pk}/{page}/", fields).status_code == status
    everyone = {"action": "delete_selected", "post": "yes", "_selected_action": reviewer.user.pk}
    assert helper.post(USERS, everyone).status_code == 403


def test_the_record_of_a_review_outlives_its_author(staff, reviewer):
    path = f"/admin/games/gamesession/{records.solo_session('device', 5).pk}/"
    reviewer.post(f"{path}void/", {"reason": "a bot"})
    reviewer.post("/accounts/delete/", {"password": PASSWORD})
    assert "Voided: a bot (by reviewer)" in staff.get(f"{path}history/").text
    assert list(staff.get(USERS).context["cl"].result_list) == [staff.user]


@pytest.mark.parametrize("by_staff", [False, True])
def test_a_big_account_is_gone_at_once_and_its_sessions_follow(owner, staff, monkeypatch, by_staff):
    sessions = [records.solo_session(owner.user, score) for score in [3, 9, 4, 5]]
    someone_elses = records.solo_session("another device", 7)
    monkeypatch.setattr(removal, "_SESSIONS_AT_ONCE", 1)
    if by_staff:
        staff.post(f"{USERS}{owner.user.pk}/delete/", {"post": "yes"})
    else:
        owner.post("/accounts/delete/", {"password": PASSWORD})

    assert (User.objects.get(), PersonalBest.objects.get().score) == (staff.user, 7)
    assert owner.get("/me/export.json").json()["sessions"] == []
    assert {staff.get(each.get_absolute_url()).status_code for each in sessions} == {404}
    assert list(staff.get("/admin/games/gamesession/").context["cl"].result_list) == [someone_elses]
    assert len(staff.get("/admin/games/player/").context["cl"].result_list) == 1
    async_to_sync(removal.finish_deleting)()
    assert (GameSession.objects.get(), Player.objects.count()) == (someone_elses, 1)


@pytest.mark.parametrize("name", ["\ufdfa" * 100, "ß" * 150, "\ufb03" * 60])
def test_a_name_that_grows_when_it_is_normalised_breaks_no_form(staff, guest, name):
    fields = {"username": name, "password": "wrong", **NEW_PASSWORD, "usable_password": "true"}
    for path in ["/accounts/login/", "/admin/login/", "/accounts/signup/"]:
        assert guest.post(path, fields).status_code in {200, 302}
    assert staff.post(f"{USERS}add/", fields).status_code == 200
    assert all(len(user.username) <= 150 for user in User.objects.all())


@pytest.mark.parametrize(
    "permission", [None, "view_gamesession", "view_player", "view_contest", "view_user"]
)
def test_staff_who_only_look_are_offered_nothing_that_is_refused(viewer, owner, permission):
    visitor = Visitor(records.staff_who_may(permission)) if permission else viewer
    Flag.objects.raise_once(records.solo_session(owner.user, 5), Concern.TOO_FAST, "A reason.")
    Evening(owner).play(3)
    waiting, seen = ["/admin/"], set()
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        page = visitor.get(path)
        assert page.status_code == 200, path
        if path.startswith("/admin/"):
            links = re.findall(r'<a [^>]*href="((?:/|\.\./)[^"?#]*)', page.text)
            waiting += [urljoin(path, html.unescape(link)) for link in links]
            posts = re.findall(r'action="(/[^"]+)"', page.text)
            assert all(post.endswith(("/logout/", "/verify/")) for post in posts), path
    assert sum(path.endswith("/change/") for path in seen) >= 1


def test_the_list_deletes_a_large_account_at_once_too(owner, staff, monkeypatch):
    monkeypatch.setattr(removal, "_SESSIONS_AT_ONCE", 1)
    for score in range(1, 4):
        records.solo_session(owner.user, score)
    action = {"action": "delete_selected", "_selected_action": owner.user.pk, "post": "yes"}
    assert "Successfully deleted" in staff.post("/admin/games/user/", action, follow=True).text
    assert not User.objects.filter(pk=owner.user.pk).exists()
    assert not GameSession.objects.visible().exists()


def test_a_departing_authors_history_stays_in_english(staff, reviewer):
    change_message = [{"changed": {"fields": ["Groups"]}}]
    LogEntry.objects.log_actions(reviewer.user.pk, [staff.user], CHANGE, change_message)
    reviewer.post("/accounts/delete/?lang=de", {"password": records.PASSWORD})
    assert LogEntry.objects.get().change_message == "Changed Groups. (by reviewer)"


def test_a_deleted_players_name_is_not_left_in_the_admins_history(owner, staff):
    LogEntry.objects.log_actions(staff.user.pk, [owner.user], CHANGE, "Changed password.")
    staff.post(f"/admin/games/user/{owner.user.pk}/delete/", {"post": "yes"})
    assert [entry.object_repr for entry in LogEntry.objects.all()] == [DELETED_ACCOUNT] * 2
