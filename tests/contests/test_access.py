"""Every route and socket, for an owner, another player, a stranger, each group and a superuser.

Phones come on top of those: a seat, one that is waiting and one that was removed.
"""

import pytest
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver, reverse

from contests.models import AccountLink, Night
from contests.views import phones
from contests.views.clubs import tool_forms
from tests.support import records
from tests.support.clubs import Circle
from tests.support.evening import PUBLIC_TOOLS, TOOLS
from tests.support.local import Visitor, sync
from tests.support.phones import Phone, answer, seated

EVERYONE = (200, 200, 200, 200, 200, 200)
OWNER_AND_STAFF = (200, 404, 404, 200, 200, 200)
OWNER_ONLY = (200, 404, 404, 404, 404, 404)
SIGNED_IN = (200, 200, 302, 200, 200, 200)
NOBODY = (404, 404, 404, 404, 404, 404)


def owner_gets(status):
    return (status, *NOBODY[1:])


# By route name: how to ask, and the status for each of `visitors`.
ROUTES = {
    "play": ("GET /drop/", EVERYONE),
    "how-to-play": ("GET /how-to-play/", EVERYONE),
    "demo": ("GET /drop/demos/dig.json", EVERYONE),
    "script-catalog": ("GET /words.js", EVERYONE),
    "not-a-socket": ("GET /ws/play/fall/", (426,) * 6),
    "me": ("GET /me/", EVERYONE),
    "export": ("GET /me/export.json", EVERYONE),
    "preferences": ("POST /me/preferences/", (400,) * 6),
    "language": ("POST /me/language/", (400,) * 6),
    "whose": ("GET /me/whose.json", EVERYONE),
    "summary": ("GET /me/{session}/summary/", OWNER_ONLY),
    "best-scores": ("GET /me/{session}/best-scores.json", OWNER_ONLY),
    "exclude": ("POST /me/{session}/exclude/", owner_gets(302)),
    "include": ("POST /me/{session}/include/", owner_gets(302)),
    "share": ("POST /me/{session}/share/", owner_gets(302)),
    "unshare": ("POST /me/{session}/unshare/", owner_gets(302)),
    "today": ("GET /today/", EVERYONE),
    "play-today": ("GET /today/{day}/", EVERYONE),
    "practice": ("GET /drop/practice/dig/", EVERYONE),
    "replay": ("GET /sessions/{session}/", OWNER_AND_STAFF),
    "replay-frames": ("GET /sessions/{session}/frames.json", OWNER_AND_STAFF),
    "replay-file": ("GET /sessions/{session}/replay.json", OWNER_AND_STAFF),
    "new-contest": ("GET /contests/new/", EVERYONE),
    "split-names": ("POST /contests/new/names/", EVERYONE),
    "take-hosting": ("POST /contests/host/forged/", NOBODY),
    "contest": ("GET /contests/{contest}/", OWNER_ONLY),
    "standings-json": ("GET /contests/{contest}/standings.json", OWNER_AND_STAFF),
    "standings-csv": ("GET /contests/{contest}/standings.csv", OWNER_AND_STAFF),
    "controls": ("POST /contests/{contest}/controls/{entrant}/", owner_gets(400)),
    "players-language": ("POST /contests/{contest}/language/{entrant}/", owner_gets(400)),
    "players-colour": ("POST /contests/{contest}/colour/{entrant}/", owner_gets(400)),
    "night": ("GET /contests/{contest}/night/", OWNER_ONLY),
    "night-json": ("GET /contests/{contest}/night.json", OWNER_AND_STAFF),
    "night-csv": ("GET /contests/{contest}/night.csv", OWNER_AND_STAFF),
    "head-start": ("POST /contests/{contest}/head-start/", OWNER_ONLY),
    "play-off": ("POST /contests/{contest}/play-off/", OWNER_ONLY),
    "add": ("POST /contests/{contest}/add/", OWNER_ONLY),
    "rename": ("POST /contests/{contest}/rename/", OWNER_ONLY),
    "team": ("POST /contests/{contest}/team/", OWNER_ONLY),
    "discard": ("GET /contests/{contest}/discard/", owner_gets(302)),
    "end-night": ("GET /contests/{contest}/end-night/", OWNER_ONLY),
    "skip-finale": ("POST /contests/{contest}/skip-finale/", owner_gets(204)),
    "next-heat": ("POST /contests/{contest}/next-heat/", owner_gets(409)),
    "go": ("POST /contests/{contest}/go/", OWNER_ONLY),
    "contest-seats": ("POST /contests/{contest}/seats/", owner_gets(409)),
    "seats": ("POST /nights/{code}/seats/", owner_gets(409)),
    "ask-to-merge": ("GET /nights/{code}/merge/", owner_gets(302)),
    "open-lobby": ("POST /contests/new/phones/", (302,) * 6),
    "join-by-code": ("GET /join/", EVERYONE),
    "join": ("GET /join/{code}/", EVERYONE),
    "seat-controls": ("POST /join/{code}/controls/", NOBODY),
    "seat-language": ("POST /join/{code}/language/", NOBODY),
    "seat-colour": ("POST /join/{code}/colour/", NOBODY),
    "seat-action": ("POST /join/{code}/seat/", NOBODY),
    "seat-news": ("GET /join/{code}/news/", NOBODY),
    "forecast": ("POST /contests/new/forecast/", EVERYONE),
    "regulars": ("GET /contests/regulars/", EVERYONE),
    "take-over": ("GET /take-over/", EVERYONE),
    "rematch": ("POST /contests/{contest}/rematch/", owner_gets(302)),
    "panel": ("GET /contests/{contest}/tools/", OWNER_ONLY),
    **{
        kind: (f"PUT /contests/{{contest}}/tools/{kind}/", (405,) * 6)
        for kind in TOOLS - PUBLIC_TOOLS
    },
    "finish": ("GET /contests/{contest}/tools/finish/", OWNER_ONLY),
    "tv": ("GET /tv/", EVERYONE),
    "screen": ("GET /tv/{code}/", EVERYONE),
    "screen-results": ("GET /tv/{code}/results/", EVERYONE),
    "screen-night-json": ("GET /tv/{code}/night.json", EVERYONE),
    # No turn has been played yet. See the test of a turn's replay for afterwards.
    "screen-highlight": ("GET /tv/{code}/highlight.json", NOBODY),
    "signup": ("GET /accounts/signup/", EVERYONE),
    "login": ("GET /accounts/login/", EVERYONE),
    "password": ("GET /accounts/password/", SIGNED_IN),
    "delete-account": ("GET /accounts/delete/", SIGNED_IN),
    "claim-guest-rounds": ("GET /accounts/guest-rounds/", (405, 405, 302, 405, 405, 405)),
    "first-admin": ("GET /accounts/setup/forged/", NOBODY),
    "logout": ("GET /accounts/logout/", (405,) * 6),
    "new-club": ("GET /clubs/new/", SIGNED_IN),
    "keep": ("GET /contests/{contest}/keep/", OWNER_ONLY),
    "club-season-json": ("GET /clubs/{club}/season.json", OWNER_ONLY),
    "club-seasons-csv": ("GET /clubs/{club}/seasons.csv", OWNER_ONLY),
    "club-results-csv": ("GET /clubs/{club}/results.csv", OWNER_ONLY),
    "club-everything": ("GET /clubs/{club}/everything.json", OWNER_ONLY),
    "club-tools": ("GET /clubs/{club}/tools/", OWNER_ONLY),
    "club-tool": ("GET /clubs/{club}/tools/delete/", OWNER_ONLY),
    "club-member-tool": ("GET /clubs/{club}/members/{member}/tools/remove/", OWNER_ONLY),
    "club-night-tool": ("GET /clubs/{club}/nights/{kept}/tools/match/", OWNER_ONLY),
    "club-host-here": ("POST /clubs/{club}/nights/{kept}/host/", owner_gets(409)),
    "club-link-tool": ("GET /clubs/{club}/account-links/{account_link}/agree/", OWNER_ONLY),
    "own-link": ("POST /me/account-links/{account_link}/", (404, 302, 404, 404, 404, 404)),
}
HOST_TOOLS = [
    f"POST /contests/{{contest}}/{'' if kind in PUBLIC_TOOLS else 'tools/'}{kind}/"
    for kind in TOOLS
]
# Under a club's address, and under its link. The other player has asked in vain to be linked.
OF_A_CLUB = {
    "page": "",
    "season": "seasons/{season}/",
    "night": "nights/{kept}/",
    "member": "members/{member}/",
    "replay": "sessions/{record}/",
    "replay-frames": "sessions/{record}/frames.json",
    "beat": "sessions/{record}/beat/",
}
OF_A_RIVAL = {"replay": "", "replay-frames": "frames.json", "beat": "beat/"}
CLUB_ROUTES = {
    **{("shared-round", k): (f"GET {{shared}}{v}", EVERYONE) for k, v in OF_A_RIVAL.items()},
    **{
        ("try", k): (f"GET /clubs/{{joined}}/tries/{{first_try}}/{v}", OWNER_ONLY)
        for k, v in OF_A_RIVAL.items()
    },
    **{("club", k): (f"GET /clubs/{{club}}/{v}", OWNER_ONLY) for k, v in OF_A_CLUB.items()},
    **{("shared", k): (f"GET /club/{{link}}/{v}", EVERYONE) for k, v in OF_A_CLUB.items()},
    ("shared", "screen"): ("GET /club/{link}/tv/", EVERYONE),
    ("shared", "ask-for-link"): ("POST /club/{link}/members/0/me/", (404, 404, 302, 404, 404, 404)),
    ("club", "ask-for-link"): (
        "POST /clubs/{club}/members/{member}/me/",
        (302, 404, 302, 404, 404, 404),
    ),
}
# A finished contest's turn, for whoever has the code. The file would give its seed away.
BY_SCREEN_CODE = {"replay": EVERYONE, "replay-frames": EVERYONE, "replay-file": NOBODY}

