"""Puts static files under a fingerprint of them all, so that browsers may keep them for good.

It is one folder for all, and not a hash in each name: the scripts import each other by relative
paths, and there is no build step to rewrite those.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib import admin
from django.contrib.staticfiles.storage import StaticFilesStorage

_FINGERPRINT = re.compile(r"[0-9a-f]{10}(?=/)")


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEVELOPMENT else f"{fingerprint()}/{name}")


def folders() -> list[Path]:
    return [Path(admin.__file__).with_name("static"), *settings.STATICFILES_DIRS]


@cache
def fingerprint() -> str:
    """Of names and contents alone, so that servers behind one address agree on it."""
    digest = hashlib.sha256()
    for folder in folders():
        for file in sorted(each for each in folder.rglob("*") if each.is_file()):
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def split_fingerprint(path: str) -> tuple[str, str | None]:
    """The plain path of a static file, and the fingerprint under which it was asked for."""
    found = _FINGERPRINT.match(path, len(settings.STATIC_URL))
    return (settings.STATIC_URL + path[found.end() + 1 :], found[0]) if found else (path, None)
