import http.client
import json
import signal
import socket as sockets

import psutil
import pytest

from tests.processes.stores import all_verify, placed_in_redis, placed_in_sqlite, same_stack, sqlite
from tests.support.services import PATIENCE_SECONDS, until


@pytest.fixture(params=["database", "redis"])
def redis_or_none(request):
    return request.getfixturevalue("own_redis") if request.param == "redis" else None


@pytest.fixture
def any_server(serve, redis_or_none):
    return serve(REDIS_URL=redis_or_none.url if redis_or_none else "")


def begin_turn(host, contest):
    turn = host.play(f"/ws{contest}play/")
    turn.command("resume", "playing")
    return turn


def test_sigterm_mid_session_loses_nothing_and_exits_cleanly(any_server, visit):
    visitor = visit(any_server)
    contest = visitor.start_contest()
    turn, solo = begin_turn(visitor, contest), visitor.play()
    turn.place(3)
    solo.place(4)
    with sockets.create_connection(("127.0.0.1", any_server.port)) as half_open:
        half_open.sendall(b"GET / HTTP/1.1\r\n")
        visitor.get("/healthz")
        assert any_server.terminate() == 0
    assert (turn.close_code(), solo.close_code()) == (4012, 4012)
    assert "Traceback" not in any_server.output

    any_server.start()
    for path, old in [("/ws/play/drop/", solo), (f"/ws{contest}play/", turn)]:
        new = visitor.play(f"{path}?lease={old.state['lease']}")
        assert same_stack(new.state, old.state)
        assert (new.state["active"], new.state["phase"]) == (old.state["active"], "paused")


def test_closing_the_terminal_is_a_clean_stop_too(serve, visit):
    # The server inherits this, and the tests themselves may be running under nohup.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    server = serve()
    signal.signal(signal.SIGHUP, inherited)
    socket = visit(server).play()
    socket.place(3)
    server.signal(signal.SIGHUP)
    assert (socket.close_code(), server.process.wait(PATIENCE_SECONDS)) == (4012, 0)
    assert placed_in_sqlite(server, socket) == 3


def test_inputs_that_arrive_together_with_the_close_are_played(serve, visit):
    visitor = visit(serve())
    connection = visitor.play().connection
    for seq in range(1, 6):
        message = {"type": "input", "seq": seq, "piece": 0, "action": "soft_drop"}
        connection.protocol.send_text(json.dumps(message).encode())
    connection.protocol.send_close()
    connection.socket.sendall(b"".join(connection.protocol.data_to_send()))
    assert visitor.play().state["score"] == 5


def test_sigkill_keeps_the_last_checkpoint_and_every_result_shown(any_server, redis_or_none, visit):
    visitor = visit(any_server)
    contest = visitor.start_contest()
    turn, solo = begin_turn(visitor, contest), visitor.play()
    turn.place(3)
    if redis_or_none:
        until(lambda: placed_in_redis(redis_or_none, turn) == 3)
    else:
        until(lambda: placed_in_sqlite(any_server, turn) == 3)
    solo.place(4)
    solo.command("end", "over")
    any_server.kill()

    any_server.start()
    assert visitor.get("/me/export.json").json()["bests"][0]["score"] == solo.state["score"]
    code = visitor.get(f"{contest}standings.json").json()["code"]
    on_screen = visitor.open(f"/ws/tv/{code}/").until(player="Ana")
    assert (on_screen["placed"], on_screen["score"]) == (3, turn.state["score"])
    again = visitor.play(f"/ws{contest}play/")
    assert same_stack(again.state, turn.state)
    again.command("end", "over")
    standings = visitor.get(f"{contest}standings.json").json()
    assert (standings["up_next"], standings["standings"][0]["score"]) == ("Bo", turn.state["score"])
    assert all_verify(any_server)


@pytest.mark.parametrize("fault", ["killed", "frozen", "absent"])
def test_without_redis_play_goes_on_and_is_saved_in_the_database(serve, own_redis, visit, fault):
    if fault == "absent":
        own_redis.kill()
    server = serve(REDIS_URL=own_redis.url)
    visitor = visit(server)
    socket = visitor.play()
    socket.place(2)
    if fault != "absent":
        until(lambda: placed_in_redis(own_redis, socket) == 2)
        own_redis.signal(signal.SIGKILL if fault == "killed" else signal.SIGSTOP)
    socket.place(2)
    until(lambda: placed_in_sqlite(server, socket) == 4)
    reloaded = visitor.play()
    assert same_stack(reloaded.state, socket.state)
    assert visitor.get("/healthz").status == 200

    if fault == "frozen":
        own_redis.signal(signal.SIGCONT)
    else:
        own_redis.kill()
        own_redis.start()
    until(lambda: "answering again" in server.output)
    reloaded.command("resume", "playing")
    reloaded.place(2)
    until(lambda: placed_in_redis(own_redis, reloaded) == 6)
    reloaded.command("end", "over")
    assert all_verify(server)


