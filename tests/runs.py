"""Sorts the tests into `make quick`, `make test` and `make test-all`.

It goes by a test's folder, fixtures and parameters, so that a new test needs no marker.
"""

from collections import Counter

import pytest

from tests.settings import ON_POSTGRESQL

# Parts of paths. These tests are about rules, words and pages, and not about locks or saves, so
# only `make test-all` repeats them on PostgreSQL.
SAME_ON_EITHER_DATABASE = (
    "/views/",
    "/contests/results/",
    "/contests/setup/",
    "/contests/sockets/test_screen.py",
    "/test_a_third_game.py",
    "/test_access.py",
    "/test_colours.py",
    "/test_phone_view.py",
    "/test_pages.py",
    "/test_pasting.py",
    "/test_seasons.py",
)
# A test there plays whole nights before it can begin.
FOLDERS_OF_WHOLE_NIGHTS = {f"tests/contests{each}" for each in ["", "/clubs", "/seats", "/setup"]}


class Case:
    """One collected test. `number` counts its function's earlier cases with the same store."""

    def __init__(self, item, cases_so_far):
        self.path = item.nodeid.partition("::")[0]
        self.folder = self.path.rpartition("/")[0]
        self.fixtures = set(item.fixturenames)
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        self.seed = seed if isinstance(seed := parameters.get("seed"), int) else None
        self.with_redis = parameters.get("live_state") == "redis"
        kind = item.nodeid.partition("[")[0], self.with_redis
        self.number = cases_so_far[kind]
        cases_so_far[kind] += 1
        self.is_generated = getattr(item.obj, "is_hypothesis_test", False)
        self.uses_database = bool(
            self.fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
        )

    @property
    def runs_on_postgresql(self):
        # Without Redis the database has more to do. tests/processes has the two together.
        return self.uses_database and not self.with_redis

    @property
    def is_exhaustive(self):
        """Whether it only repeats what `make test` runs already."""
        if not self.uses_database:
            return False
        if self.seed:
            return True
        if self.with_redis and self.path.startswith("tests/contests/"):
            # Redis carries every case's messages alike, and has no part in who may do what.
            return self.number > 0 or self.folder != "tests/contests/sockets"
        if ON_POSTGRESQL:
            # The cases of a contest's test send much the same queries.
            is_further_case = self.path.startswith("tests/contests/") and self.number > 0
            return is_further_case or any(part in self.path for part in SAME_ON_EITHER_DATABASE)
        return False

    @property
    def is_slow(self):
        """Whether it takes too long for `make quick`."""
        if self.path.startswith(("tests/browser/", "tests/processes/")):
            return True
        if self.is_generated or self.with_redis or self.fixtures & {"server", "shared_redis"}:
            return True
        if not self.uses_database:
            return bool(self.seed)
        if self.folder in FOLDERS_OF_WHOLE_NIGHTS:
            return True
        return self.number > 0 or self.seed is not None or "hub" in self.fixtures


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Sets the markers by which the Makefile picks tests."""
    cases_so_far = Counter()
    for item in items:
        case = Case(item, cases_so_far)
        if case.runs_on_postgresql:
            item.add_marker("postgresql")
        if case.is_exhaustive:
            item.add_marker("exhaustive")
        if case.is_slow or item.get_closest_marker("exhaustive"):
            item.add_marker("slow")
