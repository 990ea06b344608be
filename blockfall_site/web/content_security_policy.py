from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase

from games.web.links import own_origin


class SocketOriginCSPMiddleware(CSPMiddleware):
    """Adds the WebSocket origin to the policy: older televisions and iPads omit it from 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": ["ws" + own_origin(request).removeprefix("http")]}
        return parts
