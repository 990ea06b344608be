import re

import pytest

from engine import Replay
from games.models import Concern, Flag, GameSession, LogSegment, PersonalBest
from games.play import drop_rate
from games.review.verification import verify
from tests.engine.test_recorded_games import RECORDED
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import Visitor, eventually, sync
from tests.support.strategy import well_played

SESSIONS = "/admin/games/gamesession/"


def section(visitor, name):
    found = re.search(rf'<section id="{name}".*?</section>', visitor.get("/admin/").text, re.DOTALL)
    return found and " ".join(re.sub("<[^>]+>", "", found[0]).replace("&#x27;", "'").split())


def reasons():
    return list(Flag.objects.open().order_by("pk").values_list("reason", flat=True))


def test_a_new_server_has_nothing_to_report(viewer):
    assert "Nothing needs you" in section(viewer, "needs-a-look")
    assert "Nobody is playing" in section(viewer, "live")


def test_links_lead_from_a_night_to_a_contest_to_a_turns_ledger_and_replay(viewer, guest):
    evening = Evening(guest, ["Ana", "Bo"])
    _, bo = evening.play(3, 9)
    evening.do("end-night")
    assert "won by Bo" in section(viewer, "nights")
    assert "Bo, Ana Bo" in section(viewer, "nights")
    page = viewer.get("/admin/")
    for path in [
        f"/admin/contests/night/{evening.contest.night_id}/change/",
        f"/admin/contests/contest/{evening.contest.pk}/change/",
        f"{SESSIONS}{bo.session_id}/change/",
        f"/sessions/{bo.session_id}/",
    ]:
        assert f'href="{path}"' in page.text
        page = viewer.get(path)
        assert page.status_code == 200


async def test_it_shows_who_is_playing(hub, viewer, owner):
    await (await owner.play()).act("soft_drop")
    await eventually(GameSession.objects.played().exists)
    assert "owner Block Fall" in await sync(section, viewer, "live")


def test_it_shows_the_newest_bests_first(viewer, owner):
    for who, score in [(owner.user, 5), ("device", 7), (owner.user, 9), ("device", 2)]:
        records.solo_session(who, score)
    assert [each.score for each in viewer.get("/admin/").context["bests"]] == [9, 7]


def test_staff_see_only_the_parts_that_they_may(transactional_db):
    for permission, parts in [("view_contest", ["nights"]), ("view_user", [])]:
        visitor = Visitor(records.staff_who_may(permission))
        names = ["needs-a-look", "live", "nights", "bests"]
        assert [name for name in names if section(visitor, name)] == parts


def test_a_failed_verify_is_flagged_until_it_is_dismissed_with_a_note(reviewer):
    session = records.solo_session("device", 6)
    GameSession.objects.update(score=600)
    path = f"{SESSIONS}{session.pk}/"
    reviewer.post(f"{path}verify/")
    assert "score: stored 600, replayed 6" in section(reviewer, "needs-a-look")
    assert GameSession.objects.counted().exists()

    dismiss = f"{path}dismiss/{Flag.objects.get().pk}/"
    for note, answer in [(" ", "Give a note"), ("a test", "Dismissed the"), ("b", "was already")]:
        assert answer in reviewer.post(dismiss, {"note": note}, follow=True).text
    reviewer.post(f"{path}verify/")
    assert "Nothing needs you" in section(reviewer, "needs-a-look")
    assert "with the note: a test" in reviewer.get(f"{path}history/").text


def test_a_damaged_log_is_flagged_by_whoever_meets_it(viewer, guest):
    session = records.solo_session(guest.device, 5)
    LogSegment.objects.all().delete()
    assert guest.get(session.get_absolute_url()).status_code == 409
    assert "its log has 0 of 5 inputs" in section(viewer, "needs-a-look")


class TestSpeed:
    def test_a_best_faster_than_hands_is_flagged_with_its_figure_and_still_counts(self, db):
        session = records.solo_session("device", replay=well_played(pieces=40, gap=5))
        assert PersonalBest.objects.get().session == session
        assert Flag.objects.get().concern == Concern.TOO_FAST
        assert re.search(r"30 pieces in a row were dropped in 0\.\d\d s: \d\d", reasons()[0])

    def test_verify_flags_a_best_from_before_the_check_and_no_other_session(self, db):
        best = records.solo_session("device", replay=well_played(pieces=60, gap=5))
        lesser = records.solo_session("device", replay=well_played(pieces=40, gap=5))
        Flag.objects.all().delete()
        assert [verify(best), verify(best), verify(lesser)] == [[], [], []]
        assert (Flag.objects.get().session, Flag.objects.get().concern) == (best, Concern.TOO_FAST)

    def test_waiting_afterwards_does_not_hide_it(self):
        assert drop_rate.finding([*well_played(pieces=40, gap=5).events, (600_000, "hard_drop")])

    def test_no_recorded_game_is_accused(self):
        replays = [Replay.from_json(path.read_bytes()) for path in RECORDED]
        assert sum(bool(drop_rate.fastest_run(replay.events)) for replay in replays) > 10
        assert not any(drop_rate.finding(replay.events) for replay in replays)

    @pytest.mark.parametrize(("gap", "stall"), [(120, 0), (135, 1000), (195, 2000)])
    def test_nor_is_a_fast_player_whose_network_stalls(self, gap, stall):
        """The page's own limit, and 7.4 and 5.1 pieces a second. A stall bunches inputs up."""
        times = [number * gap for number in range(200)]
        arrivals = [5000 + stall if 5000 <= time < 5000 + stall else time for time in times]
        assert drop_rate.finding((time, "hard_drop") for time in arrivals) is None


class TestHost:
    def test_a_retake_is_flagged_unless_it_is_taken_back(self, db, guest):
        evening = Evening(guest)
        (ana,) = evening.play(9)
        evening.do("retake", turn=ana.pk)
        assert reasons() == ["The score of 9 no longer counts: replaced by a retake."]
        evening.do("take-back", turn=evening.scoreboard.due.pk)
        assert reasons() == []

    def test_a_head_start_is_flagged_only_after_its_player_has_played(self, db, guest):
        evening = Evening(guest)
        evening.play(9)
        for name in ["Ana", "Bo"]:
            evening.post("head-start/", name=name, points="1500")
        assert reasons() == ["The score of 9 had its head start changed from 0 to 1,500."]

    def test_a_round_that_is_left_out_is_flagged(self, db, guest):
        evening = Evening(guest, ["Ana", "Bo"], rounds=2)
        evening.play(1, 2, 3)
        evening.do("finish")
        assert reasons() == ["The score of 3 no longer counts: its round was left out."]

    def test_merging_two_people_is_flagged_and_mending_a_name_is_not(self, db, guest):
        Evening(guest).play(9, 2)
        evening = Evening(guest, ["Annie", "Bo"])
        evening.rename("Ana", "Anna")
        assert reasons() == []
        evening.rename("Anna", "Annie", merge="on")
        assert reasons() == ["The score of 9 now stands under another name."]
