"""A party on one device, from its form to its files. Turns are given as numbers of pieces."""

import csv
import re

import pytest

from contests.models import Placing, Score
from contests.rules.party import MULTIPLES
from contests.sockets import screen_view
from engine import Replay
from games.models import GameSession, PersonalBest
from games.review.verification import verify
from tests.contests.views.test_spreadsheets import text_of
from tests.support import records
from tests.support.clubs import Circle
from tests.support.evening import ELEVEN, Evening
from tests.support.phones import open_lobby

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def party(guest):
    return Evening(guest, party=True)


def play_round(party, **pieces):
    """Gives the turns by name."""
    turns = {}
    for _ in pieces:
        name = party.scoreboard.due.entrant.name
        (turns[name],) = party.play(pieces[name])
    return turns


def play_out(party):
    while due := party.scoreboard.due:
        party.play(1 + (due.pk * 5) % 7)


def rounds(party):
    listed = party.get("standings.json").json()["rounds"]
    return [{each.pop("name"): each for each in played["results"]} for played in listed]


def boosts(party, number):
    return {t.entrant.name: t.boost for t in party.scoreboard.turns if t.round == number}


def test_the_checkbox_sets_the_other_options_aside(guest):
    form = {"players": ["Ana", "Bo"], "game": "fall", "party": "on", "even_out": "on"}
    form |= {"rounds": "9", "turn_minutes": "3", "turn_pieces": "x", "warm_up": "on"}
    party = Evening.at(guest, guest.post("/contests/new/", form))
    assert party.queue == "Ana1 Bo1 Bo2 Ana2 Ana3 Bo3 Bo4 Ana4 Ana5 Bo5"
    assert {(t.terms.time_limit, t.terms.piece_limit) for t in party.scoreboard.turns} == {
        (60_000, None)
    }
    assert not (party.contest.even_out)
    assert not (party.contest.warm_up)
    next_time = guest.get(f"/contests/new/?after={party.contest.pk}").context["form"]
    assert [next_time[name].value() for name in ["party", "even_out", "rounds"]] == [True, True, 1]


def test_it_is_chosen_in_a_lobby_and_not_on_one_device(guest):
    assert not guest.get("/contests/new/").context["form"]["party"].value()
    open_lobby(guest)
    assert guest.get("/contests/new/").context["form"]["party"].value()


def test_six_on_one_device_take_25_minutes_and_too_many_are_told_so(guest):
    form = {"players": ELEVEN[:6], "game": "fall", "party": "on", "heats": "on"}
    assert guest.post("/contests/new/forecast/", form).json()["length"] == "About 25 minutes."
    refused = guest.post("/contests/new/", form | {"players": ELEVEN})
    assert "Taking turns, a party holds 8 players" in refused.text


def test_anyone_can_work_the_result_out_from_its_file(party):
    play_round(party, Ana=12, Bo=4, Cy=1)
    assert party.column("score") == dict.fromkeys(["Ana", "Bo", "Cy"])
    party.play(3)
    assert len(rounds(party)) == 1
    play_out(party)

    strength, totals = dict.fromkeys(party.scores, 0), dict.fromkeys(party.scores, 0)
    for multiple, results in zip(MULTIPLES, rounds(party), strict=True):
        boosted = {name: each["figure"] * each["boost"] for name, each in results.items()}
        mean, greatest = sum(e["figure"] for e in results.values()) / 3, max(strength.values())
        for name, each in results.items():
            due = greatest / strength[name] if multiple else 1
            assert each["boost"] == pytest.approx(due, abs=0.0051)
            below = sum(other < boosted[name] - 1e-6 for other in boosted.values())
            assert each["points"] == multiple * (1 + below)
            totals[name] += each["points"]
            strength[name] = max(strength[name], each["figure"] / mean)
    assert party.column("score") == totals
    assert sum(row[2] for row in party.table) in {3, 4, 5, 6}

    file = {
        row["name"]: row for row in csv.DictReader(party.get("standings.csv").text.splitlines())
    }
    last = rounds(party)[-1]["Bo"]
    columns = ["round 5", "round 5 race boost", "round 5 race points"]
    assert [float(file["Bo"][column]) for column in columns] == [*last.values()]


def test_one_page_has_every_round_with_its_replay_and_each_verifies(party, staff):
    play_out(party)
    page = party.host.get(f"/tv/{party.contest.code}/results/").text
    links = re.findall(r'href="(/tv/\w+/sessions/[^"]+)">([^<]*)<', page)
    assert len(links) == 15
    assert sum(bool(re.fullmatch(r"[\d,]+ × [\d.]+ = [\d,]+", text)) for _, text in links) == 12
    assert "The race" in party.host.get(links[-1][0]).text
    assert "Together" in party.review(staff)
    for session in GameSession.objects.all():
        assert verify(session) == []
        file = party.host.get(f"{session.get_absolute_url()}replay.json").content
        assert Replay.from_json(file).run().result()["figure"] == session.score
    review = staff.get(f"/admin/games/gamesession/{session.pk}/change/").text
    assert f"for the goal = <b>{session.score}</b>" in review


def test_equal_points_go_by_the_last_round_and_there_is_no_play_off(guest):
    party = Evening(guest, ["Ana", "Bo"], party=True)
    # Giving up at once is worth nothing whatever the boost, so these are sure to be lost.
    for ana, bo in [(2, 2), (2, 0), (2, 0), (0, 0), (0, 2)]:
        play_round(party, Ana=ana, Bo=bo)
    assert (party.scores, party.column("rank")) == ({"Ana": 7, "Bo": 7}, {"Bo": 1, "Ana": 2})
    assert party.scoreboard.tie_break == "Decided by the last round"
    party.rematch()
    assert party.do("head-start", name="Ana", points=5) == "A party has boosts, and no head starts."
    party.play(*[2] * 10)
    assert party.column("rank") == {"Ana": 1, "Bo": 1}
    assert party.do("play-off") == "A party has no play-off: a tie is shared."


