"""Starts a server by the command in the arguments, and plays a round on it. For .ci/wheels."""

import sys
import tempfile
from contextlib import closing

from tests.processes.stores import all_verify
from tests.support.remote import Visitor
from tests.support.services import Blockfall

with tempfile.TemporaryDirectory() as folder:
    server = Blockfall(folder, command=sys.argv[1:])
    # The first command installs everything, which may take longer than a server is given to start.
    print("Python", server.python("import platform; print(platform.python_version())"), end=": ")
    server.start()
    try:
        with closing(Visitor(server)) as visitor:
            socket = visitor.play()
            socket.place(3)
            socket.command("end", "over")
            for path in ["/", "/me/", "/admin/login/", visitor.start_contest()]:
                assert visitor.get(path).status == 200, path
        assert all_verify(server)
    finally:
        assert server.terminate() == 0
    assert "Traceback" not in server.output, server.output
    print("a round was played and verified.")
