import argparse
import importlib
import sys

PARTS = [
    "engine_speed",
    "long_sessions",
    "load",
    "rush",
    "neighbours",
    "night",
    "phones",
    "archive",
    "club",
    "feel",
    "screen",
    "room",
    "fairness",
    "party",
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Exits 1 on a miss.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    met = []
    for part in parts:
        print(f"\n== {part}", flush=True)
        met.append(importlib.import_module(f"benchmarks.{part}").run())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
