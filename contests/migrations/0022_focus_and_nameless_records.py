"""Apart from its neighbours, since PostgreSQL cannot alter a table whose rows have just changed."""

import re
from typing import Any

from django.db import migrations
from django.db.models import F, Max, Q


def convert(apps: Any, schema_editor: Any) -> None:
    nights, contests, turns, actions = (
        apps.get_model("contests", name).objects
        for name in ["Night", "Contest", "Turn", "HostAction"]
    )
    contests.exclude(play_off_round=None).update(reopened=True)
    for night in list(nights.all()):
        unended = turns.filter(contest__night=night, session__ended_at=None)
        # A turn that was being saved used to keep its night open without touching it.
        saved_at = unended.aggregate(at=Max("session__saved_at"))["at"]
        if saved_at and not night.ended_at:
            night.touched_at = max(night.touched_at, saved_at)
        night.focus = _focus_of(night, unended)
        night.unsettled = unended.filter(session__isnull=False).exists()
        night.save()
    # A club's copy may be behind, or may lack a contest whose play-off or retake was left.
    behind = Q(kept__filed_at=None) | Q(kept__filed_at__lt=F("touched_at"))
    left = Q(contests__reopened=True) | Q(contests__turns__replaced=True)
    stale = nights.filter(Q(behind | left, kept__isnull=False) | Q(contests__awaits_heats=True))
    nights.filter(pk__in=list(stale.values_list("pk", flat=True))).update(unsettled=True)

    for action in actions.iterator():
        actions.filter(pk=action.pk).update(sentence="%(text)s", details={"text": action.sentence})
    _take_names_out_of(apps.get_model("games", "Flag").objects.filter(concern="host"))


def _focus_of(night: Any, unended: Any) -> Any:
    """The newest contest, unless the host had gone back to play on in an older one."""
    showable = night.contests.filter(discarded_at=None, awaits_heats=False)
    if not (newest := showable.order_by("created_at").last()):
        return None
    playable = Q(contest__sealed_at=None) | Q(round=F("contest__play_off_round"))
    waiting = unended.filter(playable, replaced=False, entrant__withdrawn=False)
    gone_back_to = showable.filter(
        Q(pk__in=waiting.values("contest")) | Q(turns__session__ended_at__gt=newest.touched_at),
        touched_at__gt=newest.touched_at,
    )
    return gone_back_to.order_by("touched_at").last() or newest


def _take_names_out_of(flags: Any) -> None:
    for flag in flags.all():
        reason = re.sub(r"^.*?'s score of (?=\d)", "The score of ", flag.reason)
        reason = re.sub(r"under the name .*", "under another name.", reason)
        # The same finding under two spellings.
        if flags.filter(session=flag.session_id, reason=reason).exclude(pk=flag.pk).exists():
            reason += f" ({flag.pk})"
        flags.filter(pk=flag.pk).update(reason=reason)


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0021_one_version"),
        ("games", "0010_drop_sent_forms_and_name_race_best"),
    ]

    operations = [migrations.RunPython(convert)]
