import csv
import io

import pytest

from contests.models import Contest
from contests.results.exports import standings_json
from contests.results.scoreboard import Scoreboard
from contests.sockets import screen_view
from games.web import links
from tests.support import records

pytestmark = pytest.mark.django_db(transaction=True)


def played(host, names, scores, **options):
    contest = records.contest(host.device, names, **options)
    for score in scores:
        records.play_turn(contest, score)
    return contest


def test_rank_is_by_total_and_ties_share_it(guest):
    scoreboard = Scoreboard.of(played(guest, ["Ana", "Bo", "Cy"], [5, 2, 1, 6, 1, 3], rounds=2))
    assert [tuple(row.values())[:3] for row in standings_json(scoreboard)["standings"]] == [
        (1, "Ana", 8),
        (1, "Bo", 8),
        (3, "Cy", 2),
    ]
    assert [entrant.name for entrant in scoreboard.leaders] == ["Ana", "Bo"]


@pytest.mark.parametrize(
    ("scores", "says"),
    [
        ([], "Set the score to beat"),
        ([7], "Score to beat: <b>7</b>"),
        ([7, 3], "Score to beat: <b>4</b>"),
        ([3, 7], "in the lead, by <b>4</b>"),
    ],
)
def test_the_hand_over_says_what_this_turn_needs(guest, scores, says):
    assert says in guest.get(played(guest, ["Ana", "Bo"], scores, rounds=2).get_absolute_url()).text


def test_the_csv_opens_right_in_a_spreadsheet(guest):
    contest = played(guest, ["Zoë", 'A,"B"', "=1+1", "x;=2", "@home"], [5, 4, 3, 2])
    content = guest.get(f"/contests/{contest.pk}/standings.csv").content
    assert content.startswith(b"\xef\xbb\xbfrank,name,score,round 1")
    assert [row[:3] for row in csv.reader(io.StringIO(content.decode()))][1:] == [
        ["1", "Zoë", "5"],
        ["2", 'A,"B"', "4"],
        ["3", "'=1+1", "3"],
        ["4", "x;'=2", "2"],
        ["", "'@home", ""],
    ]


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_uses(guest, separator):
    contest = played(guest, ["Al;=1+1;", 'B;"=1', "C; @x", "D,-1", "E;+1;＝2"], [5])
    text = guest.get(f"/contests/{contest.pk}/standings.csv").content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert len(cells) > 10
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))] == []


def test_a_name_stays_text_on_every_page(guest, staff):
    contest = played(guest, ["<i>A</i>", '"><i>B'], [5])
    here = contest.get_absolute_url()
    pages = [
        guest.get(path)
        for path in [
            here,
            f"{here}tools/",
            f"{here}night/",
            "/me/",
            "/contests/new/",
            "/contests/regulars/",
        ]
    ]
    records.play_turn(contest, 1)
    pages += [
        guest.get(f"{here}night/"),
        staff.get(f"/admin/contests/contest/{contest.pk}/change/"),
    ]
    assert all("&lt;i&gt;" in page.text and "<i>" not in page.text for page in pages)


def test_a_host_on_localhost_is_given_an_address_that_the_television_can_reach(guest, monkeypatch):
    monkeypatch.setattr(links, "network_addresses", lambda: ["192.168.1.20"])
    contest = records.contest(guest.device)
    for host, shared in [("localhost:8000", "192.168.1.20:8000"), ("den.lan", "den.lan")]:
        page = guest.get(f"{contest.get_absolute_url()}tools/", headers={"Host": host})
        assert page.context["screen_url"] == f"http://{shared}/tv/{contest.code}/"


def test_signing_in_and_out_does_not_lose_the_contest(guest):
    path = records.contest(guest.device).get_absolute_url()
    records.account("sam")
    guest.post("/accounts/login/", {"username": "sam", "password": records.PASSWORD})
    assert guest.get(path).status_code == 200
    guest.post("/accounts/logout/")
    assert guest.get(path).status_code == 200


class TestSeeds:
    def replay_of(self, visitor, turn, file="replay.json"):
        return visitor.get(f"/sessions/{turn.session_id}/{file}").status_code

    def test_nobody_gets_a_seed_that_someone_has_yet_to_play(self, guest, staff):
        contest = records.contest(guest.device, ["Ana", "Bo"])
        turn = records.play_turn(contest, 5)
        assert (self.replay_of(guest, turn), self.replay_of(guest, turn, "")) == (404, 404)
        assert (self.replay_of(staff, turn), self.replay_of(staff, turn, "")) == (404, 200)
        records.play_turn(contest, 5)
        assert (self.replay_of(guest, turn), self.replay_of(staff, turn)) == (200, 200)

    def test_looking_at_a_file_changes_nothing(self, guest):
        contest = played(guest, ["Ana", "Bo"], [5, 6])
        turn, before = contest.turns.first(), list(Contest.objects.values())
        assert guest.head(f"/sessions/{turn.session_id}/replay.json").status_code == 200
        assert self.replay_of(guest, turn) == 200
        assert list(Contest.objects.values()) == before
        guest.post(f"/contests/{contest.pk}/tools/retake/", {"turn": turn.pk})
        assert Scoreboard.of(contest).due.entrant == turn.entrant
        assert self.replay_of(guest, turn) == 404


def test_tidying_up_an_earlier_contest_leaves_the_one_under_way_alone(guest):
    earlier = played(guest, ["Ana", "Bo"], [5])
    later = records.contest(guest.device)
    for kind in ["rename", "discard"]:
        fields = {"name": "Ana", "new_name": "Anna"}
        assert guest.post(f"/contests/{earlier.pk}/{kind}/", fields).status_code == 302
        assert screen_view.load(later.code).contest_id == later.pk


class TestScreenCode:
    def test_it_can_be_typed_in_any_case_with_spaces(self, guest, outsider):
        code = records.contest(guest.device).code
        page = outsider.get("/tv/", {"code": f" {code[:3]} {code[3:]}".lower()}, follow=True)
        assert page.context["code"] == code
        assert outsider.get(f"/tv/{code.lower()}/").status_code == 200

    def test_wrong_guesses_are_throttled(self, guest, outsider):
        code = records.contest(guest.device).code
        statuses = [outsider.get("/tv/000000/").status_code for _ in range(16)]
        assert statuses == [404] * 15 + [429]
        assert outsider.get(f"/tv/{code}/").status_code == 429
        assert outsider.get(f"/tv/{code}/", REMOTE_ADDR="127.0.0.2").status_code == 200


def test_the_hand_over_says_when_a_place_is_shared_or_a_player_goes_twice(guest):
    contest = records.contest(guest.device, ["Ana", "Bo"], rounds=2)
    records.play_turn(contest, 3)
    page = guest.get(contest.get_absolute_url()).text
    assert "<b>1st</b>" in page
    assert "You also have the turn after this one" in page
    records.play_turn(contest, 3)
    assert "<b>joint 1st</b>" in guest.get(contest.get_absolute_url()).text


def test_a_turns_replay_names_its_player_and_leads_back(guest):
    contest = records.contest(guest.device, ["<Ana>", "Bo"])
    first, last = records.play_turn(contest, 3), contest.entrants.last()
    question = guest.get(f"{contest.get_absolute_url()}tools/withdraw/", {"entrant": last.pk})
    assert "also ends the contest" in question.text
    records.play_turn(contest, 1)
    page = guest.get(first.session.get_absolute_url()).text
    assert "&lt;Ana&gt;</bdi>: 3 points" in page
    assert contest.get_absolute_url() in page
