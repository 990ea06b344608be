"""Runs Blockfall's command line on a clock that is DAYS_AHEAD days ahead.

It imports nothing of the tests, so that an installed wheel's Python can run it too.
"""

import os
import time
from datetime import datetime

from django.utils import timezone

from blockfall_site.cli import main

_real_time = time.time


def wrong_time():
    return _real_time() + float(os.environ["DAYS_AHEAD"]) * 24 * 60 * 60


class WrongDatetime(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(wrong_time(), tz)


if __name__ == "__main__":
    time.time, timezone.datetime = wrong_time, WrongDatetime
    main()
