from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from games.web import languages


def no_such_language() -> HttpResponse:
    cause = f"{languages.FIELD} must be one of {', '.join(dict(settings.LANGUAGES))}."
    return HttpResponse(cause, "text/plain", status=400)


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if not (language := languages.named_in(request.POST)):
        return no_such_language()
    languages.choose(request, language)
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_ours else "/")
