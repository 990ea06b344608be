import json
from datetime import UTC, datetime

from asgiref.sync import async_to_sync
from django.utils import timezone

from tests.support import records


@async_to_sync
async def text_of(response):
    return b"".join([chunk async for chunk in response.streaming_content]).decode()


def test_the_exports_have_the_date_that_the_pages_show(circle, settings):
    settings.TIME_ZONE = "America/Chicago"
    circle.night(days_later=0, Ana=1, Bo=2)
    records.jump(seconds=(timezone.now() - datetime(2024, 3, 9, 2, tzinfo=UTC)).total_seconds())

    assert "2024-03-08</time></a>" in circle.get().text
    assert ",2024-03-08," in text_of(circle.get("results.csv"))
    everything = json.loads(text_of(circle.get("everything.json")))
    assert everything["seasons"][0]["first_day"] == "2024-03-08"
    assert everything["nights"][0]["began_at"].startswith("2024-03-08T")

    settings.TIME_ZONE = "UTC"
    for zone, day in [("America/Chicago", 8), ("", 9), ("../nowhere", 9)]:
        assert f",2024-03-0{day}," in text_of(circle.get(f"results.csv?zone={zone}"))
        assert f'"2024-03-0{day}T' in text_of(circle.get(f"everything.json?zone={zone}"))
