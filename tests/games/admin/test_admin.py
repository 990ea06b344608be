from datetime import UTC, datetime

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import GameSession, LogSegment, PersonalBest, Player
from tests.support import records
from tests.support.local import Visitor, eventually, sync

SESSIONS = "/admin/games/gamesession/"


@pytest.fixture
def viewer(transactional_db):
    user = records.account("viewer", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    return Visitor(user)


def listed(visitor, query=""):
    return sorted(row.score for row in visitor.get(f"{SESSIONS}?{query}").context["cl"].result_list)


def act(visitor, action, *objects, path=SESSIONS):
    data = {"action": action, "_selected_action": [item.pk for item in objects]}
    return visitor.post(path, data, follow=True)


def test_sessions_can_be_searched_and_filtered(staff, owner):
    first = records.solo_session(owner.user, 1)
    records.solo_session("device", 2, "drop", "slow", over=False)
    contest = records.contest("host", ["Ana", "Bo"])
    records.play_turn(contest, 3)
    year = timezone.now().year
    for query, scores in {
        "": [1, 2, 3],
        "q=OWN": [1],
        "q=ana": [3],
        f"q={contest.code}": [3],
        f"q={first.pk}": [1],
        "game__exact=drop": [2, 3],
        "speed__exact=slow": [2],
        "mode__exact=contest": [3],
        "state=waiting": [2],
        "state=ended": [1, 3],
        f"player={first.player_id}": [1],
        f"started_at__year={year - 2}": [],
    }.items():
        assert listed(staff, query) == scores, query


async def test_rounds_being_played_now_are_listed(hub, staff, guest):
    socket = await guest.play()
    await socket.act("soft_drop")
    await eventually(lambda: listed(staff, "state=live") == [1])
    await socket.command("pause", "paused")
    await eventually(lambda: listed(staff, "state=live") == [])
    assert await sync(listed, staff, "state=waiting") == [1]


@pytest.mark.parametrize("path", [SESSIONS, "/admin/games/player/", "/admin/contests/contest/"])
def test_a_list_makes_no_more_queries_for_more_rows_and_loads_no_logs(staff, path):
    def queries_after_adding(numbers):
        for number in numbers:
            records.solo_session(records.account(f"user{number}"), 3)
            records.solo_session(f"device{number}", 3)
            records.play_turn(records.contest(f"host{number}"), 3)
        with CaptureQueriesContext(connection) as queries:
            assert staff.get(path).status_code == 200
        return [query["sql"] for query in queries]

    few, many = queries_after_adding([0]), queries_after_adding(range(1, 6))
    assert len(many) == len(few)
    assert not any("logsegment" in sql or '."state"' in sql for sql in many)


def test_one_session_shows_its_board_pace_and_a_ledger_that_sums_to_its_score(viewer):
    session = records.solo_session("device")
    page = viewer.get(f"{SESSIONS}{session.pk}/change/")
    assert page.context["board"] == session.replay().run().board
    assert f"for rows = <b>{session.score}</b>" in page.text
    assert "5.0 inputs a second" in page.text
    assert session.get_absolute_url() in page.text


def test_a_session_with_a_ruined_log_can_still_be_opened(staff):
    session = records.solo_session("device", 5)
    LogSegment.objects.update(events=[[5, "left"], [1, "left"]])
    assert "cannot be read" in staff.get(f"{SESSIONS}{session.pk}/change/").text
    for file in ["", "frames.json", "replay.json"]:
        assert "after the duration" in staff.get(f"{session.get_absolute_url()}{file}").text


def test_verify_tells_an_honest_session_from_a_tampered_one(viewer):
    honest, tampered = records.solo_session("device", 5), records.solo_session("device", 6)
    GameSession.objects.filter(pk=tampered.pk).update(score=600)
    text = act(viewer, "verify", honest, tampered).text
    assert "Verified: 1 " in text
    assert "score: stored 600, replayed 6" in text
    assert "stored 600" in viewer.post(f"{SESSIONS}{tampered.pk}/verify/", follow=True).text


def test_void_and_restore_need_a_reason_and_go_into_the_history(staff):
    records.solo_session("device", 5)
    path = f"{SESSIONS}{records.solo_session('device', 9).pk}/"
    assert "Give a reason" in staff.post(f"{path}void/", {"reason": " "}, follow=True).text
    assert PersonalBest.objects.get().score == 9
    for _ in range(2):
        staff.post(f"{path}void/", {"reason": "a bot"})
    assert PersonalBest.objects.get().score == 5
    staff.post(f"{path}restore/", {"reason": "just good"})
    assert PersonalBest.objects.get().score == 9
    history = LogEntry.objects.order_by("pk").values_list("change_message", flat=True)
    assert list(history) == ["Voided: a bot", "Restored: just good"]
    assert "a bot" in staff.get(f"{path}history/").text


def test_voiding_a_turn_changes_the_standings(staff, guest):
    contest = records.contest(guest.device, ["Ana", "Bo"])
    ana = records.play_turn(contest, 9)
    records.play_turn(contest, 5)
    staff.post(f"{SESSIONS}{ana.session_id}/void/", {"reason": "played by Bo"})
    assert guest.get(f"/contests/{contest.pk}/standings.json").json()["standings"] == [
        {"rank": 1, "name": "Bo", "score": 5, "head_start": 0},
        {"rank": None, "name": "Ana", "score": None, "head_start": 0},
    ]


def test_not_even_a_superuser_can_edit_or_delete_a_record(staff):
    session, contest = records.solo_session("device", 5), records.contest("host")
    for path in [
        f"{SESSIONS}{session.pk}/",
        f"/admin/games/player/{session.player_id}/",
        f"/admin/contests/contest/{contest.pk}/",
    ]:
        assert staff.get(f"{path}change/").status_code == 200
        assert staff.post(f"{path}change/", {"score": 1}).status_code == 403
        assert staff.post(f"{path}delete/", {"post": "yes"}).status_code == 403


def test_view_only_staff_can_change_nothing(viewer, owner):
    session, contest = records.solo_session(owner.user, 5), records.contest("host")
    for path in [
        f"{SESSIONS}{session.pk}/void/",
        f"{SESSIONS}{session.pk}/restore/",
        f"/admin/games/user/{owner.user.pk}/change/",
        f"/admin/games/user/{owner.user.pk}/password/",
        f"/admin/games/user/{owner.user.pk}/delete/",
    ]:
        assert viewer.post(path, {"reason": "x", "post": "yes"}).status_code == 403, path
    assert "/contests/host/" not in viewer.get(f"/admin/contests/contest/{contest.pk}/change/").text


def test_deleting_a_user_takes_their_sessions_along(staff, owner):
    records.solo_session(owner.user, 5)
    staff.post(f"/admin/games/user/{owner.user.pk}/delete/", {"post": "yes"})
    assert not GameSession.objects.exists()


def test_an_evening_keeps_its_local_date_and_is_exported_in_utc(viewer, settings):
    settings.TIME_ZONE = "America/Chicago"
    session = records.solo_session("device", 5)
    GameSession.objects.update(started_at=datetime(2026, 1, 10, 3, 30, tzinfo=UTC))
    assert listed(viewer, "started_at__year=2026&started_at__month=1&started_at__day=9") == [5]
    page = viewer.get(f"{SESSIONS}{session.pk}/change/").text
    assert "2026-01-09 21:30" in page
    assert "Clock (CST)" in page
    assert ",2026-01-10 03:30:00," in act(viewer, "export_csv", session).text


def test_exports_keep_names_as_text(viewer):
    records.solo_session(records.account("@sum"), 5)
    records.play_turn(records.contest("host", ["=1+1", "Bo"]), 3)
    sessions = act(viewer, "export_csv", *GameSession.objects.all()).text
    bests = act(viewer, "export_csv", Player.objects.get(), path="/admin/games/player/").text
    assert ",'=1+1,Ended,contest,drop,normal,False,3," in sessions
    assert bests.splitlines()[1] == "'@sum,fall,standard,False,5"
