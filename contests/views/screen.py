from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from contests import codes
from contests.models import Night
from games.catalog import CATALOG
from games.views.boards import geometry
from games.web import limits
from games.web.links import shareable_url


def _code_form(request: HttpRequest, typed: str, cause: str, status: int) -> HttpResponse:
    return render(request, "tv/enter_code.html", {"typed": typed, "cause": cause}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code") or request.GET.get("code", "")
    code = codes.normalise(typed)
    if len(code) == codes.LENGTH:
        return redirect("screen", code)
    return _code_form(request, typed, typed and _("A code has six letters and digits."), 200)


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    address = limits.address_of(request)
    # A right guess is refused too: otherwise the refusal itself would tell wrong from right.
    if limits.WRONG_CODES.is_spent(address):
        return _code_form(request, code, limits.WRONG_CODES.refusal, 429)
    night = Night.objects.open().filter(code=codes.normalise(code)).first()
    if night is None:
        limits.WRONG_CODES.spend(address)
        return _code_form(request, code, _("No open contest has that code."), 404)
    context = {
        "code": night.code,
        "screen_url": shareable_url(request, reverse("screen", args=[night.code])),
        "page": {
            "socket": f"/ws/tv/{night.code}/",
            "games": {
                key: {
                    "geometry": geometry(entry),
                    "look": entry.look,
                    "holdIsOptional": "hold" in entry.settings,
                }
                for key, entry in CATALOG.items()
            },
        },
    }
    return render(request, "tv/screen.html", context)
