from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found

from contests.models import Club


class DeletedClubMiddleware(MiddlewareMixin):
    """Answers 404 for a club that was deleted between two of its page's queries."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        route = request.resolver_match.kwargs if request.resolver_match else {}
        which = {
            field: route[key]
            for key, field in [("club_id", "pk"), ("link", "link")]
            if key in route
        }
        is_gone = which and not Club.objects.filter(**which).exists()
        return page_not_found(request, Http404()) if is_gone else None
