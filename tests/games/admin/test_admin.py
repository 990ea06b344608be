import re
from datetime import UTC, datetime
from urllib.parse import quote, urlencode

import pytest
from asgiref.sync import async_to_sync
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests.live import playing
from games.admin import verifying
from games.models import Concern, Flag, GameSession, LogSegment, PersonalBest, Player
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import eventually, sync

SESSIONS = "/admin/games/gamesession/"
LISTS = [
    *("/admin/", SESSIONS, f"{SESSIONS}?q=a", "/admin/games/player/"),
    *("/admin/games/flag/", "/admin/contests/contest/", "/admin/contests/night/"),
]


def listed(visitor, query=""):
    return sorted(row.score for row in visitor.get(f"{SESSIONS}?{query}").context["cl"].result_list)


def act(visitor, action, *objects, path=SESSIONS):
    data = {"action": action, "_selected_action": [item.pk for item in objects]}
    return visitor.post(path, data, follow=True)


def exported(visitor, *objects, path=SESSIONS):
    async def read(response):
        return b"".join([part async for part in response]).decode()

    return async_to_sync(read)(act(visitor, "export_csv", *objects, path=path))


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


@pytest.mark.parametrize("path", LISTS)
def test_a_list_makes_no_more_queries_for_more_rows_and_loads_no_logs(staff, path):
    def queries_after_adding(numbers):
        for number in numbers:
            records.solo_session(records.account(f"sam{number}"), 3)
            records.solo_session(f"device{number}", 3)
            turn = records.play_turn(records.contest(f"host{number}"), 3)
            Flag.objects.raise_once(turn.session, Concern.HOST, "A reason.")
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
    for answer in ["Voided the session", "was already voided"]:
        assert answer in staff.post(f"{path}void/", {"reason": "a bot"}, follow=True).text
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
    days = ["2026-01-09", "+2026-1-9+", "2026-01-10", "2026-02-30", "9999-12-31"]
    assert [listed(viewer, f"q={day}") for day in days] == [[5], [5], [], [], []]
    page = viewer.get(f"{SESSIONS}{session.pk}/change/").text
    assert "2026-01-09 21:30" in page
    assert "Clock (CST)" in page
    assert ",2026-01-10 03:30:00," in exported(viewer, session)


def test_the_list_of_flags_says_who_played(viewer, owner):
    turn = records.play_turn(records.contest("host", ["Imke", "Bo"]), 3)
    for session in [records.solo_session(owner.user, 5), turn.session]:
        Flag.objects.raise_once(session, Concern.HOST, "A reason.")
    names = re.findall(r'field-who">(\w+)', viewer.get("/admin/games/flag/").text)
    assert names == ["Imke", "owner"]


def test_exports_keep_names_as_text(viewer):
    records.solo_session(records.account("@sum"), 5)
    records.play_turn(records.contest("host", ["=1+1", "Bo"]), 3)
    sessions = exported(viewer, *GameSession.objects.all())
    bests = exported(viewer, Player.objects.get(), path="/admin/games/player/")
    assert ',"=""=1+1""",Ended,contest,drop,normal,False,3,' in sessions
    assert bests.splitlines()[1] == '"=""@sum""",fall,standard,False,5'


def test_a_search_finds_that_persons_rounds_and_no_others(viewer):
    for score, name in enumerate(["Ed", "Fred", "Émile"], start=1):
        records.solo_session(records.account(name), score)
    guests = [records.solo_session(device, score) for score, device in [(4, "one"), (5, "two")]]
    contest = records.contest("host", ["ÉMILE", "Abe"])
    records.play_turn(contest, 6), records.play_turn(contest, 7)
    for typed, scores in {
        "Ed": [1],
        " fRE ": [2],
        "e\u0301mile": [3, 6],
        "Guest": [4, 5],
        f"guest {guests[1].player_id}": [5],
        "abe": [7],
        f"{contest.code[:3]} {contest.code[3:]}".lower(): [6, 7],
        guests[0].pk.hex[:8].upper(): [4],
        f"http://pi.local/sessions/{guests[0].pk}/": [4],
        "nobody": [],
        "%": [],
        "\u200b": [],
    }.items():
        assert listed(viewer, urlencode({"q": typed})) == scores, typed
    for path in ["games/player", "contests/contest", "contests/night"]:
        assert viewer.get(f"/admin/{path}/?q=émile").context["cl"].result_count == 1


