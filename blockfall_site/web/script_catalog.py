import re
from typing import Any

from django.http import HttpResponse
from django.views.i18n import JavaScriptCatalog


class ScriptCatalog(JavaScriptCatalog):
    """Less its indentation, and Django's formats of dates and numbers, which no script uses."""

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        response = super().render_to_response(context | {"formats": {}}, **options)
        response.content = re.sub(rb"\n\s+", b"\n", response.content)
        return response
