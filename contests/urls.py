from django.urls import include, path

from contests.access import watchable_session
from contests.views import contest, host_tools, night, screen, setup, taking_over
from games.urls import replay_urls

_one_contest = [
    path("", contest.page, name="contest"),
    path("revision/", contest.revision, name="contest-revision"),
    path("controls/<int:entrant>/", contest.save_controls, name="controls"),
    path("language/<int:entrant>/", contest.choose_language, name="players-language"),
    path("standings.json", contest.standings_json, name="standings-json"),
    path("standings.csv", contest.standings_csv, name="standings-csv"),
    path("night/", night.page, name="night"),
    path("night.json", night.table_json, name="night-json"),
    path("night.csv", night.table_csv, name="night-csv"),
    path("rematch/", setup.rematch, name="rematch"),
    path("next-heat/", setup.next_heat, name="next-heat"),
    path("head-start/", host_tools.act, {"kind": "head-start"}, name="head-start"),
    path("play-off/", host_tools.act, {"kind": "play-off"}, name="play-off"),
    path("tools/", host_tools.page, name="host-tools"),
    path("tools/<slug:kind>/", host_tools.act, name="host-action"),
]

urlpatterns = [
    path("contests/new/", setup.new, name="new-contest"),
    path("contests/new/names/", setup.split_names, name="split-names"),
    path("contests/new/forecast/", setup.forecast, name="forecast"),
    path("contests/regulars/", setup.forget_regulars, name="regulars"),
    path("contests/host/<token>/", taking_over.by_link, name="take-hosting"),
    path("contests/<uuid:contest_id>/", include(_one_contest)),
    path("take-over/", taking_over.by_code, name="take-over"),
    path("tv/", screen.enter_code, name="tv"),
    path("tv/<code>/", screen.page, name="screen"),
    path("tv/<code>/results/", screen.results, name="screen-results"),
    path(
        "tv/<code>/sessions/<uuid:session_id>/",
        include((replay_urls, "screen")),
        {"find": watchable_session},
    ),
]
