"""The host's say in the finale that the screens are showing."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from contests.access import Role, contest_for
from contests.topics import skip_topic
from games.live.hub import Hub


@require_POST
def skip(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    """Nothing is stored: a screen that misses it only plays the finale to its end."""
    Hub.announce(skip_topic(contest_for(request, contest_id, Role.HOST).code))
    return HttpResponse(status=204)