def test_filters_can_be_combined(viewer):
    records.solo_session("device", 1)
    records.solo_session("device", 2, "drop", over=False)
    records.play_turn(records.contest("host"), 3)
    assert listed(viewer, "game__exact=drop") == [2, 3]
    assert listed(viewer, "game__exact=fall&mode__exact=solo&state=ended&steady__exact=0") == [1]


def test_a_turn_that_does_not_count_says_why(viewer, guest):
    evening = Evening(guest, ["Ana", "Bo"], rounds=2)
    (replaced,) = evening.play(1)
    evening.do("retake", turn=replaced.pk)
    *_, left_out = evening.play(2, 3, 4)
    unplayed = playing.due_turn(evening.contest.pk, guest.device)
    evening.do("finish")
    for turn, why in [
        (replaced, "replaced by a retake"),
        (left_out, "its round was left out"),
        (unplayed, "never played"),
    ]:
        pages = [
            viewer.get(f"{SESSIONS}{path}").text for path in ["", f"{turn.session_id}/change/"]
        ]
        for text in [*pages, evening.review(viewer), exported(viewer, turn.session)]:
            assert text.count(f"Does not count: {why}") == 1


@pytest.mark.parametrize(
    "query",
    [
        "started_at__year=9999",
        "started_at__year=9999&started_at__month=12&started_at__day=31",
        "started_at__gte=0001-01-01+00:00:00%2B14:00",
        "created_at__gte=9999-12-31+23:59:59-14:00",
        f"player={'9' * 30}",
        f"id__in={'9' * 30}",
        "q=a%00b",
        "game__exact=%00",
        "p=99999",
        "nothing=1",
    ],
)
def test_a_nonsense_address_never_breaks_a_list(staff, settings, query):
    settings.TIME_ZONE = "America/Chicago"
    records.solo_session("device", 1)
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        page = staff.get(f"{path}?{query}", follow=True)
        assert page.status_code == 200
        assert bool(page.redirect_chain) == ('<li class="error">' in page.text), path


@pytest.mark.parametrize("bad", ["x", "9" * 30, "\0"])
def test_a_malformed_id_gets_a_message(staff, bad):
    for path, action in [(SESSIONS, "verify"), ("/admin/games/player/", "export_csv")]:
        page = staff.post(path, {"action": action, "_selected_action": bad}, follow=True)
        assert page.streaming or "is not valid" in page.text
        assert 'class="messagelist"' in staff.get(f"{path}{quote(bad)}/change/", follow=True).text


def test_a_long_verify_goes_a_step_at_a_time_and_flags_as_it_goes(viewer, monkeypatch):
    monkeypatch.setattr(verifying, "STEP_SECONDS", 0)
    for score in range(1, 6):
        records.solo_session("device", score, "drop" if score == 5 else "fall")
    GameSession.objects.filter(score__gte=4).update(lines=7)
    fields = [("action", "verify"), ("select_across", "1"), ("_selected_action", "any")]
    path = f"{SESSIONS}?game__exact=fall"
    for done in [1, 2, 3]:
        page = viewer.post(path, dict(fields))
        assert f"{done} of 4 checked" in page.text
        fields = page.context["fields"]
        assert Flag.objects.count() == page.context["failed"]
    end = viewer.post(path, dict(fields), follow=True).text
    assert ("Verified: 3 " in end, "Failed: 1." in end) == (True, True)
    assert Flag.objects.get().session.score == 4
