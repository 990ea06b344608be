"""The real settings, cut off from the developer's own data and environment."""

import atexit
import os
import shutil
import tempfile

ON_POSTGRESQL = os.environ.get("BLOCKFALL_TEST_DATABASE") == "postgresql"

for _name in list(os.environ):
    if _name.startswith("BLOCKFALL_") or _name in {"DATABASE_URL", "REDIS_URL"}:
        del os.environ[_name]
if ON_POSTGRESQL:
    os.environ["BLOCKFALL_TEST_DATABASE"] = "postgresql"  # For pytest-xdist's workers.
_scratch = os.environ["BLOCKFALL_DATA_DIR"] = tempfile.mkdtemp(prefix="blockfall-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

from blockfall_site import environment  # noqa: E402
from blockfall_site.settings import *  # noqa: E402, F403
from blockfall_site.settings import DATA_DIR, DATABASES  # noqa: E402

if ON_POSTGRESQL:
    # conftest.py starts the server and fills in its port.
    os.environ["DATABASE_URL"] = "postgres://blockfall@127.0.0.1/postgres"
    DATABASES["default"] = environment.database(DATA_DIR)
    del os.environ["DATABASE_URL"]
else:
    # A file, as in production: sockets reach it from another thread.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    # As with PostgreSQL here, no test cuts the power.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
