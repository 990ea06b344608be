"""Two actions at one instant end as if one of them had come first."""

from contextlib import contextmanager
from functools import partial
from unittest import mock

import pytest
from django.core.cache import cache

from contests.models import Member, Night, Person, Regular, Score, Season
from contests.models.profiles import PROFILE_FIELDS
from contests.results.night import NightResults
from games.accounts.removal import delete_account
from games.live.hub import Hub
from games.models import User
from games.play.log import EventLog
from games.play.phases import Phase, Reason
from games.play.saved import SavedSession
from games.play.session import LiveSession
from games.storage import database
from tests.settings import ON_POSTGRESQL
from tests.support import instants, kills, records
from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.local import Visitor
from tests.support.phones import seated

# SQLite lets in only one writer at a time.
__test__ = ON_POSTGRESQL

REFUSED = "refused"
# Only a function's first case is in `make test`.
closely_too = pytest.mark.parametrize("closely", [False, True], ids=["briefly", "closely"])


def request(visitor, method, path, *args):
    """An action, which gives its status code. Two threads cannot share one client."""

    def send():
        cache.clear()  # Or a long run would meet the limits on requests.
        tab = Visitor(device=visitor.device)
        tab.cookies.update(visitor.cookies)
        status = getattr(tab, method)(path, *args).status_code
        # Which page says no depends on how far the request had got.
        return REFUSED if method == "post" and status in {200, 404, 409} else status

    return send


def post(visitor, path, **fields):
    return request(visitor, "post", path, fields)


class Room:
    """A club that knows Jo from last week. Tonight Ana, who has a phone, plays Bo."""

    def __init__(self, owner, staff):
        self.owner, self.staff, self.circle = owner, staff, Circle(owner)
        self.last_week = self.circle.night(Jo=2, Bo=1)
        self.evening = self.circle.evening(["Ana", "Bo"])
        self.phone = seated(owner, self.evening.contest.code, "Ana")
        self.turns = self.evening.play(1)

    def in_the_last_turn(self):
        self.turns += self.evening.play(1, over=False)
        return self.actions()

    def tied(self):
        self.turns += self.evening.play(1)
        return self.actions()

    def ended(self):
        self.turns += self.evening.play(2)
        self.evening.end("ended")
        return self.actions()

    def pages(self):
        contest = self.evening.contest
        here, screen = contest.get_absolute_url(), f"/tv/{contest.code}/"
        hosts = [here + path for path in ["standings.json", "", "night/", "tools/"]]
        guests = [f"/join/{contest.code}/", screen, f"{screen}results/"]
        return [
            *(request(self.owner, "get", path) for path in hosts),
            *(request(self.phone, "get", path) for path in guests),
        ]

    def actions(self):
        circle, contest, (first, last) = self.circle, self.evening.contest, self.turns
        members = dict(circle.club.members.values_list("name", "pk"))
        jo, bo = members["Jo"], members["Bo"]
        people = dict(contest.night.people.values_list("name", "pk"))
        season = {"season": circle.club.seasons.get().pk, "nights_that_count": 6}
        terms = {"game": "drop", "speed": contest.speed, "club": circle.club.pk}
        controls = f"/join/{contest.code}/controls/", {"mirrored": True}, "application/json"
        who_is_who = {f"person-{people['Ana']}": jo, f"person-{people['Bo']}": bo}
        ana = f"members/{members.get('Ana', jo)}/tools/"
        night = f"nights/{contest.night_id}/tools/"

        def host(path, **fields):
            return post(self.owner, contest.get_absolute_url() + path, **fields)

        def club(path, **fields):
            return post(self.owner, circle.url + path, **fields)

        def set_up(*players):
            return post(self.owner, "/contests/new/", players=players, **terms)

        void = f"/admin/games/gamesession/{first.session_id}/void/"
        return {
            "finish": host("tools/finish/"),
            "retake": host("tools/retake/", turn=first.pk),
            "withdraw": host("tools/withdraw/", entrant=last.entrant_id),
            "play off": host("play-off/"),
            "rematch": host("rematch/"),
            "discard": host("discard/"),
            "rename": host("rename/", name="Ana", new_name="Anna"),
            "end the night": host("end-night/"),
            "carry on": host("tools/carry-on/"),
            "set up": set_up("Ana", "Cy"),
            "set up another": set_up("Cy", "Di"),
            "save controls": request(self.phone, "post", *controls),
            "save the turn": partial(save_to_the_end, last.session),
            "void": post(self.staff, void, reason="A dispute."),
            "next season": club("tools/next-season/", name="Spring", **season),
            "rename a member": club(f"{ana}rename/", name="Annie"),
            "merge members": club(f"{ana}merge/", into=jo),
            "remove a member": club(f"{ana}remove/"),
            "who is who": club(f"{night}match/", **who_is_who),
            "remove the night": club(f"{night}remove/"),
            "delete the club": club("tools/delete/"),
        }


