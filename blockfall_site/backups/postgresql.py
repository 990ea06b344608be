"""Instructions for backing up and restoring PostgreSQL, which has its own tools for that."""

from django.conf import settings

from blockfall_site import environment
from blockfall_site.data_folder import KEY_FILE


def how_to_back_up() -> str:
    return (
        'Run `pg_dump --format=custom --file=blockfall.dump "$DATABASE_URL"` daily and before '
        f"an upgrade, and keep {_key()} with it."
    )


def how_to_restore() -> str:
    return (
        'Run `pg_restore --no-owner --dbname="$DATABASE_URL" blockfall.dump` on an empty '
        f"database, and put back {_key()}."
    )


def _key() -> str:
    if environment.given_secret_key():
        return "the value of BLOCKFALL_SECRET_KEY"
    return f"the file {settings.DATA_DIR / KEY_FILE}"
