"""Recognises an account form that is sent again after it worked but its answer was lost.

A browser drops the first answer, with its cookie, when a form is sent again. The password in the
second copy is as good as a sign-in, and is checked like one, lock-out included.
"""

from django.contrib import auth
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from games.models.users import User, name_key
from games.web.devices import device_of

_REMEMBERED_SECONDS = 60


def count_sign_up(request: HttpRequest) -> None:
    """Counts a copy of the sign-up form. Call before handling it: a later copy may overtake it."""
    if request.method == "POST":
        cache.add(_copies_key(request), 0, _REMEMBERED_SECONDS)
        cache.incr(_copies_key(request))


def sign_in_if_repeated(request: HttpRequest) -> bool:
    """True if this request repeats a sign-up that worked, in which case it signs the user in.

    Anyone who has not just sent the same form is told that the name is taken.
    """
    return (
        cache.get(_copies_key(request), 0) > 1
        and User.objects.filter(username_key=_name(request)).exists()
        and _sign_in(request, "password1")
    )


def changed_password(request: HttpRequest) -> bool:
    """True if this request repeats a password change that worked. It then signs the user in.

    The change has ended the sign-in that this copy of the form came with.
    """
    return _is_signed_out(request) and _sign_in(request, "new_password1")


def deleted_account(request: HttpRequest) -> bool:
    return _is_signed_out(request) and not User.objects.filter(username_key=_name(request)).exists()


def _copies_key(request: HttpRequest) -> str:
    # Signing in changes the CSRF cookie, so only a browser that missed the answer matches.
    sent = repr((device_of(request), request.META.get("CSRF_COOKIE"), request.POST.urlencode()))
    return "sign-up:" + salted_hmac("blockfall.sign-up", sent, algorithm="sha256").hexdigest()


def _name(request: HttpRequest) -> str:
    # PostgreSQL refuses to look for a null character, and no name has one.
    name = request.POST.get("username", "")
    return "" if "\0" in name else name_key(name)


def _is_signed_out(request: HttpRequest) -> bool:
    return bool(_name(request)) and not request.user.is_authenticated


def _sign_in(request: HttpRequest, password_field: str) -> bool:
    password = request.POST.get(password_field, "")
    if user := auth.authenticate(request, username=_name(request), password=password):
        auth.login(request, user)
    return user is not None
