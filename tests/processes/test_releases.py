"""What a release stored opens in every later one. Add dumps for each release; change none."""

import json
import re
from datetime import UTC, datetime

import psycopg
import pytest

from tests.processes.stores import all_verify, sqlite
from tests.support.services import ROOT, Blockfall, PostgreSQL

RELEASES = sorted((ROOT / "tests" / "data" / "releases").glob("*.sql"))
TIMESTAMP = re.compile(r"(?<=')\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


def made_just_now(dump):
    """Otherwise its contests and unfinished sessions would expire as the dump ages."""
    newest = max(map(datetime.fromisoformat, TIMESTAMP.findall(rows_of(dump, "games_gamesession"))))
    age = datetime.now(UTC).replace(tzinfo=None, microsecond=0) - newest
    return TIMESTAMP.sub(lambda time: str(datetime.fromisoformat(time[0]) + age), dump)


def rows_of(dump, table):
    return "".join(re.findall(rf"^INSERT INTO \S*{table}\b.*", dump, re.MULTILINE))


def fill_redis(redis, keys):
    for key, value in keys.items():
        if isinstance(value, dict):
            redis.client.hset(key, mapping=value)
        else:
            redis.client.set(key, bytes.fromhex(value))


def on_release(name, folder, **options):
    """A server, not yet started, on what a release left behind, and the facts that it reported."""
    path = RELEASES[0].with_name(f"{name}.sql")
    facts = json.loads(path.with_suffix(".json").read_text())
    server, dump = Blockfall(folder, **options), made_just_now(path.read_text())
    (folder / "secret_key").write_text(facts["secret_key"])
    if url := options.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute(dump)
    else:
        with sqlite(server) as database:
            database.executescript(dump)
    return server, facts


def version_of(path):
    return [int(number) for number in path.stem.partition("-")[0].split(".")]


def case_for(path):
    """The oldest release's dumps pass through every migration, and the newest hold the most."""
    versions = sorted(map(version_of, RELEASES))
    between = versions[0] < version_of(path) < versions[-1]
    return pytest.param(path.stem, marks=[pytest.mark.exhaustive] if between else [])


@pytest.fixture(params=[case_for(path) for path in RELEASES])
def release(request, tmp_path, running, own_redis):
    database = {"DATABASE_URL": running(PostgreSQL()).url} if "postgresql" in request.param else {}
    server, facts = on_release(request.param, tmp_path, REDIS_URL=own_redis.url, **database)
    fill_redis(own_redis, facts.get("redis", {}))
    return running(server), facts


def includes(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(includes(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return found == expected


# Whether it has ended, and the head of its table by today's rules, as names and points.
NIGHTS = {
    "in mid-turn": (False, [("Zoë", 3), ("Cy", 3), ("Bo", 2)]),
    "ended": (True, [("Lea", 2), ("Kai", 1)]),
    "closed": (True, []),
    "between heats": (False, []),
    "after the final": (False, [("Kimm", 12), ("Ann", 11), ("Hal", 10)]),
}


def check_each_night(nights, with_cookie):
    def spelling_aside(standings):
        return json.dumps(standings).replace("\\u00cb", "\\u00eb").replace(" ", "").lower()

    for name, (ended, leaders) in NIGHTS.items():
        host, contests = with_cookie(nights[name]["device_cookie"]), nights[name]["contests"]
        for path, standings in contests.items():
            found = host.get(f"{path}standings.json").json()
            assert spelling_aside({key: found[key] for key in standings}) == spelling_aside(
                standings
            )
        night = host.get(f"{path}night.json").json()
        assert [(row["name"], row["points"]) for row in night["table"][:3]] == leaders, name
        assert (night["ended"], host.get(f"{path}night/").status) == (ended, 200)
        if name == "between heats":
            assert host.post(f"{path}rename/", name="Gus", new_name="Guy").status == 302
            second = host.post(f"{path}next-heat/").headers["Location"]
            rows = host.get(f"{second}standings.json").json()["standings"]
            assert [row["name"] for row in rows] == ["Kimm", "Hal", "Ida", "Jo", "Guy"]


def test_a_released_database_opens_whole(release, visit):
    check_everything_is_there(*release, visit)


def check_everything_is_there(server, facts, visit):
    def with_cookie(cookie):
        visitor = visit(server)
        visitor.cookies["blockfall_device"] = cookie
        return visitor

    host, contest = with_cookie(facts["device_cookie"]), facts["contest"]
    assert all_verify(server)
    assert host.post("/accounts/login/", **facts["account"]).status == 302
    export = host.get("/me/export.json").json()
    assert export["bests"] == facts["bests"]
    assert host.get(f"/sessions/{export['sessions'][0]['id']}/").status == 200
    assert includes(host.get(f"{contest}standings.json").json(), facts["standings"])
    code = facts["standings"]["code"]
    assert includes(visit(server).open(f"/ws/tv/{code}/").receive(), facts["standings"])

    if badges := facts.get("badges"):
        rows = visit(server).open(f"/ws/tv/{code}/").receive()["detail"]["rows"]
        assert [row["badge"] for row in rows] == badges

    if earlier := facts.get("rematch_of"):
        summary = host.get(f"{earlier['contest']}standings.json").json()
        assert includes(summary, earlier["standings"])
        assert host.post(f"{earlier['contest']}rematch/").headers["Location"] == contest
        assert with_cookie(facts["former_host_cookie"]).get(contest).status == 404
        other = with_cookie(facts["other_host"]["device_cookie"])
        for path, status in facts["other_host"]["statuses"].items():
            # What was closed, and so hidden, is discarded now.
            assert ("was discarded" in other.get(path).text) == (status == 404)

    if nights := facts.get("nights"):
        check_each_night(nights, with_cookie)
        page = host.get(contest).text
        assert ('<html lang="de"' in page, '"mirrored": true' in page) == (True, True)

    if answers := facts.get("answers"):
        asker = with_cookie(answers["device_cookie"])
        for path, expected in answers["files"].items():
            assert includes(asker.get(path).json(), expected), path

    if phones := facts.get("phones"):
        path = f"/ws/seats/{code}/play/"
        assert includes(with_cookie(phones["seat"]).play(path).state, phones["turn"])
        for name, cookie in phones["without"].items():
            assert with_cookie(cookie).open(path).close_code() == 4003
            assert host.post(f"{contest}seats/", name=name, seat="admit").status == 302
            assert with_cookie(cookie).open(path).close_code() == 4002

    if loan := facts.get("loan"):
        lent = with_cookie(loan["seat"]).play(f"/ws/seats/{loan['code']}/play/")
        assert includes(lent.state, loan["turn"])

    if party := facts.get("party"):
        its_host = with_cookie(party["device_cookie"])
        for path, expected in party["files"].items():
            assert includes(its_host.get(path).json(), expected), path
        seated = with_cookie(party["seat"]).play(f"/ws/seats/{party['code']}/play/")
        assert includes(seated.state, party["turn"])

    if solo := facts.get("solo"):
        player = with_cookie(solo["device_cookie"])
        # Its day is long over, so the replay file is open.
        assert player.get(f"/sessions/{solo['first_try']}/replay.json").json() == solo["replay"]
        assert solo["name"] in player.get(solo["shared"]).text

    if club := facts.get("club"):
        assert includes(host.get(f"{club['path']}season.json").json(), club["season"])
        assert host.get(f"{club['path']}seasons.csv").text == club["tables"]
        page = visit(server).get(club["season"]["link"]).text
        assert visit(server).get(re.search(r'"([^"]*/sessions/[^"]*)"', page)[1]).status == 200

    for path, stored in facts["unfinished"].items():
        socket = host.play(path)
        assert socket.state == socket.state | stored
        socket.command("resume", "playing")
        assert socket.place(1)["score"] > stored["score"]
        socket.command("end", "over")
    assert all_verify(server)
    assert host.get(f"{host.start_contest()}standings.json").json()["code"] == code


def test_a_race_whose_server_was_killed_plays_on_after_the_upgrade(tmp_path, running, visit):
    server, facts = on_release("1.4.0-race-sqlite", tmp_path)
    race, host = facts["race"], visit(running(server))
    host.cookies["blockfall_device"], scores = race["device_cookie"], race["ended"]
    for stored in race["phones"]:
        assert not host.get(f"{race['contest']}standings.json").json()["finished"]
        phone = visit(server)
        phone.cookies["blockfall_device"] = stored["device_cookie"]
        socket = phone.play(f"/ws/seats/{race['code']}/play/")
        assert includes(socket.state, stored["turn"])
        socket.command("resume", "playing")
        socket.place(1)
        scores[stored["turn"]["player"]] = socket.command("end", "over")["score"]
    results = host.get(f"{race['contest']}standings.json").json()
    assert results["finished"]
    assert {row["name"]: row["score"] for row in results["standings"]} == scores


def test_so_does_one_with_a_deleted_heat_and_a_finalist_who_was_renamed(tmp_path, running, visit):
    server, facts = on_release("1.0.0-heats-sqlite", tmp_path)
    night = facts["nights"]["after the final"]
    first, _, final = night["contests"]
    ids = [each.split("/")[2].replace("-", "") for each in [first, final]]
    with sqlite(server) as database:
        for table in ["turn", "entrant", "hostaction"]:
            database.execute(f"DELETE FROM contests_{table} WHERE contest_id = ?", ids[:1])
        database.execute("DELETE FROM contests_contest WHERE id = ?", ids[:1])
        rename = "UPDATE contests_entrant SET name = 'Kim' WHERE name = 'Kimm' AND contest_id = ?"
        database.execute(rename, ids[1:])
    host = visit(running(server))
    host.cookies["blockfall_device"] = night["device_cookie"]
    assert host.post(f"{final}rename/", name="Kimm", new_name="Kim", merge="on").status == 302
    table = [row["name"] for row in host.get(f"{final}night.json").json()["table"]]
    assert table == ["Kim", "Ann", "Hal", "Ben", "Lu", "Ida", "Jo", "Gus"]


def test_words_that_were_stored_under_other_names_keep_their_meaning(tmp_path, running):
    server, _ = on_release("1.1.0-sqlite", tmp_path)
    settings = {
        "games_player": "preferences",
        "contests_night": "lent_preferences",
        "contests_person": "preferences",
        "contests_regular": "preferences",
    }
    with sqlite(server) as database:
        for table, column in settings.items():
            database.execute(f"UPDATE {table} SET {column} = ?", ['{"pace": false}'])
        database.execute("UPDATE contests_hostaction SET kind = iif(id % 2, 'replay', 'close')")
    with sqlite(running(server)) as database:
        for table, column in settings.items():
            found = set(database.execute(f"SELECT {column} FROM {table}"))
            assert found == {('{"race_best": false}',)}, table
        kinds = set(database.execute("SELECT kind FROM contests_hostaction"))
        assert kinds == {("retake",), ("discard",)}


def test_a_device_that_last_set_up_family_finds_the_warm_up_ticked(tmp_path):
    server, _ = on_release("1.2.0-sqlite", tmp_path)
    family = "json_set(form, '$.turn_pieces', 40, '$.even_out', json('true'))"
    copy = f"SELECT 'f', {family}, seen_at FROM contests_lastsetup"
    with sqlite(server) as database:
        database.execute(f"INSERT INTO contests_lastsetup (device, form, seen_at) {copy}")
    assert server.manage("migrate").returncode == 0
    with sqlite(server) as database:
        ticked = "SELECT device FROM contests_lastsetup WHERE json_extract(form, '$.warm_up')"
        assert list(database.execute(ticked)) == [("f",)]


def test_two_whose_names_have_come_to_count_as_one_stay_two_people(tmp_path, running, visit):
    server, facts = on_release("1.4.0-sqlite", tmp_path)
    before = [row["name"] for row in facts["standings"]["standings"]]
    with sqlite(server) as database:
        for table in ["person", "regular", "member"]:
            rename = f"UPDATE contests_{table} SET name = ?, key = 'as it was then' WHERE name = ?"
            database.execute(rename, [f"\u202d{before[0]}\u2800", before[1]])
    host = visit(running(server))
    host.cookies["blockfall_device"] = facts["device_cookie"]
    twin = f"{before[0]}\u2800 2"
    assert host.post(f"{facts['contest']}rename/", name=twin, new_name="Twin").status == 302
    rows = host.get(f"{facts['contest']}standings.json").json()["standings"]
    assert [row["name"] for row in rows] == [before[0], "Twin", *before[2:]]


def test_linked_accounts_stay_linked_and_a_best_of_zero_goes(tmp_path):
    server, _ = on_release("1.7.0-sqlite", tmp_path)
    links = "SELECT member_id, account_id, agreed, shows_bests FROM contests_{}"
    with sqlite(server) as database:
        linked = list(database.execute(links.format("tie")))
        assert database.execute("UPDATE games_personalbest SET score = 0").rowcount
    assert server.manage("migrate").returncode == 0
    with sqlite(server) as database:
        assert list(database.execute(links.format("accountlink"))) == linked != []
        assert list(database.execute("SELECT * FROM games_personalbest")) == []
