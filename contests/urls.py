from django.urls import include, path

from contests.hosting.actions import ACTIONS, At
from contests.views import (
    contest,
    exports,
    join,
    night,
    panel,
    phones,
    screen,
    seat,
    setup,
    taking_over,
    turn,
)
from contests.views.replays import watchable_session
from games.urls import replay_urls

_actions = [
    path(action.at.value.format(slug), panel.act, {"action": action}, name=slug)
    for slug, action in ACTIONS.items()
    if action.at in {At.PUBLIC, At.TOOLS}
]

_one_contest = [
    path("", contest.page, name="contest"),
    path("controls/<int:entrant>/", turn.save_controls, name="controls"),
    path("language/<int:entrant>/", turn.choose_language, name="players-language"),
    path("colour/<int:entrant>/", turn.choose_colour, name="players-colour"),
    path("standings.json", exports.standings_json, name="standings-json"),
    path("standings.csv", exports.standings_csv, name="standings-csv"),
    path("night/", night.page, name="night"),
    path("night.json", exports.night_json, name="night-json"),
    path("night.csv", exports.night_csv, name="night-csv"),
    path("rematch/", setup.rematch, name="rematch"),
    path("skip-finale/", contest.skip_finale, name="skip-finale"),
    path("next-heat/", setup.next_heat, name="next-heat"),
    *_actions,
    path("seats/", phones.act_by_contest, name="contest-seats"),
    path("tools/", panel.page, name="panel"),
]

urlpatterns = [
    path("contests/new/", setup.new, name="new-contest"),
    path("contests/new/names/", setup.split_names, name="split-names"),
    path("contests/new/forecast/", setup.forecast, name="forecast"),
    path("contests/new/phones/", phones.open_lobby, name="open-lobby"),
    path("contests/regulars/", setup.forget_regulars, name="regulars"),
    path("contests/host/<token>/", taking_over.by_link, name="take-hosting"),
    path("contests/<uuid:contest_id>/", include(_one_contest)),
    path("nights/<code>/merge/", phones.ask_to_merge, name="ask-to-merge"),
    path("nights/<code>/seats/", phones.act, name="seats"),
    path("join/", join.enter_code, name="join-by-code"),
    path("join/<code>/", join.page, name="join"),
    path("join/<code>/controls/", turn.save_controls, name="seat-controls"),
    path("join/<code>/language/", turn.choose_language, name="seat-language"),
    path("join/<code>/controls/<int:loan>/", turn.save_controls, name="seat-controls"),
    path("join/<code>/language/<int:loan>/", turn.choose_language, name="seat-language"),
    path("join/<code>/seat/", seat.act, name="seat-action"),
    path("join/<code>/news/", seat.news, name="seat-news"),
    path("join/<code>/colour/", turn.choose_colour, name="seat-colour"),
    path("take-over/", taking_over.by_code, name="take-over"),
    path("tv/", screen.enter_code, name="tv"),
    path("tv/<code>/", screen.page, name="screen"),
    path("tv/<code>/results/", screen.results, name="screen-results"),
    path("tv/<code>/night.json", screen.night_json, name="screen-night-json"),
    path("tv/<code>/highlight.json", screen.highlight, name="screen-highlight"),
    path(
        "tv/<code>/sessions/<uuid:session_id>/",
        include((replay_urls, "screen")),
        {"find": watchable_session},
    ),
]
