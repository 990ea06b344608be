from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.models import User


class GuestSessionsOffer(forms.Form):
    """Adds a switch to a form, turned off, when the device's guest has something to move."""

    def __init__(
        self, *args: Any, guest_sessions: int = 0, guest_settings: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        if guest_sessions:
            self.fields["move_guest_rounds"] = forms.BooleanField(
                required=False,
                label=ngettext(
                    "Move this device's %(count)d guest round into my account",
                    "Move this device's %(count)d guest rounds into my account",
                    guest_sessions,
                )
                % {"count": guest_sessions},
                help_text=_(
                    "The guest's language and settings come too. Leave this off if other people "
                    "played."
                ),
            )
        elif guest_settings:
            self.fields["move_guest_rounds"] = forms.BooleanField(
                required=False,
                label=_("Move this device's language and settings into my account"),
                help_text=_("Leave this off if someone else chose them."),
            )


class SignUpForm(GuestSessionsOffer, BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username",)
        # It normalises first, which can make a name longer or put spaces into it.
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(autocapitalize="none", autocomplete="username")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


class SignInForm(GuestSessionsOffer, AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A new account has no round of its own, so signing up has no need of this.
        if offer := self.fields.get("move_guest_rounds"):
            clash = _(
                "If a game then has two unfinished rounds, the one with more play stays open, "
                "and the other ends and counts."
            )
            offer.help_text = f"{offer.help_text} {clash}"


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))

    def clean(self) -> None:
        if User.objects.needs_one_of([self.user.pk]):
            raise forms.ValidationError(_("You are the only admin. Make another one first."))