# Who of the staff gets in: the viewer, the reviewer and the superuser. Nobody else ever does.
ALL_STAFF, REVIEWERS, SUPERUSER, NO_STAFF = (1, 1, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0)
RECORD = {"view": ALL_STAFF, "add": NO_STAFF, "delete": NO_STAFF}
MANAGED = {"view": SUPERUSER, "add": SUPERUSER, "delete": SUPERUSER}
# By model: which of `ids` it is, and who gets into its pages.
ADMIN_MODELS = {
    "games/gamesession": ("session", RECORD),
    "games/player": ("player", RECORD),
    "games/flag": ("flag", RECORD),
    "contests/contest": ("contest", RECORD),
    "contests/night": ("night", RECORD),
    "contests/club": ("club", RECORD),
    "games/user": ("user", MANAGED),
    "auth/group": ("group", MANAGED),
}
ADMIN_ROUTES = {
    "index": ("GET /admin/", ALL_STAFF),
    "back-up": ("POST /admin/back-up/", SUPERUSER),
    "login": ("GET /admin/login/", ALL_STAFF),
    "jsi18n": ("GET /admin/jsi18n/", ALL_STAFF),
    "app_list": ("GET /admin/games/", ALL_STAFF),
    "password_change": ("GET /admin/password_change/", ALL_STAFF),
    "password_change_done": ("GET /admin/password_change/done/", ALL_STAFF),
    "autocomplete": (
        "GET /admin/autocomplete/?app_label=games&model_name=player&field_name=user",
        SUPERUSER,
    ),
    "view_on_site": ("GET /admin/r/{session_type}/{session}/", ALL_STAFF),
    "auth_user_password_change": ("GET /admin/games/user/{user}/password/", SUPERUSER),
    "session-verify": ("POST /admin/games/gamesession/{session}/verify/", ALL_STAFF),
    "session-void": ("POST /admin/games/gamesession/{session}/void/", REVIEWERS),
    "session-restore": ("POST /admin/games/gamesession/{session}/restore/", REVIEWERS),
    "flag-dismiss": ("POST /admin/games/gamesession/{session}/dismiss/{flag}/", REVIEWERS),
    "contest-reopen": ("POST /admin/contests/contest/{contest}/reopen/", REVIEWERS),
    "player-give": ("POST /admin/games/player/{guest_player}/give/", REVIEWERS),
    **{
        f"{model.replace('/', '_')}_{name}": (f"GET /admin/{model}/{path}", who[right])
        for model, (key, who) in ADMIN_MODELS.items()
        for name, path, right in [
            ("changelist", "", "view"),
            ("add", "add/", "add"),
            ("change", f"{{{key}}}/change/", "view"),
            ("history", f"{{{key}}}/history/", "view"),
            ("delete", f"{{{key}}}/delete/", "delete"),
        ]
    },
    "logout": ("GET /admin/logout/", ALL_STAFF),
}


