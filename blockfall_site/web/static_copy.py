"""Keeps a copy of the static files in the data folder, each with its compressed form.

ServeStatic sends a compressed form only if it lies beside the file, and the installed package may
be read-only.
"""

import os
import shutil
from pathlib import Path

from django.conf import settings
from servestatic.compress import Compressor

from blockfall_site import data_folder
from blockfall_site.web import static_urls


def compressed_copy() -> Path | None:
    """The folder of this release's copy, made if need be. None if it cannot be written."""
    cache: Path = settings.DATA_DIR / "static-cache"
    copy, checksum = cache / static_urls.fingerprint(), cache / "checksum"
    try:
        with data_folder.in_turn(cache.with_suffix(".lock")):
            # A power cut can leave files empty, and browsers would keep them like that for good.
            if not (checksum.exists() and checksum.read_bytes() == _checksum(copy)):
                shutil.rmtree(cache, ignore_errors=True)
                _fill(copy)
                checksum.write_bytes(_checksum(copy))
    except OSError:
        shutil.rmtree(cache, ignore_errors=True)
        return None
    return copy


def _checksum(copy: Path) -> bytes:
    return static_urls.digest([copy]).encode()


def _fill(copy: Path) -> None:
    # Browsers accept the other two only over HTTPS, and they take longer to make.
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    typeface = static_urls.typeface()
    # Django's admin is left out: its files would double the time, and few people load them.
    originals = [*static_urls.files_in(settings.STATICFILES_DIRS), (typeface.name, typeface)]
    for name, original in originals:
        file = copy / name
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, file)
        # With the original's time, servers behind one address agree on the ETag.
        facts = original.stat()
        os.utime(file, ns=(facts.st_atime_ns, facts.st_mtime_ns))
        if compressor.should_compress(name):
            compressor.compress(file)
