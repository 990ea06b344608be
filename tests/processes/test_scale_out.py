"""Two servers on one Redis and one PostgreSQL."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.processes.stores import all_verify, placed_in_redis, same_stack
from tests.processes.test_faults import begin_turn
from tests.support.proxy import Proxy
from tests.support.services import Blockfall, PostgreSQL, until


@pytest.fixture(scope="module")
def with_tables(tmp_path_factory):
    with PostgreSQL() as postgresql:
        site = Blockfall(tmp_path_factory.mktemp("migrating"), DATABASE_URL=postgresql.url)
        assert site.manage("migrate").returncode == 0
        postgresql.stop()
        yield postgresql


@pytest.fixture
def postgresql(request, running, with_tables):
    is_empty = getattr(request, "param", None) == "empty"
    return running(PostgreSQL(copy_of=None if is_empty else with_tables))


@pytest.fixture
def pair(serve, own_redis, postgresql):
    """They start at the same moment, so both try to create the secret key and any tables."""
    shared = {"REDIS_URL": own_redis.url, "DATABASE_URL": postgresql.url}
    with ThreadPoolExecutor() as threads:
        servers = list(threads.map(lambda _: serve(**shared), range(2)))
    until(lambda: len(own_redis.client.pubsub_channels("*specific*")) == 2)
    return servers


@pytest.mark.parametrize("postgresql", ["empty"], indirect=True)
def test_a_session_moves_between_servers_and_outlives_the_death_of_one(pair, own_redis, visit):
    visitor = visit(pair[0])
    old = visitor.play()
    for server in [pair[1], pair[0]]:
        old.place(2)
        visitor.server = server
        new = visitor.play()
        assert old.close_code() == 4001
        assert same_stack(new.state, old.state)
        assert new.state["active"] == old.state["active"]
        new.command("resume", "playing")
        old = new

    old.place(2)
    until(lambda: placed_in_redis(own_redis, old) == 6)
    pair[0].kill()
    visitor.server = pair[1]
    new = visitor.play(f"/ws/play/drop/?lease={old.state['lease']}")
    assert same_stack(new.state, old.state)
    new.command("end", "over")
    assert len(visitor.get("/me/export.json").json()["sessions"]) == 1
    assert all_verify(pair[1])


def test_a_television_on_one_follows_a_tablet_on_the_other_through_a_redis_outage(
    pair, own_redis, visit
):
    host = visit(pair[0])
    contest = host.start_contest(["Ana", "Bo", "Cy"], speed="slow")
    code = host.get(f"{contest}standings.json").json()["code"]
    screen = visit(pair[1]).open(f"/ws/tv/{code}/")
    turn = begin_turn(host, contest)
    screen.until(board=turn.place(2)["board"], phase="playing")
    assert host.post(f"{contest}skip-finale/").status == 204
    while screen.receive() != {"type": "skip"}:
        pass

    own_redis.kill()
    turn.place(1)
    turn.command("end", "over")
    while screen.receive().get("up_next") != "Bo":
        pass
    own_redis.start()
    turn = begin_turn(host, contest)
    screen.until(board=turn.place(4)["board"], phase="playing", player="Bo")

    host.server = pair[1]
    assert host.post(f"{contest}tools/finish/").status == 302
    assert turn.close_code() == 4004
    standings = host.get(f"{contest}standings.json").json()["standings"]
    assert {row["name"]: row["score"] for row in standings}["Bo"] == turn.state["score"]


def test_signing_out_on_one_closes_the_socket_on_the_other(pair, visit):
    visitor = visit(pair[0])
    visitor.post(
        "/accounts/signup/", username="sam", password1="horse cart", password2="horse cart"
    )
    socket = visitor.play()
    visitor.server = pair[1]
    visitor.post("/accounts/logout/")
    assert socket.close_code() == 4003


def test_while_postgresql_is_away_play_goes_on_and_the_result_waits(serve, postgresql, visit):
    server = serve(DATABASE_URL=postgresql.url)
    visitor = visit(server)
    socket = visitor.play()
    socket.place(1)
    postgresql.stop()
    socket.place(3)
    socket.send("end")
    socket.until(reason="saving")
    assert visitor.get("/healthz").status == 503
    page = visitor.get("/me/")
    assert (page.status, "Nothing is lost" in page.text) == (503, True)
    postgresql.start()
    assert socket.until(phase="over")["placed"] == 4
    assert all_verify(server)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to drop a socket's packets")
def test_connections_to_postgresql_that_go_silent_or_stale_are_replaced(
    serve, postgresql, running, visit
):
    line = running(Proxy(postgresql.port))
    server = serve(DATABASE_URL=postgresql.url.replace(str(postgresql.port), str(line.port)))
    visitor = visit(server)

    def fill_the_pool():
        with ThreadPoolExecutor(8) as threads:
            assert set(threads.map(lambda _: visitor.get("/me/").status, range(40))) == {200}

    socket = visitor.play()
    fill_the_pool()
    line.vanish()
    socket.place(2)
    assert socket.command("end", "over")["placed"] == 2
    fill_the_pool()
    postgresql.stop()
    postgresql.start()
    assert visitor.get("/healthz").status == 200
    line.stall()
    line.vanish()
    assert visitor.get("/healthz").status == 503
    line.flow()
    until(lambda: visitor.get("/healthz").status == 200)


def test_a_room_that_is_spread_over_both_starts_together_and_outlives_one(pair, own_redis, visit):
    host, names = visit(pair[0]), ["Ana", "Bo", "Cy", "Di"]
    contest = host.start_contest(names, speed="slow", together="on")
    code = host.get(f"{contest}standings.json").json()["code"]
    phones, path = [visit(pair[number % 2]) for number in range(4)], f"/ws/seats/{code}/play/"
    for phone, name in zip(phones, names, strict=True):
        phone.post(f"/join/{code}/", name=name)
        host.post(f"{contest}seats/", name=name, seat="admit")
    screen, feed = host.open(f"/ws/tv/{code}/"), phones[1].open(f"/ws/nights/{code}/")
    sockets = [phone.play(path) for phone in phones]
    for socket in sockets:
        socket.send("resume")
    for pieces, socket in enumerate(sockets, start=1):
        socket.until(phase="playing")
        socket.place(pieces)
        screen.until(turn=socket.state["turn"], placed=pieces)
    feed.receive()
    feed.send("cheer", sign="star")
    while screen.receive().get("sign") != "star":
        pass

    until(lambda: [placed_in_redis(own_redis, socket) for socket in sockets] == [1, 2, 3, 4])
    pair[1].kill()
    for number in [1, 3]:
        phones[number].server, old = pair[0], sockets[number].state
        sockets[number] = phones[number].play(f"{path}?lease={old['lease']}")
        assert same_stack(sockets[number].state, old)
    scores = {each.state["player"]: each.command("end", "over")["score"] for each in sockets}
    rows = host.get(f"{contest}standings.json").json()["standings"]
    assert {row["name"]: row["score"] for row in rows} == scores
    assert all_verify(pair[0])


def test_of_those_who_pick_one_colour_at_the_same_moment_only_one_gets_it(pair, visit):
    host = visit(pair[0])
    contest = host.start_contest(["Ana", "Bo", "Cy", "Di"])
    code = host.get(f"{contest}standings.json").json()["code"]
    rows = host.open(f"/ws/tv/{code}/").receive()["detail"]["rows"]

    def pick(server, row):
        tablet = visit(server)
        tablet.cookies.update(host.cookies)
        return tablet.post(f"{contest}colour/{row['entrant']}/", colour=9).status

    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(pick, pair * 2, rows)) == [302, 409, 409, 409]
