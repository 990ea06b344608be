import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blockfall_site.settings")
# This has to happen before any consumer imports a model.
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402

from blockfall_site.routing import sockets  # noqa: E402
from blockfall_site.web.gateway import answering_socket_probes, behind_proxies  # noqa: E402
from blockfall_site.web.handler import PageHandler  # noqa: E402
from blockfall_site.web.static_files import with_static_files  # noqa: E402

_pages = answering_socket_probes(with_static_files(PageHandler()))
application = behind_proxies(ProtocolTypeRouter({"http": _pages, "websocket": sockets}))
