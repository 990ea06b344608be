"""An owner, another user, a guest and staff, against every route and socket."""

import pytest
from django.urls import get_resolver

from contests.views.host_tools import TOOLS
from tests.support import records
from tests.support.local import sync

EVERYONE = (200, 200, 200, 200)
OWNER_AND_STAFF = (200, 404, 404, 200)
OWNER_ONLY = (200, 404, 404, 404)
SIGNED_IN = (200, 200, 302, 200)
NOBODY = (404, 404, 404, 404)

# By route name: how to ask, and the status for owner, other user, guest and staff.
ROUTES = {
    "play": ("GET /drop/", EVERYONE),
    "how-to-play": ("GET /how-to-play/", EVERYONE),
    "script-catalog": ("GET /words.js", EVERYONE),
    "me": ("GET /me/", EVERYONE),
    "export": ("GET /me/export.json", EVERYONE),
    "preferences": ("POST /me/preferences/", (400, 400, 400, 400)),
    "replay": ("GET /sessions/{session}/", OWNER_AND_STAFF),
    "replay-frames": ("GET /sessions/{session}/frames.json", OWNER_AND_STAFF),
    "replay-file": ("GET /sessions/{session}/replay.json", OWNER_AND_STAFF),
    "new-contest": ("GET /contests/new/", EVERYONE),
    "split-names": ("POST /contests/new/names/", EVERYONE),
    "take-hosting": ("POST /contests/host/forged/", NOBODY),
    "contest": ("GET /contests/{contest}/", OWNER_ONLY),
    "contest-revision": ("GET /contests/{contest}/revision/", OWNER_ONLY),
    "standings-json": ("GET /contests/{contest}/standings.json", OWNER_AND_STAFF),
    "standings-csv": ("GET /contests/{contest}/standings.csv", OWNER_AND_STAFF),
    "controls": ("POST /contests/{contest}/controls/{entrant}/", (400, 404, 404, 404)),
    "night": ("GET /contests/{contest}/night/", OWNER_ONLY),
    "night-json": ("GET /contests/{contest}/night.json", OWNER_AND_STAFF),
    "night-csv": ("GET /contests/{contest}/night.csv", OWNER_AND_STAFF),
    "head-start": ("POST /contests/{contest}/head-start/", OWNER_ONLY),
    "play-off": ("POST /contests/{contest}/play-off/", OWNER_ONLY),
    "next-heat": ("POST /contests/{contest}/next-heat/", (409, 404, 404, 404)),
    "forecast": ("POST /contests/new/forecast/", EVERYONE),
    "regulars": ("GET /contests/regulars/", EVERYONE),
    "take-over": ("GET /take-over/", EVERYONE),
    "rematch": ("POST /contests/{contest}/rematch/", (302, 404, 404, 404)),
    "host-tools": ("GET /contests/{contest}/tools/", OWNER_ONLY),
    "host-action": ("GET /contests/{contest}/tools/finish/", OWNER_ONLY),
    "tv": ("GET /tv/", EVERYONE),
    "screen": ("GET /tv/{code}/", EVERYONE),
    "screen-results": ("GET /tv/{code}/results/", EVERYONE),
    "signup": ("GET /accounts/signup/", EVERYONE),
    "login": ("GET /accounts/login/", EVERYONE),
    "password": ("GET /accounts/password/", SIGNED_IN),
    "delete-account": ("GET /accounts/delete/", SIGNED_IN),
    "claim-guest-rounds": ("GET /accounts/guest-rounds/", (405, 405, 302, 405)),
    "first-admin": ("GET /accounts/setup/forged/", NOBODY),
    "logout": ("GET /accounts/logout/", (405, 405, 405, 405)),
}
ADMIN_ROUTES = [
    "GET /admin/",
    "GET /admin/games/gamesession/{session}/change/",
    "GET /admin/contests/contest/{contest}/change/",
    "POST /admin/games/gamesession/{session}/verify/",
    "POST /admin/games/gamesession/{session}/void/",
    "POST /admin/contests/contest/{contest}/reopen/",
]


@pytest.fixture
def visitors(owner, other_user, guest, staff):
    return owner, other_user, guest, staff


@pytest.fixture
def ask(owner):
    contest = records.contest(owner.device)
    ids = {
        "session": records.solo_session(owner.user, 5).pk,
        "contest": contest.pk,
        "code": contest.code,
        "entrant": contest.entrants.first().pk,
    }
    return lambda visitor, request: visitor.generic(*request.format(**ids).split())


def test_the_table_above_leaves_no_route_out():
    assert {name for name in get_resolver().reverse_dict if isinstance(name, str)} == set(ROUTES)


def test_each_route_answers_each_visitor_as_it_should(visitors, ask):
    for request, statuses in ROUTES.values():
        assert tuple(ask(who, request).status_code for who in visitors) == statuses, request


def test_only_the_host_can_use_a_host_tool(visitors, ask):
    for kind in TOOLS:
        request = f"POST /contests/{{contest}}/tools/{kind}/"
        assert [ask(who, request).status_code for who in visitors[1:]] == [404] * 3


def test_only_staff_get_into_the_admin(visitors, ask):
    for request in ADMIN_ROUTES:
        turned_away = ["login" in ask(who, request).get("Location", "") for who in visitors]
        assert turned_away == [True, True, True, False], request


def test_a_contest_turns_replay_is_for_the_host_and_staff(visitors):
    contest = records.contest(visitors[0].device, ["Ana", "Bo"])
    turn, _ = records.play_turn(contest, 1), records.play_turn(contest, 1)
    for file in ["", "frames.json", "replay.json"]:
        path = f"/sessions/{turn.session_id}/{file}"
        assert tuple(who.get(path).status_code for who in visitors) == OWNER_AND_STAFF


async def test_each_socket_answers_each_visitor_as_it_should(hub, visitors):
    owner, *others = visitors
    contest = await sync(records.contest, owner.device)
    turn_path = f"/ws/contests/{contest.pk}/play/"
    turn, solo = await owner.play(turn_path), await owner.play("/ws/play/fall/")
    for who in others:
        assert await who.refusal(turn_path) == 4003
        assert await who.refusal(f"{turn_path}?lease={turn.state['lease']}") == 4003
        assert await who.refusal(f"/ws/play/fall/?lease={solo.state['lease']}") == 4003
        assert (await who.play("/ws/play/fall/")).state["session"] != solo.state["session"]
        assert (await (await who.open(f"/ws/tv/{contest.code}/")).receive())["up_next"] == "Ana"
    assert (await solo.act("soft_drop"))["score"] == 1
