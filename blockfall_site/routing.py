"""The WebSocket routes."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from blockfall_site.web.gateway import own_origin_only
from contests.sockets.pages import ClubConsumer, NightConsumer
from contests.sockets.screen import ScreenConsumer
from contests.sockets.turn import SeatTurnConsumer, TurnConsumer
from games.sockets.guarded import NowhereConsumer
from games.sockets.solo import DuelConsumer, PlainConsumer, PracticeConsumer, TodayConsumer

# django-stubs knows these only as routes to views, but Channels uses them for consumers too.
_path: Any = path
_re_path: Any = re_path

_routes = [
    _path("ws/play/<str:game>/", PlainConsumer.as_asgi()),
    _path("ws/today/", TodayConsumer.as_asgi()),
    _path("ws/practice/<str:game>/<str:challenge>/", PracticeConsumer.as_asgi()),
    _path("ws/duels/<str:ticket>/", DuelConsumer.as_asgi()),
    _path("ws/contests/<uuid:contest_id>/play/", TurnConsumer.as_asgi()),
    _path("ws/seats/<str:code>/play/", SeatTurnConsumer.as_asgi()),
    _path("ws/nights/<str:code>/", NightConsumer.as_asgi()),
    _path("ws/clubs/<slug:link>/", ClubConsumer.as_asgi()),
    _path("ws/tv/<str:code>/", ScreenConsumer.as_asgi()),
    _re_path("", NowhereConsumer.as_asgi()),
]

sockets = own_origin_only(CookieMiddleware(URLRouter(_routes)))