def test_a_void_or_a_retake_changes_its_round_and_no_boost_that_has_been_played_to(party):
    play_round(party, Ana=9, Bo=4, Cy=2)
    second = play_round(party, Ana=1, Bo=1, Cy=14)
    party.play(2)
    before, fixed = rounds(party)[1], [boosts(party, number) for number in (2, 3)]

    records.void(second["Cy"])
    after = rounds(party)[1]
    assert (before["Cy"]["points"], after["Cy"]["points"], after["Cy"]["figure"]) == (3, 0, None)
    assert all(after[name]["points"] == before[name]["points"] + 1 for name in ["Ana", "Bo"])
    assert party.do("retake", turn=second["Ana"].pk) is None
    assert rounds(party)[1] == after
    party.play(16)
    assert rounds(party)[1]["Ana"]["points"] == 3
    assert [boosts(party, number) for number in (2, 3)] == fixed


def test_until_a_round_begins_its_boosts_follow_a_void(party):
    first = play_round(party, Ana=12, Bo=4, Cy=2)
    assert boosts(party, 2)["Bo"] > 1
    records.void(first["Ana"])
    assert boosts(party, 2)["Bo"] == boosts(party, 2)["Ana"] == 1


def test_a_late_player_gets_a_middling_boost_and_a_leaver_counts_as_beaten(party):
    play_round(party, Ana=12, Bo=4, Cy=1)
    play_round(party, Ana=3, Bo=3, Cy=3)
    party.play(2)
    before, fixed = rounds(party), boosts(party, 3)
    assert party.do("add", name="Di") is None
    assert boosts(party, 3) == fixed | {"Di": sorted(fixed.values())[1]}
    assert rounds(party) == before

    assert party.do("withdraw", "Bo") is None
    play_round(party, Ana=2, Di=2)
    third = rounds(party)[2]
    assert third["Bo"]["points"] == 0
    assert min(third[name]["points"] for name in ["Ana", "Cy", "Di"]) == 2
    party.play(1)
    assert party.do("reinstate", "Bo") is None
    assert rounds(party)[2]["Di"] == third["Di"]
    assert boosts(party, 4)["Bo"] >= 1


def test_finishing_early_keeps_the_rounds_that_everyone_played(party):
    party.play(*[3, 2, 1] * 2, 5)
    assert party.do("finish") is None
    assert len(rounds(party)) == 2
    assert party.scores == {name: each["points"] for name, each in rounds(party)[1].items()}
    assert party.do("discard") is None
    assert party.table == []


def test_the_next_party_deals_the_others_and_sets_its_bar_by_the_last(party):
    play_out(party)
    first, bar = party.contest.challenges, party.scoreboard.party.bar
    assert bar.target == 24
    party.rematch()
    assert set(first) & set(party.contest.challenges) == {"together", "race"}
    assert party.scoreboard.party.bar == (0, max(1, round(0.9 * bar.rows)))


def test_it_counts_for_a_club_and_sets_no_par_record_or_best(owner):
    party = Evening(owner, party=True, club=Circle(owner).club)
    play_out(party)
    assert Placing.objects.count() == 3
    assert not (Score.objects.exists())
    assert not (PersonalBest.objects.exists())
    assert set(Evening(owner, even_out=True).column("head_start").values()) == {0}


def test_the_screen_has_the_card_and_the_table_before_and_after(party):
    def shown():
        return screen_view.load(party.contest.code).standings["detail"]["party"]

    assert shown()["round"]["bar"] == {"rows": 0, "target": 24}
    play_round(party, Ana=30, Bo=10, Cy=1)
    assert re.fullmatch(r"(You made it t|T)ogether.* \d+ of 24 rows.", shown()["opening"]["recap"])
    assert shown()["notes"][party.entrant("Cy")] == "Turbo boost"
    play_round(party, Ana=0, Bo=0, Cy=3)
    assert shown()["opening"]["recap"].startswith("Cy won")
    assert [(e["points"], e["gain"]) for e in shown()["opening"]["before"]] == [
        (None, 1),
        (None, 1),
        (None, 3),
    ]
    assert (
        party.host.get(shown()["round"]["demo"]).json()[0]["challenge"]
        == (party.contest.challenges[2])
    )
    party.play(1)
    assert shown()["opening"] is None


def test_nobody_joins_or_returns_to_a_round_that_has_been_paid(party):
    play_round(party, Ana=4, Bo=3, Cy=2)
    assert party.do("withdraw", "Bo") is None
    play_round(party, Ana=3, Cy=2)
    paid = rounds(party)
    assert party.do("reinstate", "Bo") is None
    assert party.do("add", name="Di") is None
    assert party.scoreboard.due.round == 3
    assert rounds(party) == paid


def test_a_clubs_pages_and_files_show_a_party_without_those_who_were_removed(owner):
    circle = Circle(owner)
    party = circle.evening(["Ana", "Bo"], party=True)
    play_out(party)
    party.end("ended")
    night = f"nights/{party.contest.night_id}/"
    assert '"rounds"' in text_of(circle.get("everything.json"))
    for name in ["Ana", "Bo"]:
        assert name in circle.get(night).text
        assert circle.do("remove", name) is None
        page = circle.get(night)
        assert (page.status_code, f">{name}<" in page.text) == (200, False)
