import re
import shutil
import sys
from select import select
from socket import create_connection

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.services import PATIENCE_SECONDS, ROOT, Blockfall, migrated


def test_it_says_where_to_go_serves_everything_and_offers_the_admin_link_once(
    tmp_path, running, visit
):
    server = running(Blockfall(tmp_path))
    for line in [f"  {server.url}/\n", "█", f"SQLite, {server.data_dir}", "in the database"]:
        assert line in server.output
    visitor = visit(server)
    for path in ["/healthz", "/", "/static/js/network/link.js", "/static/admin/css/base.css"]:
        assert visitor.get(path).status == 200
    manifest = visitor.get("/static/manifest.webmanifest")
    assert manifest.headers["Content-Type"] == "application/manifest+json"
    for icon in manifest.json()["icons"]:
        assert visitor.get(f"/static/{icon['src']}").status == 200
    assert "Nothing here" in visitor.get("/nowhere").text

    link = re.search(r"/accounts/setup/\S+", server.output)[0]
    assert (
        visitor.post(link, username="a", password1="horse cart", password2="horse cart").status
        == 302
    )
    server.terminate()
    server.start()
    assert "/accounts/setup/" not in server.output
    assert visitor.get("/admin/").status == 200
    assert "Traceback" not in server.output


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    arguments = ["check", "--deploy", "--fail-level", "WARNING"]
    done = Blockfall(tmp_path).manage(*arguments, BLOCKFALL_PUBLIC_URL="https://games.example.org")
    assert "no issues (0 silenced)" in done.stdout


def test_the_time_zone_is_the_machines(tmp_path):
    done = Blockfall(tmp_path).manage("diffsettings", TZ="Pacific/Auckland")
    assert "TIME_ZONE = 'Pacific/Auckland'" in done.stdout


def test_oversized_forms_and_frames_are_refused(serve, visit):
    visitor = visit(serve())
    refusal = visitor.post("/contests/new/", players="x" * 300_000)
    assert (refusal.status, "over 256 KiB" in refusal.text) == (400, True)
    try:
        assert visitor.post("/contests/new/", players="x" * 5_000_000).status == 413
    except ConnectionError:
        # The server stops reading, and the sender may notice that before the answer.
        assert visitor.get("/healthz").status == 200
    socket = visitor.play()
    socket.send("ping", padding="x" * 100_000)
    assert socket.close_code() == 4008


def test_a_peer_that_does_not_read_is_not_heard_until_it_does(serve, visit):
    server = serve()
    handshake = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/play/drop/")).connect()
    handshake.headers.update(Origin=server.url, Cookie=visit(server).cookie_header)
    # The protocol's own pings are each answered in full, and no message rate slows them.
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 500
    more_than_the_kernel_buffers = 64_000_000 // len(pings)
    with create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as peer:
        peer.sendall(handshake.serialize())
        assert peer.recv(4096).startswith(b"HTTP/1.1 101")

        def send_without_reading():
            for _ in range(more_than_the_kernel_buffers):
                peer.sendall(pings)

        peer.settimeout(2)
        with pytest.raises(TimeoutError):
            send_without_reading()

        peer.settimeout(PATIENCE_SECONDS)
        while not select([peer], [peer], [], PATIENCE_SECONDS)[1]:
            assert peer.recv(1_000_000)


@pytest.mark.parametrize(("trusted", "second_is_served"), [("", False), ("127.0.0.0/8", True)])
def test_a_forwarded_address_counts_only_from_a_named_proxy(
    serve, visit, trusted, second_is_served
):
    server = serve(BLOCKFALL_SOCKETS_PER_ADDRESS="1", BLOCKFALL_TRUSTED_PROXIES=trusted)
    answers = [
        visit(server).play(headers={"X-Forwarded-For": f"203.0.113.{number}"}).messages[0]["type"]
        for number in [1, 2]
    ]
    assert answers == ["state", "state" if second_is_served else "error"]


def test_it_raises_its_open_file_limit_and_notices_when_nothing_can_be_written(
    tmp_path, running, visit
):
    limited = ["sh", "-c", 'ulimit -Sn 256; ulimit -Hn 1000; exec "$@"', "sh", sys.executable]
    server = running(Blockfall(migrated(tmp_path / "data"), command=[*limited, ROOT / "manage.py"]))
    assert "allows only 1000 open files" in server.output
    visitor = visit(server)
    assert "Only this machine can connect" in visitor.get(f"{visitor.start_contest()}tools/").text
    server.data_dir.rename(tmp_path / "gone")
    health = visitor.get("/healthz")
    assert (health.status, "cannot be written" in health.text) == (503, True)


def test_short_of_windows_limit_it_turns_connections_away_and_plays_on(tmp_path, running, visit):
    as_on_windows = (
        "from blockfall_site import cli, asgi; from blockfall_site.server import daphne;"
        "daphne.MOST_CONNECTIONS = 20; cli.main()"
    )
    command = [sys.executable, "-c", as_on_windows]
    server = running(Blockfall(migrated(tmp_path), command=command, PYTHONPATH=str(ROOT)))
    visitor = visit(server)
    game = visitor.play()
    idle = [running(create_connection(("127.0.0.1", server.port))) for _ in range(30)]
    assert idle[-1].recv(1) == b""
    assert game.place(1)["placed"] == 1
    assert server.output.count("new ones have to wait") == 1
    for connection in idle:
        connection.close()
    game.place(1)
    assert visitor.get("/healthz").status == 200


def test_in_development_an_edited_script_or_template_shows_at_once(tmp_path, running, visit):
    checkout = tmp_path / "checkout"
    for name in ["blockfall_site", "contests", "engine", "games", "static", "templates"]:
        shutil.copytree(ROOT / name, checkout / name)
    command = [sys.executable, shutil.copy(ROOT / "manage.py", checkout)]
    server = Blockfall(migrated(tmp_path), command, BLOCKFALL_DEVELOPMENT="1", PYTHONPATH="")
    visitor = visit(running(server))
    for path, file in [
        ("/static/js/browser/dom.js", "static/js/browser/dom.js"),
        ("/", "templates/document.html"),
    ]:
        assert "an edit" not in visitor.get(path).text
        (checkout / file).write_text((checkout / file).read_text() + "an edit")
        assert "an edit" in visitor.get(path).text
    (checkout / "static/new.css").write_text("a new file")
    assert visitor.get("/static/new.css").text == "a new file"
