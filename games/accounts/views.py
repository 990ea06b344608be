from typing import Any, cast

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.humanize.templatetags.humanize import intcomma
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.accounts import first_admin, removal, sent_twice, transfer
from games.accounts.forms import DeleteAccountForm, SignInForm, SignUpForm
from games.models import User
from games.web import languages, limits
from games.web.devices import device_of

_BACKEND = "django.contrib.auth.backends.ModelBackend"


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _move_guests_things(request: HttpRequest, user: User) -> None:
    """Moves the device's guest rounds, settings and language into the account."""
    tried_twice = transfer.tries_of_the_same_day(device_of(request), user).exists()
    moved, clashes = transfer.move_guest_sessions(device_of(request), user)
    languages.move_guests_choice(request, user)
    done = ngettext(
        "Moved %(count)d guest round into your account.",
        "Moved %(count)d guest rounds into your account.",
        moved,
    )
    if moved:
        messages.success(request, done % {"count": moved})
    if tried_twice:
        which = _(
            "You and the guest had both played a day's round. The earlier try counts, and the "
            "other is now practice."
        )
        messages.info(request, which)
    for stays, ends in clashes:
        outcome = _(
            "There were two unfinished rounds of %(game)s. The one with a score of %(stays)s is "
            "still open. The one with %(ends)s has ended, and counts."
        )
        scores = {"stays": intcomma(stays.score), "ends": intcomma(ends.score)}
        messages.info(request, outcome % {"game": stays.get_game_display(), **scores})


def _register(request: HttpRequest, form: SignUpForm) -> bool:
    if not form.is_valid():
        return False
    if not limits.NEW_ACCOUNTS.spend(limits.address_of(request)):
        form.add_error(None, limits.NEW_ACCOUNTS.refusal)
        return False
    # Hashing is slow, so it happens before the transaction takes SQLite's one write lock.
    user = form.save(commit=False)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        form.add_error("username", _("That name is taken."))
        return False
    if form.cleaned_data.get("move_guest_rounds"):
        _move_guests_things(request, user)
    auth.login(request, user, _BACKEND)
    return True


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    device = device_of(request)
    form = SignUpForm(
        _posted(request),
        guest_sessions=transfer.guest_session_count(device),
        guest_settings=bool(languages.guests_choice(request)) or transfer.has_settings(device),
    )
    onward = auth_views.LoginView(request=request).get_redirect_url()
    sent_twice.count_sign_up(request)
    if _register(request, form) or sent_twice.sign_in_if_repeated(request):
        return redirect(onward or "me")
    return render(request, "accounts/signup.html", {"form": form, "next": onward})


@sensitive_post_parameters()
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    sent_twice.count_sign_up(request)
    if not first_admin.accepts(token):
        if sent_twice.sign_in_if_repeated(request):
            return redirect("admin:index")
        raise Http404
    form = SignUpForm(_posted(request), instance=User(is_staff=True, is_superuser=True))
    if _register(request, form):
        first_admin.note_used(form.instance)
    elif not sent_twice.sign_in_if_repeated(request):
        return render(request, "accounts/first_admin.html", {"form": form})
    return redirect("admin:index")


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        guest_sessions = transfer.guest_session_count(device_of(self.request))
        return super().get_form_kwargs() | {"guest_sessions": guest_sessions}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if form.cleaned_data.get("move_guest_rounds"):
            _move_guests_things(self.request, form.get_user())
        return super().form_valid(form)


class ChangePasswordView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("me")
    success_message = _("Your password is changed, and your other devices are signed out.")

    @method_decorator(sensitive_post_parameters())
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not sent_twice.changed_password(request):
            return super().dispatch(request, *args, **kwargs)
        messages.success(request, self.success_message)
        return redirect("me")


@login_required
@require_POST
def claim_guest_sessions(request: HttpRequest) -> HttpResponse:
    _move_guests_things(request, cast("User", request.user))
    return redirect("today" if "today" in request.POST else "me")


@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    if isinstance(user := request.user, User):
        form = DeleteAccountForm(user, _posted(request))
        if not form.is_valid():
            return render(request, "accounts/delete.html", {"form": form})
        removal.delete_account(user)
        auth.logout(request)
    elif not sent_twice.deleted_account(request):
        return auth_views.redirect_to_login(request.path)
    messages.success(request, _("Your account and its rounds are deleted."))
    return redirect("login")