def save_to_the_end(session):
    """As its socket does, with a point more than was saved before."""
    replay = records.scoring(2, session.rules, session.seed)
    log = EventLog(replay.events)
    live = LiveSession(replay.run(), log, Phase.OVER, Reason.ENDED)
    state = SavedSession.of(live, session.epoch)
    database.write([database.Save(session, state, 1, log, 0, [], held=False)])


def outcome():
    """What has come of it, without the ids, seeds and times that differ from run to run."""
    tables = {
        Season: ["name", "nights__placings__person__name", "nights__placings__rank"],
        Person: ["name", "member__name", "same_as__name", "was_guest", *PROFILE_FIELDS],
        Member: ["name", "merged_into__name", *PROFILE_FIELDS],
        Regular: ["name", *PROFILE_FIELDS],
        Score: ["person__name", "points"],
    }
    nights = [
        (results.night.status, results.night.unsettled, [*map(contest_of, results.everything)])
        for results in NightResults.of_all(Night.objects.order_by("pk"))
    ]
    return {"nights": nights} | {
        model.__name__: sorted(map(repr, model.objects.values_list(*fields)))
        for model, fields in tables.items()
    }


def contest_of(scoreboard):
    contest = scoreboard.contest
    turns = [(t.entrant.name, t.round, t.score, t.replaced) for t in scoreboard.all_turns]
    return scoreboard.status, contest.night.focus_id == contest.pk, turns


@contextmanager
def turns_stopping_afterwards():
    """A turn that is told to end does so in a step of its own, which would be a third action."""
    with mock.patch.object(Hub, "follow_up"):
        yield
    if Night.objects.filter(unsettled=True).exists():
        kills.restart()


def check_as_if_in_turn(actions, *pair, closely):
    """Each of the pair is interrupted by the other: closely, before every lock that it takes."""
    put_back, in_turn, locks = instants.remember_the_database(), [], {}
    orders = [(0, 1), (1, 0)]
    for first, second in orders:
        with turns_stopping_afterwards():
            with instants.watching((sent := []).append):
                answers = {first: actions[pair[first]]()}
            answers[second] = actions[pair[second]]()
        in_turn.append((answers, outcome()))
        locks[first] = [n for n, sql in enumerate(sent) if instants.takes_a_lock(sql)]
        writes = [n for n in locks[first] if not sent[n].startswith("SELECT")]
        if not closely:
            # By its first write, it has looked at all that it goes by.
            locks[first] = writes[:1]
        put_back()
    for first, second in orders:
        for step in locks[first]:
            with turns_stopping_afterwards():
                given = instants.overlap(actions[pair[first]], actions[pair[second]], step)
            found = dict(zip([first, second], given, strict=True)), outcome()
            if found != in_turn[second]:
                assert found == in_turn[first], f"{pair[second]} during {pair[first]}, at {step}"
            put_back()
    return [[answers[0], answers[1]] for answers, _ in in_turn]


def check_pages(pages, action, statuses):
    """The action comes between each two of a page's queries."""
    put_back = instants.remember_the_database()
    for read in pages:
        with instants.watching((sent := []).append):
            assert read() in statuses
        for step in range(1, len(sent)):
            assert instants.overlap(read, action, step)[0] in statuses
            put_back()


@pytest.fixture
def room(owner, staff):
    return Room(owner, staff)


@closely_too
def test_a_night_is_carried_on_or_its_club_moves_on_but_not_both(room, closely):
    actions = room.ended()
    for rival in ["next season", "remove a member"]:
        answers = check_as_if_in_turn(actions, "carry on", rival, closely=closely)
        assert answers == [[302, REFUSED], [REFUSED, 302]]


@closely_too
def test_a_rematch_and_the_end_of_the_night(room, closely):
    answers = check_as_if_in_turn(room.tied(), "rematch", "end the night", closely=closely)
    assert answers == [[302, 302], [REFUSED, 302]]


