import gc
import os
from pathlib import Path
from unittest import mock

import hypothesis
import pytest
from django.conf import settings as django_settings
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.management import create_contenttypes
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.management.commands import flush
from django.db import connections
from django.db.models.signals import post_migrate
from django.utils import translation

from games.accounts import groups
from games.live.hub import Hub
from tests.support import records, services
from tests.support.local import Clock, Visitor, sync

pytest_plugins = ["tests.runs"]

# Imports, migrations and queries make many objects, and each 700 would start a collection.
gc.set_threshold(50_000)

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


def pytest_terminal_summary(terminalreporter):
    """Adds to a file, because `make test` runs pytest several times and reports at its end."""
    reasons = [report.longrepr[-1] for report in terminalreporter.stats.get("skipped", [])]
    if path := os.environ.get("SKIPPED_TESTS_FILE"):
        with Path(path).open("a") as file:
            file.writelines(f"{reason.removeprefix('Skipped: ')}\n" for reason in reasons)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    database = django_settings.DATABASES["default"]
    if "postgresql" not in database["ENGINE"]:
        yield
        return
    with services.PostgreSQL() as postgresql:
        database["PORT"] = postgresql.port
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Leaves the permissions in place between tests, since making them anew is slow."""
    lasting = {Permission._meta.db_table, ContentType._meta.db_table}

    def empty_the_rest(style, connection, **options):
        tables = set(connection.introspection.django_table_names()) - lasting
        return [f"DELETE FROM {connection.ops.quote_name(table)}" for table in sorted(tables)]

    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    # Or each full collection would walk all of Django.
    gc.freeze()
    with mock.patch.object(flush, "sql_flush", empty_the_rest):
        yield


@pytest.fixture(autouse=True)
def _fresh_allowances():
    cache.clear()


@pytest.fixture(autouse=True)
def _back_to_english():
    """A request leaves its language active in the test's own thread."""
    translation.deactivate()


@pytest.fixture(scope="session")
def shared_redis():
    with services.Redis() as redis:
        yield redis


@pytest.fixture
def redis(shared_redis, settings):
    """Turns Redis on, as REDIS_URL does."""
    shared_redis.client.flushall()
    settings.REDIS_URL = shared_redis.url
    settings.CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [shared_redis.url], "prefix": settings.REDIS_PREFIX},
        }
    }
    return shared_redis


@pytest.fixture(params=["database", "redis"])
def live_state(request):
    """Runs a test once with each place that live state can be kept."""
    return request.getfixturevalue("redis") if request.param == "redis" else None


@pytest.fixture
async def hub(transactional_db, live_state):
    """This test's server. Its clock moves only when the test moves it."""
    hub = Hub.current()
    hub.clock = Clock()
    yield hub
    await hub.close()
    await Visitor.close_all_sockets()
    # Channels' test communicator keeps the shared thread from closing its connection.
    await sync(connections.close_all)
    hub.forget()


@pytest.fixture
def guest():
    return Visitor()


@pytest.fixture
def outsider():
    return Visitor()


@pytest.fixture
def owner(transactional_db):
    return Visitor(records.account("owner"))


@pytest.fixture
def other_user(transactional_db):
    return Visitor(records.account("other"))


@pytest.fixture
def staff(transactional_db):
    return Visitor(records.account("staff", is_staff=True, is_superuser=True))


@pytest.fixture
def viewer(transactional_db):
    return Visitor(records.member_of(groups.VIEWERS, "viewer"))


@pytest.fixture
def reviewer(transactional_db):
    return Visitor(records.member_of(groups.REVIEWERS, "reviewer"))


@pytest.fixture
def server(tmp_path):
    with services.Blockfall(services.migrated(tmp_path)) as server:
        yield server
