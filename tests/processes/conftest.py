from contextlib import ExitStack, closing

import pytest

from tests.support.remote import Visitor
from tests.support.services import Blockfall, Redis, migrated


@pytest.fixture
def running():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def own_redis(running):
    """Not shared, because these tests do it harm."""
    return running(Redis())


@pytest.fixture
def serve(running, tmp_path):
    servers = []

    def serve(**environment):
        servers.append(running(Blockfall(migrated(tmp_path), **environment)))
        return servers[-1]

    yield serve
    for server in servers:
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def visit(running):
    return lambda server: running(closing(Visitor(server)))
