"""Which language a request is answered in: its address's, else its reader's, else its browser's.

A guest's choice and a signed-in account's have a cookie each, so that neither replaces the other
and no page needs the database to know its language.
"""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from games.models import User
from games.web import regions
from games.web.devices import set_lasting_cookie

FIELD = "lang"
_ACCOUNT_COOKIE = "blockfall_account_language"
_NEVER_CHOSE = "browser"
_GUEST_CHOSE = "BLOCKFALL_GUEST_CHOSE_LANGUAGE"


def named_in(data: QueryDict) -> str:
    """The supported language for a `lang` value such as `de` or `DE-at`, or an empty string."""
    with suppress(LookupError):
        return translation.get_supported_language_variant(data.get(FIELD, "").strip().lower())
    return ""


def if_offered(remembered: str) -> str:
    return remembered if remembered in dict(settings.LANGUAGES) else ""


def query_for(language: str) -> str:
    return language and f"?{FIELD}={language}"


def current() -> str:
    """The active language's code, without its country."""
    return regions.language_in(translation.get_language() or settings.LANGUAGE_CODE)


def own_query(request: HttpRequest) -> str:
    """The `?lang=` query for a page's links, or nothing if the device's usual language applies."""
    shown = current()
    is_own = named_in(request.GET) or shown != _usual_language(request)
    return query_for(shown) if is_own else ""


def own_language(request: HttpRequest) -> dict[str, str]:
    """The context processor that gives templates `own_query` as `own_language`."""
    return {"own_language": own_query(request)}


def as_the_reader_writes(request: HttpRequest, language: str) -> str:
    """The locale to activate for `language`, with a country if the reader's numbers need one."""
    # A page's scripts name its country, since not every browser tells a socket its languages.
    named = request.GET.get(FIELD, "").strip().lower()
    tags = [named] * ("-" in named) + regions.browsers_tags(request)
    in_that_language = (tag for tag in tags if regions.language_in(tag) == language)
    return regions.locale_for(next(in_that_language, language))


def switch_to(request: HttpRequest, remembered: str) -> None:
    """Activates a person's remembered language for the rest of this request, if it is offered."""
    if if_offered(remembered):
        translation.activate(as_the_reader_writes(request, remembered))


def language_of(request: HttpRequest) -> str:
    language = named_in(request.GET) or _usual_language(request)
    return as_the_reader_writes(request, language)


def language_of_socket(scope: dict[str, Any]) -> str:
    request = HttpRequest()
    request.GET, request.COOKIES = QueryDict(scope["query_string"]), scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return language_of(request)


def _usual_language(request: HttpRequest) -> str:
    """The language that the account, or else the guest, has chosen. By default, the browser's."""
    name, reader = settings.LANGUAGE_COOKIE_NAME, HttpRequest()
    reader.META = request.META
    reader.COOKIES = {name: request.COOKIES.get(_ACCOUNT_COOKIE) or request.COOKIES.get(name, "")}
    return translation.get_language_from_request(reader)


def guests_choice(request: HttpRequest) -> str:
    """The language last picked on this device with nobody signed in, or an empty string."""
    return if_offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def choose(request: HttpRequest, language: str) -> None:
    """Stores the language of whoever is using the device, from their next request on."""
    if isinstance(request.user, User):
        _store(request.user, language)
    else:
        request.META[_GUEST_CHOSE] = language


def move_guests_choice(request: HttpRequest, user: User) -> None:
    """Gives the guest's language to an account that has none, and takes it from the guest."""
    _store(user, user.language or guests_choice(request))
    request.META[_GUEST_CHOSE] = ""


def _store(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        # Django has translations of its half of the admin, but ours is in English.
        in_admin = request.path.startswith("/admin/")
        translation.activate(settings.LANGUAGE_CODE if in_admin else language_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        if _GUEST_CHOSE in request.META:
            set_lasting_cookie(response, settings.LANGUAGE_COOKIE_NAME, request.META[_GUEST_CHOSE])
        # Only where the answer has found out who is signed in anyway.
        if request.session.accessed and response.status_code < HTTPStatus.BAD_REQUEST:
            user = request.user
            accounts = (user.language or _NEVER_CHOSE) if isinstance(user, User) else ""
            if accounts != request.COOKIES.get(_ACCOUNT_COOKIE, ""):
                set_lasting_cookie(response, _ACCOUNT_COOKIE, accounts)
        return super().process_response(request, response)