@pytest.fixture
def visitors(owner, other_user, guest, viewer, reviewer, staff):
    return owner, other_user, guest, viewer, reviewer, staff


@pytest.fixture
def ask(owner, other_user):
    circle = Circle(Visitor(owner.user))
    kept = circle.night(Ana=1, Bo=2)
    contest, session = records.contest(owner.device), records.solo_session(owner.user, 5)
    joined = Circle(Visitor(other_user.user), "Another").club
    owner.user.account_links.create(
        member=joined.members.create(name="Al"), agreed=True, shows_bests=True
    )
    first_try = records.first_try(owner.user, 2)
    ids = {
        "joined": joined.pk,
        "day": first_try.daily_id,
        "first_try": first_try.pk,
        "shared": records.shared(records.solo_session(owner.user, 3)),
        "session": session.pk,
        "session_type": ContentType.objects.get_for_model(session).pk,
        "guest_player": records.player_of("a" * 32).pk,
        "player": session.player_id,
        "user": owner.user.pk,
        "flag": session.flags.create(concern="host", reason="A reason.").pk,
        "contest": contest.pk,
        "night": contest.night_id,
        "code": contest.code,
        "entrant": contest.entrants.first().pk,
        "group": Group.objects.first().pk,
        "club": circle.club.pk,
        "link": circle.club.link,
        "season": circle.club.seasons.get().pk,
        "member": circle.member("Ana"),
        "kept": kept.contest.night_id,
        "record": kept.played["Bo"].session_id,
        "account_link": other_user.user.account_links.create(member_id=circle.member("Bo")).pk,
    }
    return lambda visitor, request: visitor.generic(*request.format(**ids).split())


