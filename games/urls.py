from django.urls import path

from games.views import history, play, replays

urlpatterns = [
    path("", play.play, {"game": "fall"}, name="play-fall"),
    path("drop/", play.play, {"game": "drop"}, name="play-drop"),
    path("how-to-play/", play.how_to_play, {"game": "fall"}, name="how-to-fall"),
    path("drop/how-to-play/", play.how_to_play, {"game": "drop"}, name="how-to-drop"),
    path("me/", history.me, name="me"),
    path("me/export.json", history.export, name="export"),
    path("me/preferences/", play.save_preferences, name="preferences"),
]

# Whoever includes these passes `session_id`, and `find` to say who may see which session.
replay_urls = [
    path("", replays.page, name="replay"),
    path("frames.json", replays.frames, name="replay-frames"),
    path("replay.json", replays.download, name="replay-file"),
]
