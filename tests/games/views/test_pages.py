import pytest
from django.apps import apps
from django.test import Client

from engine import Replay
from games.web.bindings import DEFAULT_KEYS
from games.web.devices import COOKIE
from tests.support import records
from tests.support.local import Visitor

pytestmark = pytest.mark.django_db

OPEN_PAGES = [
    *("/", "/drop/", "/how-to-play/", "/drop/how-to-play/", "/me/"),
    *("/contests/new/", "/tv/", "/accounts/signup/", "/accounts/login/"),
]


def row_count():
    return sum(model.objects.count() for model in apps.get_models())


@pytest.mark.parametrize("path", OPEN_PAGES)
def test_a_page_sets_the_device_cookie_and_creates_no_row(path):
    visitor, before = Client(), row_count()
    response = visitor.get(path)
    cookie = response.cookies[COOKIE]
    assert response.status_code == 200
    assert (cookie["max-age"], cookie["httponly"]) == (400 * 24 * 3600, True)
    assert visitor.get(path).cookies[COOKIE].value == cookie.value
    assert row_count() == before


def test_a_form_from_another_site_does_not_replace_the_device_cookie():
    assert COOKIE not in Client().post("/accounts/logout/").cookies


@pytest.mark.parametrize(
    ("path", "points"), [("/how-to-play/", [50, 75, 1200]), ("/drop/how-to-play/", [100, 500])]
)
def test_how_to_play_gives_the_games_own_scoring(guest, path, points):
    text = guest.get(path).text
    assert all(f">{figure:,} × level" in text for figure in points)


class TestPreferences:
    def save(self, visitor, changes):
        return visitor.post("/me/preferences/", changes, content_type="application/json")

    def test_a_form_is_refused_with_what_to_send(self, guest):
        refusal = guest.post("/me/preferences/", {"hold": "true"})
        assert (refusal.status_code, "JSON" in refusal.text) == (400, True)

    def test_a_change_that_waited_while_someone_else_signed_in_is_not_theirs(self, guest, owner):
        url = guest.get("/").context["page"]["preferencesUrl"]
        assert owner.post(url, {"hold": True}, "application/json").status_code == 409
        assert guest.post(url, {"hold": True}, "application/json").status_code == 204

    def test_they_follow_the_account_to_another_device(self, owner, guest):
        self.save(owner, {"hold": True})
        hands = {"repeat_delay": 90, "keys": {"hold": ["ShiftLeft", "c"]}}
        self.save(owner, {"preview": 1, **hands})
        chosen = Visitor(owner.user).get("/drop/").context["page"]["preferences"]
        usual = guest.get("/drop/").context["page"]["preferences"]
        assert (usual["hold"], usual["ghost"], usual["preview"], usual["sound"]) == (0, 1, 3, 0)
        assert chosen == usual | {"hold": True, "preview": 1, **hands}

    def test_keys_that_two_tabs_have_changed_both_hold_and_the_later_wins_a_clash(self, guest):
        def keys_after(**changes):
            assert self.save(guest, {"keys": changes}).status_code == 204
            return guest.get("/").context["page"]["preferences"]["keys"]

        keys_after(left=[None, "KeyJ"])
        assert keys_after(left=["KeyH", None]) == {"left": ["KeyH", "KeyJ"]}
        assert keys_after(hold=[None, "KeyJ"]) == {"left": ["KeyH", ""], "hold": ["c", "KeyJ"]}
        assert keys_after(**DEFAULT_KEYS) == {}

    @pytest.mark.parametrize(
        ("changes", "cause"),
        [
            ({"preview": 4}, "preview must be"),
            ({"preview": True}, "preview must be"),
            ({"speed": "expert"}, "The preferences are"),
            ({"repeat_interval": 19}, "from 20 to 200"),
            ({"repeat_delay": 100.0}, "whole number"),
            ({"keys": {"jump": ["KeyJ", ""]}}, "keys must be"),
            ({"keys": {"left": ["KeyJ"]}}, "left needs two"),
            ({"keys": {"left": ["<b>", 1]}}, "left needs two"),
            ({"keys": {"left": ["j", ""], "hold": [None, "j"]}}, "j cannot do both left and hold"),
            ([], "JSON object"),
            ("{", "line 1"),
        ],
    )
    def test_a_bad_one_is_refused_with_the_cause(self, guest, changes, cause):
        response = self.save(guest, changes)
        assert response.status_code == 400
        assert cause in response.text


class TestHistory:
    def test_it_is_paged_and_filtered_with_a_chart_for_each_speed(self, guest):
        for score in range(1, 23):
            records.solo_session(guest.device, score)
        records.solo_session(guest.device, 9, "drop", "slow")

        def scores(query):
            return [session.score for session in guest.get(f"/me/?{query}").context["history"]]

        assert scores("") == [9, *range(22, 3, -1)]
        assert scores("game=fall&page=2") == [2, 1]
        assert scores("speed=slow") == [9]
        assert "not one of the available choices" in guest.get("/me/?game=chess&page=x").text
        (_, drop), (_, fall) = guest.get("/me/").context["charts"]
        assert len(guest.get("/me/?game=drop").context["charts"]) == 1
        assert 'page=2#history"' in guest.get("/me/").text
        assert [point.top.score for point in fall.points] == list(range(1, 23))
        assert fall.points[0].y > fall.points[-1].y
        assert len(drop.points) == 1

    def test_the_export_has_this_players_rounds_only(self, guest, outsider):
        session = records.solo_session(guest.device, 9, "drop", "slow", steady=True)
        records.solo_session(outsider.device, 5)
        export = guest.get("/me/export.json").json()
        assert export["bests"] == [{"game": "drop", "speed": "slow", "steady": True, "score": 9}]
        assert [(row["id"], row["score"]) for row in export["sessions"]] == [(str(session.pk), 9)]


def test_a_downloaded_replay_gives_the_stored_score(guest):
    session = records.solo_session(guest.device)
    replay = Replay.from_json(guest.get(f"/sessions/{session.pk}/replay.json").content)
    assert replay.run().score == session.score > 500


def test_an_unfinished_session_has_no_replay_even_for_staff(staff):
    session = records.solo_session(staff.user, 5, over=False)
    assert staff.get(f"/sessions/{session.pk}/replay.json").status_code == 404


@pytest.mark.parametrize("window", ["-1", "99", "x"])
def test_frames_outside_the_session_are_refused(guest, window):
    session = records.solo_session(guest.device, 5)
    response = guest.get(f"/sessions/{session.pk}/frames.json?window={window}")
    assert (response.status_code, response.text) == (
        400,
        "window must be a whole number from 0 to 0.",
    )


def test_opening_the_sign_out_address_explains_itself_and_signs_nobody_out(owner):
    page = owner.get("/accounts/logout/")
    assert (page.status_code, "That needs its button" in page.text) == (405, True)
    assert owner.get("/accounts/password/").status_code == 200


def test_a_replay_of_an_unknown_game_is_called_damaged(owner):
    session = records.solo_session(owner.user, 1)
    session.game = "chess"
    session.save()
    page = owner.get(session.get_absolute_url())
    assert (page.status_code, "chess" in page.text) == (409, True)