def names_under(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from names_under(pattern.url_patterns, pattern.namespace or namespace)
        # The admin's nameless routes are Django's own redirects and its catch-all.
        elif pattern.name or not namespace:
            yield namespace, pattern.name


def test_the_tables_above_leave_no_route_out():
    listed = {*(("", name) for name in ROUTES), *(("admin", name) for name in ADMIN_ROUTES)}
    listed |= {("screen", name) for name in BY_SCREEN_CODE} | CLUB_ROUTES.keys()
    assert set(names_under(get_resolver().url_patterns)) == listed


def test_each_route_answers_each_visitor_as_it_should(visitors, ask):
    for request, statuses in (ROUTES | CLUB_ROUTES).values():
        assert tuple(ask(who, request).status_code for who in visitors) == statuses, request


def test_only_the_host_can_use_a_host_tool(visitors, ask):
    for request in HOST_TOOLS:
        assert [ask(who, request).status_code for who in visitors[1:]] == [404] * 5


def test_a_host_tool_answers_at_one_address(owner, ask):
    for kind in TOOLS:
        requests = [f"PUT /contests/{{contest}}/{under}{kind}/" for under in ["", "tools/"]]
        statuses = [ask(owner, request).status_code for request in requests]
        assert statuses == ([405, 404] if kind in PUBLIC_TOOLS else [404, 405]), kind


def test_only_the_owner_can_use_a_clubs_tools(visitors, ask):
    AccountLink.objects.update(agreed=True)
    for place, tools in {
        "tools": tool_forms.ON_THE_CLUB,
        "members/{member}/tools": tool_forms.ON_A_MEMBER,
        "nights/{kept}/tools": tool_forms.ON_A_NIGHT,
        "account-links/{account_link}": tool_forms.ON_A_LINK,
    }.items():
        for kind in tools:
            request = f"POST /clubs/{{club}}/{place}/{kind}/"
            assert [ask(who, request).status_code for who in visitors[1:]] == [404] * 5


def phones_at(host):
    """Ana's seat, one that is waiting for Bo's, and one that has been removed from Cy's."""
    code = Night.objects.get(host=host.device).code
    seat, waiting, removed = seated(host, code, "Ana"), Phone(code), seated(host, code, "Cy")
    waiting.ask("Bo")
    answer(host, code, "remove", "Cy")
    return seat, waiting, removed


def test_a_seat_gets_its_own_settings_and_otherwise_what_a_stranger_does(visitors, ask):
    stranger, (seat, *without) = visitors[2], phones_at(visitors[0])
    for request in [*(request for request, _ in ROUTES.values()), *HOST_TOOLS]:
        usual = ask(stranger, request).status_code
        own = 400 if request.startswith("POST /join/") else usual
        own = {"POST /join/{code}/seat/": 302, "GET /join/{code}/news/": 200}.get(request, own)
        assert [ask(who, request).status_code for who in [seat, *without]] == [own, usual, usual]


def test_only_the_host_decides_on_seats(visitors, ask):
    seat, *others = phones_at(visitors[0])
    contest = Night.objects.get(in_club=None).contests.get()
    for path in [f"/nights/{contest.code}/seats/", f"/contests/{contest.pk}/seats/"]:
        for kind in phones.TOOLS:
            form = {"seat": kind, "name": "Bo", "new_name": "X", "joining": "open", "up_to": 99}
            statuses = {who.post(path, form).status_code for who in [seat, *others, *visitors[1:]]}
            assert statuses == {404}
    assert [phone.seat for phone in [seat, *others]] == ["Ana", None, None]


async def test_each_socket_answers_each_phone_as_it_should(hub, visitors):
    async def first_word(who, path):
        event = await (await who.open(path)).communicator.receive_output(10)
        return event.get("code", "in")

    host, _, stranger, _, _, staff = visitors
    contest = await sync(records.contest, host.device)
    everyone = [host, *await sync(phones_at, host), stranger, staff]
    # For the host, a seat, one waiting, one removed, a watcher who has the code, and staff.
    for path, expected in {
        f"/ws/contests/{contest.pk}/play/": ["in", 4003, 4003, 4003, 4003, 4003],
        f"/ws/seats/{contest.code}/play/": [4003, "in", 4003, 4003, 4003, 4003],
        f"/ws/nights/{contest.code}/": ["in"] * 6,
        f"/ws/tv/{contest.code}/": ["in"] * 6,
        "/ws/seats/AAAAAA/play/": [4003] * 6,
    }.items():
        assert [await first_word(who, path) for who in everyone] == expected, path


def test_each_admin_route_lets_in_only_those_whom_it_should(visitors, ask):
    def gets_in(who, request):
        answer = ask(who, request)
        if request.endswith(("/login/", "/logout/")):
            return answer.status_code in ({302} if "login" in request else {405})
        assert answer.status_code in {200, 302, 403}, request
        return answer.status_code != 403 and "login" not in answer.get("Location", "")

    for request, staff in ADMIN_ROUTES.values():
        assert tuple(gets_in(who, request) for who in visitors) == (0, 0, 0, *staff), request


def test_a_contest_turns_replay_is_for_the_host_and_staff(visitors):
    contest = records.contest(visitors[0].device, ["Ana", "Bo"])
    turn, _ = records.play_turn(contest, 1), records.play_turn(contest, 1)
    for file in ["", "frames.json", "replay.json"]:
        path = f"/sessions/{turn.session_id}/{file}"
        assert tuple(who.get(path).status_code for who in visitors) == OWNER_AND_STAFF
    for name, statuses in BY_SCREEN_CODE.items():
        path = reverse(f"screen:{name}", args=[contest.code, turn.session_id])
        assert tuple(who.get(path).status_code for who in visitors) == statuses
    path = reverse("screen-highlight", args=[contest.code])
    assert tuple(who.get(path).status_code for who in visitors) == EVERYONE


async def test_each_socket_answers_each_visitor_as_it_should(hub, visitors):
    owner, *others = visitors
    contest = await sync(records.contest, owner.device)
    turn_path = f"/ws/contests/{contest.pk}/play/"
    turn, solo = await owner.play(turn_path), await owner.play("/ws/play/fall/")
    alone = {path: await owner.play(path) for path in ["/ws/today/", "/ws/practice/fall/dig/"]}
    for who in others:
        assert await who.refusal(turn_path) == 4003
        assert await who.refusal(f"{turn_path}?lease={turn.state['lease']}") == 4003
        assert await who.refusal(f"/ws/play/fall/?lease={solo.state['lease']}") == 4003
        for path, socket in alone.items():
            assert await who.refusal(f"{path}?lease={socket.state['lease']}") in {4001, 4003}
        assert await who.refusal("/ws/duels/forged/") == 4002
        assert (await who.play("/ws/play/fall/")).state["session"] != solo.state["session"]
        assert (await (await who.open(f"/ws/tv/{contest.code}/")).receive())["up_next"] == "Ana"
    assert (await solo.act("soft_drop"))["score"] == 1


def test_staff_status_alone_opens_nothing(owner, viewer):
    contest = records.contest(owner.device, ["Ana", "Bo"])
    sessions = [records.play_turn(contest, 1).session, records.solo_session(owner.user, 5)]
    paths = [session.get_absolute_url() for session in sessions]
    paths += [contest.get_absolute_url() + file for file in ["standings.json", "night.csv"]]
    assert {viewer.get(path).status_code for path in paths} == {200}
    viewer.user.groups.clear()
    assert {viewer.get(path).status_code for path in paths} == {404}
