from django.urls import include, path

from contests.views import contest, host_tools, screen, setup

_one_contest = [
    path("", contest.page, name="contest"),
    path("revision/", contest.revision, name="contest-revision"),
    path("standings.json", contest.standings_json, name="standings-json"),
    path("standings.csv", contest.standings_csv, name="standings-csv"),
    path("rematch/", setup.rematch, name="rematch"),
    path("tools/", host_tools.page, name="host-tools"),
    path("tools/<slug:kind>/", host_tools.act, name="host-action"),
]

urlpatterns = [
    path("contests/new/", setup.new, name="new-contest"),
    path("contests/new/names/", setup.split_names, name="split-names"),
    path("contests/host/<token>/", host_tools.take_hosting, name="take-hosting"),
    path("contests/<uuid:contest_id>/", include(_one_contest)),
    path("tv/", screen.enter_code, name="tv"),
    path("tv/<code>/", screen.page, name="screen"),
]
