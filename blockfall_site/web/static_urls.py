"""Puts static files under a fingerprint of them all, so that browsers may keep them for good.

It is one folder for all, and not a hash in each name: the scripts import each other by relative
paths, and there is no build step to rewrite those.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import fontpkg
from django.conf import settings
from django.contrib import admin
from django.contrib.staticfiles.storage import StaticFilesStorage

_FINGERPRINT = re.compile(r"[0-9a-f]{10}(?=/)")


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEVELOPMENT else f"{fingerprint()}/{name}")


def typeface() -> Path:
    return Path(fontpkg.path("Nunito"))


def folders() -> list[Path]:
    return [Path(admin.__file__).with_name("static"), *settings.STATICFILES_DIRS, typeface().parent]


def files_in(roots: list[Path]) -> Iterator[tuple[str, Path]]:
    """Each file under the folders, with its name there, in a fixed order."""
    for root in roots:
        for file in sorted(each for each in root.rglob("*") if each.is_file()):
            yield file.relative_to(root).as_posix(), file


def digest(roots: list[Path]) -> str:
    """A hash of the files' names and contents alone, so that servers agree on it."""
    hashed = hashlib.sha256()
    for name, file in files_in(roots):
        hashed.update(name.encode() + file.read_bytes())
    return hashed.hexdigest()[:10]


@cache
def fingerprint() -> str:
    return digest(folders())


def without_fingerprint(path: str) -> str:
    """The plain path of a static file, whichever release's fingerprint it was asked under."""
    found = _FINGERPRINT.match(path, len(settings.STATIC_URL))
    return settings.STATIC_URL + path[found.end() + 1 :] if found else path
