"""Apart from its neighbours, since PostgreSQL cannot alter a table whose rows have just changed."""

from datetime import timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations
from django.utils import timezone

OPEN_WHILE_UNTOUCHED = timedelta(hours=24)


def group_by_code(apps: Any, schema_editor: Any) -> None:
    contests = apps.get_model("contests", "Contest").objects.order_by("code", "created_at")
    for code, group in groupby(list(contests), attrgetter("code")):
        together = list(group)
        unclosed = [contest for contest in together if not contest.closed_at]
        # Hosting moved only for contests that were open, so the latest of those knows the host.
        latest = max(unclosed or together, key=attrgetter("touched_at"))
        night = apps.get_model("contests", "Night").objects.create(
            code=code,
            host=latest.host,
            # The highest, so that no hosting link that has been used works again.
            host_changes=max(contest.host_changes for contest in together),
            created_at=together[0].created_at,
            touched_at=latest.touched_at,
            closed_at=None if unclosed else max(contest.closed_at for contest in together),
        )
        _link_rematches(together)
        for contest in together:
            lapsed_at = contest.touched_at + OPEN_WHILE_UNTOUCHED
            # One that lapsed by itself must not come back with its night.
            if contest in unclosed and contest != latest and lapsed_at <= timezone.now():
                contest.closed_at = lapsed_at
            # A token was unique only together with its host.
            contest.night, contest.form_token = night, ""
            contest.save()


def _link_rematches(contests: list[Any]) -> None:
    """A rematch was recorded on the earlier contest, just after the later one was made."""
    for earlier in contests:
        if record := earlier.host_actions.filter(kind="rematch").first():
            since = [c for c in contests if earlier.created_at < c.created_at <= record.at]
            if since:
                since[-1].follows = earlier


class Migration(migrations.Migration):
    dependencies = [("contests", "0003_night")]

    operations = [migrations.RunPython(group_by_code)]
