import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blockfall_site.settings")
# This sets Django up, which has to happen before any consumer imports a model.
_pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from blockfall_site.routing import sockets  # noqa: E402
from blockfall_site.web.gateway import answering_knocks, behind_proxies  # noqa: E402
from blockfall_site.web.static_files import with_static_files  # noqa: E402

application = behind_proxies(
    ProtocolTypeRouter({"http": answering_knocks(with_static_files(_pages)), "websocket": sockets})
)