def test_a_flushed_redis_leaves_no_hole_in_the_log(serve, own_redis, visit):
    server = serve(REDIS_URL=own_redis.url)
    visitor = visit(server)
    socket = visitor.play()
    for placed in [2, 4, 6]:
        if placed == 4:
            own_redis.client.flushall()
        socket.place(2)
        until(lambda expected=placed: placed_in_redis(own_redis, socket) == expected)
    server.kill()
    server.start()
    again = visitor.play()
    assert same_stack(again.state, socket.state)
    again.command("end", "over")
    assert all_verify(server)


def test_a_locked_database_holds_up_no_input_and_the_result_waits_for_it(any_server, visit):
    visitor = visit(any_server)
    socket, other = visitor.play(), visit(any_server).play()
    with sqlite(any_server) as database:
        database.execute("BEGIN IMMEDIATE")
        socket.place(3)
        socket.command("pause", "paused")
        socket.command("resume", "playing")
        socket.send("end")
        socket.until(reason="saving")
        assert other.place(3)["placed"] == 3
        assert socket.act("left")["phase"] == "paused"
    score = socket.until(phase="over")["score"]
    assert visitor.get("/me/export.json").json()["bests"][0]["score"] == score > 0


def test_a_result_that_only_redis_had_is_stored_by_the_next_owner(serve, own_redis, visit):
    server = serve(REDIS_URL=own_redis.url)
    visitor = visit(server)
    socket = visitor.play()
    with sqlite(server) as database:
        database.execute("BEGIN IMMEDIATE")
        socket.place(3)
        socket.send("end")
        until(
            lambda: any(
                b'"over","reason"' in own_redis.client.hget(key, "state")
                for key in own_redis.client.keys("*:state")
            )
        )
        server.kill()
    server.start()
    again = visitor.play(f"/ws/play/drop/?lease={socket.state['lease']}")
    assert (again.state["phase"], again.state["placed"]) == ("over", 3)
    assert all_verify(server)


def test_a_host_action_is_carried_out_even_if_the_browser_hangs_up(serve, visit):
    server = serve()
    host = visit(server)
    contest = host.start_contest()
    turn = begin_turn(host, contest)
    score = turn.place(1)["score"]
    until(lambda: placed_in_sqlite(server, turn) == 1)
    # The action now has to wait a second for the turn's dead owner: time enough to hang up.
    server.kill()
    server.start()
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    headers = {"Cookie": host.cookie_header, "X-CSRFToken": host.cookies["csrftoken"]}
    connection.request("POST", f"{contest}tools/finish/", headers=headers)
    until(lambda: host.get(f"{contest}standings.json").json()["finished"])
    connection.close()
    until(lambda: host.get(f"{contest}standings.json").json()["standings"][0]["score"] == score)


def test_a_full_disk_is_named_and_a_stop_that_loses_play_is_a_failure(serve, visit):
    server = serve()
    host = visit(server)
    turn = begin_turn(host, host.start_contest())
    turn.place(2)
    # Every write past this fails, as on a full disk. The log has room, and the database has none.
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (32_000, 32_000))
    turn.send("end")
    turn.until(reason="saving")
    refusal = host.post("/contests/new/", players=["Cy", "Di"], game="drop")
    assert (refusal.status, "disk" in refusal.text) == (503, True)
    assert host.get("/healthz").status == 503
    assert server.terminate() == 1
    assert "lacks the latest play of 1 session: its disk takes no writes" in server.output


def test_a_right_that_the_redis_user_lacks_is_named_once(serve, visit, own_redis):
    own_redis.client.execute_command("ACL", "SETUSER", "games", "on", ">word", "~*", "+@all")
    server = serve(REDIS_URL=own_redis.url.replace("//", "//games:word@"))
    host = visit(server)
    contest = host.start_contest()
    for _ in range(2):
        turn = begin_turn(host, contest)
        turn.place(2)
        turn.command("end", "over")
    assert "Play again" in host.get(contest).text
    (line,) = [
        line for line in server.output.splitlines() if "Redis" in line and "Data" not in line
    ]
    assert ("lacks a right" in line, "channels &" in line) == (True, True)


def test_a_command_that_changes_a_password_closes_its_games_without_redis(serve, visit):
    server = serve()
    player = visit(server)
    player.post("/accounts/signup/", username="ana", password1="horse cart", password2="horse cart")
    game = player.play()
    game.command("pause", "paused")
    server.python(
        "from unittest import mock; from django.core.management import call_command\n"
        "with mock.patch('getpass.getpass', return_value='mule wagon'):"
        " call_command('changepassword', 'ana')"
    )
    assert game.close_code() == 4003
