"""Says what is wrong with the database, where the driver's own words would mislead."""

from django.conf import settings
from django.db import connection

from blockfall_site import data_folder
from blockfall_site.database import sqlite

LOCAL_DISK = "keep the data on a local disk and not on a network share"

# A share that lacks locks or shared memory gives one of the later ones.
_LOCKED = (
    "SQLITE_BUSY",
    "SQLITE_LOCKED",
    "SQLITE_PROTOCOL",
    "SQLITE_IOERR_LOCK",
    "SQLITE_IOERR_RDLOCK",
    "SQLITE_IOERR_SHM",
)
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_POSTGRESQL_DISK_FULL = "53100"


def database_name() -> str:
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"SQLite, {config['NAME']}"
    return f"PostgreSQL, {config['NAME']} on {config['HOST'] or 'this machine'}"


def disk_problem(error: BaseException | None = None) -> str | None:
    """Why the database's disk cannot be written to, or None if it can."""
    if database := sqlite.database_file():
        try:
            data_folder.try_writing(database.parent)
        except OSError as refusal:
            return refusal.strerror
    if error and _code(error) in {"SQLITE_FULL", _POSTGRESQL_DISK_FULL}:
        return "it is full"
    return None


def explain(error: BaseException) -> str:
    """A sentence that explains a database error, for a command that cannot go on."""
    if problem := disk_problem(error):
        cause = f"its disk takes no writes ({problem}), so free some space or check the folder"
    elif _code(error).startswith(_LOCKED):
        cause = f"it is locked, so close any other program that has it open, and {LOCAL_DISK}"
    elif _code(error).startswith(_DAMAGED):
        cause = f"{error}, so run `restore FILE` with a backup, as from {settings.BACKUP_DIR}"
    elif refusal := _postgresql_refusal():
        cause = f"{refusal} (check DATABASE_URL)"
    else:
        cause = str(error)
    return f"Cannot use the database ({database_name()}): {' '.join(cause.split())}."


def _code(error: BaseException) -> str:
    drivers_own = error.__cause__ or error
    return getattr(drivers_own, "sqlite_errorname", getattr(drivers_own, "sqlstate", "")) or ""


def _postgresql_refusal() -> str | None:
    """Why PostgreSQL refuses connections, or None. Bypasses the pool, which hides the cause."""
    if connection.vendor != "postgresql":
        return None
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        driver.connect(**connection.get_connection_params()).close()
    except driver.Error as error:
        return str(error).splitlines()[0]
    return None
