"""Whether the server is healthy, and what its owner should do if it is not."""

import shutil
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.formats import date_format
from django.utils.timezone import localtime

from blockfall_site import __version__
from blockfall_site.backups import automatic, keeping, postgresql
from blockfall_site.database import problems, sqlite
from games.live.hub import Hub

_LATE_AFTER = automatic.EVERY + timedelta(hours=1)
_LEAST_FREE_BYTES = 500 * 1024**2


class Finding(NamedTuple):
    subject: str
    state: str
    detail: str = ""
    remedy: str = ""
    """Empty if all is well."""


def findings(now: datetime) -> list[Finding]:
    version = Finding("Version", f"Blockfall {__version__}", problems.database_name())
    if database := sqlite.database_file():
        return [version, _backups(database, now), _disk(database), _redis()]
    backups = Finding("Backups", "Yours to make, on PostgreSQL", postgresql.how_to_back_up())
    return [version, backups, _disk(None), _redis()]


def _backups(database: Path, now: datetime) -> Finding:
    kept, remedy = keeping.kept(now), ""
    latest = keeping.first_whole(kept)
    if failure := automatic.last_failure():
        remedy = f"The last try failed: {failure}."
    elif kept and latest != kept[0]:
        remedy = f"{kept[0].file.name} is damaged. Check its disk, and press Back up now."
    elif latest and latest.age(now) > _LATE_AFTER:
        remedy = "It is over a day old. Press Back up now, which says what is in the way."
    if not latest:
        detail = f"The first is made within ten minutes, in {settings.BACKUP_DIR}"
        return Finding("Last good backup", "None yet", "" if remedy else detail, remedy)
    when = date_format(localtime(latest.made_at), "l j F Y, H:i")
    return Finding("Last good backup", when, f"{len(kept)} kept in {settings.BACKUP_DIR}", remedy)


def _disk(database: Path | None) -> Finding:
    folder = database.parent if database else settings.DATA_DIR
    free, remedy = shutil.disk_usage(folder).free, ""
    wanted = max(_LEAST_FREE_BYTES, automatic.room_needed(database) if database else 0)
    if free < wanted:
        remedy = f"Free up at least {filesizeformat(wanted - free)}. A full disk saves no scores."
    elif problem := problems.disk_problem():
        remedy = f"Nothing can be written there ({problem}). Check the folder and its disk."
    detail = f"On the disk of {folder}" + ("" if database else ", which may not be PostgreSQL's")
    return Finding("Free disk", filesizeformat(free), detail, remedy)


def _redis() -> Finding:
    async def ask(hub: Hub) -> str:
        return await hub.redis_link.problem() if hub.redis_link else ""

    if not settings.REDIS_URL:
        return Finding("Redis", "Not in use", "One server does not need it")
    remedy = Hub.call(ask)
    return Finding("Redis", "Not working" if remedy else "Answering", remedy=remedy)
