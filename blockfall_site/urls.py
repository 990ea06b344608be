from django.contrib import admin
from django.urls import include, path, re_path
from django.views.i18n import JavaScriptCatalog

from blockfall_site.web.proxies import not_a_socket
from contests.views.replays import reviewable_session
from games.urls import replay_urls

# Naming a package keeps the admin's own messages out of it.
script_catalog = JavaScriptCatalog.as_view(packages=["blockfall_site"])

urlpatterns = [
    path("", include("games.urls")),
    path("", include("contests.urls")),
    path("", include("contests.club_urls")),
    path("sessions/<uuid:session_id>/", include(replay_urls), {"find": reviewable_session}),
    path("accounts/", include("games.accounts.urls")),
    path("words.js", script_catalog, name="script-catalog"),
    re_path("^ws/", not_a_socket, name="not-a-socket"),
    path("admin/", admin.site.urls),
]

handler400 = "blockfall_site.web.errors.bad_request"
