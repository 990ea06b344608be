"""Whether the server is healthy, and what its owner should do if it is not."""

import shutil
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.timezone import localtime

from blockfall_site import __version__
from blockfall_site.backups import automatic, folders, postgresql, retention
from blockfall_site.backups.retention import Backup
from blockfall_site.database import problems, sqlite
from games.live.hub import Hub

_LATE_AFTER = automatic.EVERY + timedelta(hours=1)
_LEAST_FREE_BYTES = 500 * 1024**2


class Finding(NamedTuple):
    subject: str
    state: str
    detail: str = ""
    remedy: str = ""
    """What the owner should do. Empty if all is well."""


def findings(now: datetime) -> list[Finding]:
    version = Finding("Version", f"Blockfall {__version__}", problems.database_name())
    if database := sqlite.database_file():
        return [version, _backups(now), _disk(database), _redis()]
    backups = Finding("Backups", "Yours to make, on PostgreSQL", postgresql.how_to_back_up())
    return [version, backups, _disk(None), _redis()]


def _backups(now: datetime) -> Finding:
    backups = retention.current()
    latest = retention.first_good(backups)
    remedies = [_trouble_with_making(), _trouble_with_latest(backups, latest, now)]
    remedy = " ".join(filter(None, remedies))
    if not latest:
        detail = f"The first is made within ten minutes, in {folders.usual()}"
        return Finding("Last good backup", "None yet", "" if remedy else detail, remedy)
    when = date_format(localtime(latest.made_at), "l j F Y, H:i")
    counts = Counter(backup.file.parent for backup in backups if backup.version)
    detail = ", and ".join(f"{count} kept in {folder}" for folder, count in counts.items())
    return Finding("Last good backup", when, detail, remedy)


def _trouble_with_making() -> str:
    problem, failure = folders.problem(folders.usual()), automatic.last_failure()
    sentences = [f"{capfirst(problem)}."] if problem else []
    if failure:
        sentences.append(f"The last try failed: {failure}.")
    elif problem and folders.problem(folders.spare()):
        sentences.append("Until then, no backup can be made.")
    elif problem:
        sentences.append(f"Until then, backups go into {folders.spare()}, on the data's own disk.")
    return " ".join(sentences)


def _trouble_with_latest(backups: list[Backup], good: Backup | None, now: datetime) -> str:
    if backups and backups[0] != good:
        return (
            f"The latest, {backups[0].file.name}, is damaged or cannot be read. Check its disk, "
            "and press Back up now."
        )
    if good and now - good.made_at > _LATE_AFTER:
        return "It is over a day old. Press Back up now, which says what is in the way."
    if good and good.made_at - now > _LATE_AFTER:
        return "It is dated in the future. Check this computer's clock, and press Back up now."
    return ""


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
