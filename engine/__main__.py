"""`python -m engine FILE...`: replay each file and print its result."""

import argparse
import json
import signal
import sys
from pathlib import Path

from engine.replay import MAX_BYTES, Replay, ReplayError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m engine", description="Replay recorded games; print one JSON result a line."
    )
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    status = 0
    for path in parser.parse_args().files:
        try:
            with path.open("rb") as file:
                replay = Replay.from_json(file.read(MAX_BYTES + 1))
        except (OSError, ReplayError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            print(f"{path}: {cause}", file=sys.stderr)
            status = 2
        else:
            print(json.dumps(replay.run().result()))
    return status


if __name__ == "__main__":
    if hasattr(signal, "SIGPIPE"):
        # End quietly when piped into something like `head`.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