@closely_too
def test_an_early_finish_and_the_last_save_of_a_turn(room, closely):
    answers = check_as_if_in_turn(
        room.in_the_last_turn(), "finish", "save the turn", closely=closely
    )
    assert answers == [[302, None], [REFUSED, None]]


@closely_too
def test_a_retake_or_a_play_off_but_not_both(room, closely):
    answers = check_as_if_in_turn(room.tied(), "retake", "play off", closely=closely)
    assert answers == [[302, REFUSED], [REFUSED, 302]]


@closely_too
def test_two_set_ups_by_one_host(room, closely):
    answers = check_as_if_in_turn(room.ended(), "set up", "set up another", closely=closely)
    assert answers == [[302, 302]] * 2


@closely_too
def test_a_phone_saves_its_controls_while_its_club_changes_who_it_is(room, closely):
    actions = room.tied()
    for change in ["rename a member", "merge members", "who is who"]:
        answers = check_as_if_in_turn(actions, change, "save controls", closely=closely)
        assert answers == [[302, 204]] * 2


@closely_too
def test_a_member_is_renamed_while_the_owner_says_who_is_who(room, closely):
    check_as_if_in_turn(room.tied(), "rename a member", "who is who", closely=closely)


@closely_too
def test_a_void_breaks_a_tie_before_its_play_off_or_after(room, closely):
    answers = check_as_if_in_turn(room.tied(), "void", "play off", closely=closely)
    assert answers == [[302, REFUSED], [302, 302]]


def test_a_void_and_a_merge_that_takes_out_the_voided_warm_up(owner, staff):
    evening = Evening(owner, ["Jon", "John", "Bo"], warm_up=True)
    turn = records.warm_up(evening.contest, tidy=False)
    evening.do("withdraw", "Jon")
    rename = f"{evening.contest.get_absolute_url()}rename/"
    actions = {
        "void": post(staff, f"/admin/games/gamesession/{turn.session_id}/void/", reason="A bot."),
        "merge": post(owner, rename, name="Jon", new_name="John", merge="on"),
    }
    assert check_as_if_in_turn(actions, "void", "merge", closely=False) == [
        [302, 302],
        [REFUSED, 302],
    ]


@closely_too
def test_an_account_with_two_clubs_is_deleted_during_a_hosts_action(owner, closely):
    one, two = Circle(owner, "One"), Circle(owner, "Two")
    two.night(Ana=1, Bo=2)
    here, account = one.evening(["Ana", "Bo"]).contest.get_absolute_url(), owner.user.pk
    actions = {
        "delete": lambda: delete_account(User.objects.get(pk=account)),
        "discard": post(Visitor(device=owner.device), f"{here}discard/"),
    }
    assert check_as_if_in_turn(actions, "delete", "discard", closely=closely) == [[None, 302]] * 2


@closely_too
def test_a_club_that_is_deleted_while_it_is_read_is_there_or_not_found(room, guest, closely):
    delete, circle = room.ended()["delete the club"], room.circle
    shared = ["", f"nights/{room.evening.contest.night_id}/", f"members/{circle.member('Bo')}/"]
    shared += ["tv/", f"sessions/{room.turns[0].session_id}/"]
    own = ["tools/", "", "season.json", "seasons.csv", "tools/next-season/"]
    pages = [request(room.owner, "get", circle.url + path) for path in own]
    pages += [request(guest, "get", circle.link + path) for path in shared]
    pages += [request(room.owner, "get", path) for path in ["/me/", "/contests/new/"]]
    check_pages(pages if closely else pages[:1], delete, {200, 404})


@closely_too
def test_a_page_that_is_read_while_a_play_off_begins_is_shown(room, closely):
    play_off, pages = room.tied()["play off"], room.pages()
    check_pages(pages if closely else pages[:1], play_off, {200})


ALL = [
    *["finish", "retake", "withdraw", "play off", "rematch", "discard", "rename", "end the night"],
    *["carry on", "set up", "save controls", "save the turn", "void", "next season"],
    *["rename a member", "merge members", "remove a member", "who is who", "remove the night"],
    "delete the club",
]


@pytest.mark.exhaustive
@pytest.mark.parametrize("one", ALL)
@pytest.mark.parametrize("moment", ["in_the_last_turn", "tied", "ended"])
def test_any_two(room, moment, one):
    actions = getattr(room, moment)()
    for other in ALL[ALL.index(one) :]:
        check_as_if_in_turn(actions, one, other, closely=False)
