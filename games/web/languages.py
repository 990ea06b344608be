"""Which language a request is answered in: its address's, else its cookie's, else its browser's."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from games.models import User
from games.web import regions, sign_ins

FIELD = "lang"
_CHOSE = "BLOCKFALL_CHOSE_LANGUAGE"


def named_in(data: QueryDict) -> str:
    """Ours for a code such as `de` or `DE-at`, or else an empty string."""
    with suppress(LookupError):
        return translation.get_supported_language_variant(data.get(FIELD, "").strip().lower())
    return ""


def if_offered(remembered: str) -> str:
    return remembered if remembered in dict(settings.LANGUAGES) else ""


def if_written(tag: str) -> str:
    """The same for a code that may have a country, such as a page's own."""
    return if_offered(regions.language_in(tag)) and regions.locale_for(tag)


def query_for(language: str) -> str:
    return language and f"?{FIELD}={language}"


def current() -> str:
    """Without its country."""
    return regions.language_in(translation.get_language() or settings.LANGUAGE_CODE)


def own_query(request: HttpRequest) -> str:
    """For the links of a page whose language is not simply its device's, so that it follows."""
    shown = current()
    is_own = named_in(request.GET) or shown != translation.get_language_from_request(request)
    return query_for(shown) if is_own else ""


def own_language(request: HttpRequest) -> dict[str, str]:
    """A context processor."""
    return {"own_language": own_query(request)}


def as_the_reader_writes(request: HttpRequest, language: str) -> str:
    """The code to activate, which has a country if that changes how numbers are written."""
    # A page's scripts name its country, since not every browser tells a socket its languages.
    named = request.GET.get(FIELD, "").strip().lower()
    tags = [named] * ("-" in named) + regions.browsers_tags(request)
    in_that_language = (tag for tag in tags if regions.language_in(tag) == language)
    return regions.locale_for(next(in_that_language, language))


def switch_to(request: HttpRequest, remembered: str) -> None:
    """For the rest of this request, if that person has a language of their own."""
    if if_offered(remembered):
        translation.activate(as_the_reader_writes(request, remembered))


def language_of(request: HttpRequest) -> str:
    language = named_in(request.GET) or translation.get_language_from_request(request)
    return as_the_reader_writes(request, language)


def language_of_socket(scope: dict[str, Any]) -> str:
    request = HttpRequest()
    request.GET, request.COOKIES = QueryDict(scope["query_string"]), scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return language_of(request)


def chosen_on(request: HttpRequest) -> str:
    """What the picker last set on this device, or an empty string."""
    return if_offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def choose(request: HttpRequest, language: str) -> None:
    """For this device, from the next request on. An empty string goes back to the browser's."""
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = language
    request.META[_CHOSE] = True


@receiver(user_logged_in)
def _bring_the_accounts_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Through the cookie, so that no page needs the database to know its language."""
    if user.language:
        choose(request, user.language)


def leave_the_last_persons(request: HttpRequest) -> None:
    """When their sign-in ends or is replaced, however that came about."""
    if sign_ins.key_in(request.COOKIES) and chosen_on(request) and _CHOSE not in request.META:
        choose(request, "")


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        # Django has translations of its half of the admin, but ours is in English.
        in_admin = request.path.startswith("/admin/")
        translation.activate(settings.LANGUAGE_CODE if in_admin else language_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        if request.session.is_empty():
            leave_the_last_persons(request)
        if _CHOSE in request.META:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                chosen_on(request),
                max_age=settings.LANGUAGE_COOKIE_AGE if chosen_on(request) else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return super().process_response(request, response)
