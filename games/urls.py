from django.urls import include, path, register_converter

from games.catalog import CATALOG, Entry
from games.views import history, language, play, replays, shares, today
from games.web.robots import unlisted


class GameConverter:
    """A game's part of an address, which for the first game is empty."""

    regex = "(?:[a-z0-9]+/)?"

    def to_python(self, value: str) -> Entry:
        for entry in CATALOG.values():
            if entry.path == value:
                return entry
        raise ValueError(value)

    def to_url(self, value: Entry) -> str:
        return value.path


register_converter(GameConverter, "game")

# Whoever includes one of these two passes `find`, which says who may see which session.
replay_urls = [
    path("", replays.page, name="replay"),
    path("frames.json", replays.frames, name="replay-frames"),
    path("replay.json", replays.download, name="replay-file"),
]
rival_urls = [
    path("", unlisted(replays.page), name="replay"),
    path("frames.json", unlisted(replays.frames), name="replay-frames"),
    path("beat/", unlisted(shares.beat), name="beat"),
]

urlpatterns = [
    path("<game:entry>", play.play, name="play"),
    path("<game:entry>how-to-play/", play.how_to_play, name="how-to-play"),
    path("<game:entry>demos/<slug:challenge>.json", replays.demo, name="demo"),
    path("<game:entry>practice/<slug:challenge>/", today.practice, name="practice"),
    path("today/", today.today, name="today"),
    path("today/<slug:day>/", today.play_today, name="play-today"),
    path(
        "shared/<slug:link>/",
        include((rival_urls, "shared-round")),
        {"find": shares.shared_recording},
    ),
    path("me/", history.me, name="me"),
    path("me/export.json", history.export, name="export"),
    path("me/preferences/", play.save_preferences, name="preferences"),
    path("me/language/", language.choose, name="language"),
    path("me/whose.json", play.whose, name="whose"),
    path("me/<uuid:session_id>/summary/", replays.summary, name="summary"),
    path("me/<uuid:session_id>/best-scores.json", replays.best_scores, name="best-scores"),
    path("me/<uuid:session_id>/exclude/", history.exclude, {"excluded": True}, "exclude"),
    path("me/<uuid:session_id>/include/", history.exclude, {"excluded": False}, "include"),
    path("me/<uuid:session_id>/share/", shares.share, name="share"),
    path("me/<uuid:session_id>/unshare/", shares.unshare, name="unshare"),
]
