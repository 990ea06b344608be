"""What `serve` will not start on. It says why in one line, and leaves the data alone."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from blockfall_site import __version__, data_folder
from tests.processes.stores import all_verify, sqlite
from tests.processes.test_releases import on_release
from tests.support.services import Blockfall, PostgreSQL, free_port, migrated, with_room_for


def contents(site):
    with sqlite(site) as database:
        return list(database.iterdump())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "localhost:6379"),
        ("DATABASE_URL", "mysql://localhost/games"),
        ("BLOCKFALL_PUBLIC_URL", "games.example.org"),
        ("BLOCKFALL_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_setting(tmp_path, name, value):
    assert name in Blockfall(tmp_path).refusal(**{name: value})


def test_a_folder_or_a_port_that_another_server_has(serve, visit, tmp_path):
    first = serve()
    second = Blockfall(tmp_path)
    assert f"Another Blockfall is using {tmp_path}" in second.refusal()
    with_redis = second.refusal(REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    assert "Another Blockfall" in with_redis
    same_file = {"DATABASE_URL": f"sqlite:///{tmp_path}/blockfall.sqlite3"}
    assert f"is using {tmp_path}," in Blockfall(tmp_path / "other").refusal(**same_file)
    same_port = first.refusal(BLOCKFALL_DATA_DIR=str(migrated(tmp_path / "other")))
    assert f"port {first.port}: Address already in use" in same_port
    assert visit(first).play().place(1)["placed"] == 1


def test_a_damaged_database(tmp_path):
    (tmp_path / "blockfall.sqlite3").write_text("not a database, but someone's notes")
    assert "blockfall.sqlite3): file is not a database" in Blockfall(tmp_path).refusal()
    (line,) = Blockfall(tmp_path).manage("verify").stderr.splitlines()
    assert "file is not a database, so run `restore FILE`" in line
    assert (tmp_path / "blockfall.sqlite3").read_text().endswith("notes")


def test_a_data_folder_that_cannot_be_written(tmp_path):
    # Permissions would not stop root.
    (tmp_path / "migrate.lock").mkdir()
    assert f"Cannot write in {tmp_path}" in Blockfall(tmp_path).refusal()


def test_a_database_that_another_program_has_locked(tmp_path):
    site, _ = on_release("1.0.0", tmp_path)
    with sqlite(site) as other:
        other.executescript("PRAGMA journal_mode=WAL; PRAGMA locking_mode=EXCLUSIVE")
        other.execute("DELETE FROM django_session")
        line = site.refusal()
    assert ("it is locked" in line, "local disk" in line, "restore" in line) == (True, True, False)


@pytest.mark.parametrize(
    ("change", "release"),
    [
        (
            "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '2030-01-01')",
            "a newer Blockfall, with the migration games.9999_later",
        ),
        ("CREATE TABLE blockfall_site_release AS SELECT '1.100.0' AS version", "Blockfall 1.100.0"),
    ],
)
def test_a_database_from_a_newer_release(tmp_path, change, release):
    site, _ = on_release("1.0.0", tmp_path)
    with sqlite(site) as database:
        database.execute(change)
    before = contents(site)
    assert f"from {release}, and this is {__version__}" in site.refusal()
    assert f"from {release}" in site.manage("changepassword", "player").stderr
    assert contents(site) == before


def test_an_upgrade_under_a_server_that_is_running(tmp_path):
    site, _ = on_release("1.0.0", tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    before = contents(site)
    with data_folder.in_use(tmp_path, None, alone=False):
        assert "so stop it first" in site.refusal()
        assert "so stop it first" in site.manage("migrate").stderr
    assert contents(site) == before


def test_a_database_that_is_gone_while_its_backups_are_there(tmp_path, running):
    site, _ = on_release("1.4.0-sqlite", tmp_path)
    assert site.manage("migrate").returncode == 0
    (backup,) = tmp_path.glob("backups/*")
    (tmp_path / "blockfall.sqlite3").write_bytes(b"")
    assert f"`restore {backup}`" in site.refusal()
    assert site.manage("restore", backup).returncode == 0
    assert all_verify(running(site))


def test_a_database_that_is_gone_while_its_backups_drive_is_away(tmp_path):
    stick = {"BLOCKFALL_BACKUP_DIR": str(tmp_path / "stick")}
    site, _ = on_release("1.4.0-sqlite", tmp_path / "data", **stick)
    assert site.manage("migrate").returncode == 0
    (site.data_dir / "blockfall.sqlite3").write_bytes(b"")
    (tmp_path / "stick").rename(tmp_path / "away")
    assert "has gone, so connect its drive" in site.refusal()


def test_an_upgrade_whose_copy_cannot_be_made(tmp_path):
    site, _ = on_release("1.0.0", tmp_path, command=with_room_for(kibibytes=100))
    before = contents(site)
    assert "The database was not upgraded" in site.refusal()
    assert "BLOCKFALL_BACKUP_DIR" in site.refusal(BLOCKFALL_BACKUP_DIR="/dev/null/backups")
    assert (contents(site), list(tmp_path.glob("backups/*"))) == (before, [])


def test_a_postgresql_that_does_not_let_it_in(tmp_path, running):
    postgresql = running(PostgreSQL())
    with psycopg.connect(postgresql.url, autocommit=True) as database:
        database.execute("CREATE ROLE careful LOGIN PASSWORD 'right'")
        Path(postgresql.folder, "pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256")
        database.execute("SELECT pg_reload_conf()")
    causes = {
        f"mistyped@127.0.0.1:{postgresql.port}/postgres": "password authentication failed",
        f"right@127.0.0.1:{postgresql.port}/nothing": 'database "nothing" does not exist',
        f"right@127.0.0.1:{free_port()}/postgres": "Connection refused",
    }

    def refusal(rest):
        site = Blockfall(tmp_path / rest.replace("/", "-"))
        return site.refusal(DATABASE_URL=f"postgres://careful:{rest}")

    # Together, because each waits five seconds for the server to come round.
    with ThreadPoolExecutor() as threads:
        for line, cause in zip(threads.map(refusal, causes), causes.values(), strict=True):
            assert (cause in line, "mistyped" in line) == (True, False), line
