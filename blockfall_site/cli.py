"""The entry point behind both `manage.py` and the installed `blockfall` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blockfall_site.settings")
    try:
        # Django would swallow a bad setting here and fail later with a less helpful message.
        _ = settings.INSTALLED_APPS
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Blockfall cannot start: {error}")
    except DatabaseError as error:
        sys.exit(f"Blockfall cannot use its database (see DATABASE_URL): {error}")
