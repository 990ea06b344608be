"""The entry point behind both `manage.py` and the installed `blockfall` command."""

import gc
import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

from blockfall_site import __version__, data_folder, environment
from blockfall_site.backups import restoring
from blockfall_site.database import problems, releases

_INTERRUPTED = 130
# `serve`, `migrate` and `restore` look at the database's release themselves.
_WRITING_COMMANDS = {"changepassword", "createsuperuser", "verify"}


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        print(f"Blockfall {__version__}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blockfall_site.settings")
    # Imports and migrations make objects by the million, and each 700 would start a collection.
    gc.set_threshold(50_000)
    try:
        _finish_any_restore()
        # Django would swallow a bad setting here and fail later with a less helpful message.
        _ = settings.INSTALLED_APPS
        django.setup()
        # Or each full collection, and the last ones on the way out, would walk all of Django.
        gc.freeze()
        if _WRITING_COMMANDS.intersection(sys.argv[1:2]):
            releases.check_not_newer()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Blockfall cannot start: {error}")
    except CommandError as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(problems.explain(error))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _finish_any_restore() -> None:
    """Finishes an interrupted restore. Call before settings load: it may change the secret key."""
    folder = environment.data_dir()
    config = environment.database(folder)
    if config["ENGINE"] != environment.SQLITE:
        return
    database = Path(config["NAME"])
    try:
        if not restoring.is_unfinished(database):
            return
    except OSError as error:
        raise ImproperlyConfigured(
            f"{database.parent} cannot be entered ({error.strerror}), so run this as its owner"
        ) from None
    try:
        with data_folder.in_use(folder, database, alone=True):
            restoring.finish(database, folder / data_folder.KEY_FILE)
    except data_folder.InUseError:
        sys.exit(f"A backup is being restored in {folder}. Try again when that has finished.")
    except OSError as error:
        sys.exit(f"A restore was cut short, and cannot be finished: {error}.")
