from django.urls import URLPattern, URLResolver, include, path

from contests.views.clubs import account_links, exports, founding, pages, tools
from contests.views.replays import club_session, clubmates_try
from games.urls import rival_urls

_to_read: list[URLPattern | URLResolver] = [
    path("", pages.season, name="page"),
    path("seasons/<int:season_id>/", pages.season, name="season"),
    path("nights/<int:night_id>/", pages.night, name="night"),
    path("members/<int:member_id>/", pages.member, name="member"),
    path("members/<int:member_id>/me/", account_links.ask, name="ask-for-link"),
    path("sessions/<uuid:session_id>/", include(rival_urls), {"find": club_session}),
]

_for_the_owner = [
    path("season.json", exports.season_json, name="club-season-json"),
    path("seasons.csv", exports.seasons_csv, name="club-seasons-csv"),
    path("results.csv", exports.results_csv, name="club-results-csv"),
    path("everything.json", exports.everything_json, name="club-everything"),
    path("tools/", tools.page, name="club-tools"),
    path("tools/<slug:kind>/", tools.on_club, name="club-tool"),
    path("members/<int:member_id>/tools/<slug:kind>/", tools.on_member, name="club-member-tool"),
    path("nights/<int:night_id>/tools/<slug:kind>/", tools.on_night, name="club-night-tool"),
    path("nights/<int:night_id>/host/", tools.host_here, name="club-host-here"),
    path(
        "account-links/<int:account_link_id>/<slug:kind>/",
        tools.on_account_link,
        name="club-link-tool",
    ),
]

urlpatterns = [
    path("clubs/new/", founding.new, name="new-club"),
    path("clubs/<uuid:club_id>/", include((_to_read, "club"))),
    path("clubs/<uuid:club_id>/", include(_for_the_owner)),
    path(
        "clubs/<uuid:club_id>/tries/<uuid:session_id>/",
        include((rival_urls, "try")),
        {"find": clubmates_try},
    ),
    path(
        "club/<slug:link>/",
        include(([*_to_read, path("tv/", pages.screen, name="screen")], "shared")),
    ),
    path("contests/<uuid:contest_id>/keep/", founding.keep, name="keep"),
    path("me/account-links/<int:account_link_id>/", account_links.change, name="own-link"),
]
