"""Accounts and groups. Only a superuser decides what anyone may do."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.actions import delete_selected
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.models import Group, Permission
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from games.accounts import removal
from games.models import GameSession, User
from games.models.players import DELETED_ACCOUNT
from games.models.users import name_key
from games.web.visitors import is_superuser

_POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")


def _may_manage(request: HttpRequest, user: User | None) -> bool:
    """True if the visitor may change this account. Only superusers may change staff accounts.

    Otherwise someone could gain a staff member's permissions by setting their password.
    """
    return is_superuser(request) or not (user and (user.is_staff or user.is_superuser))


def _permissions() -> QuerySet[Permission]:
    """The permissions offered in the admin. Those of other apps would give access to nothing."""
    ours = Permission.objects.filter(content_type__app_label__in=["auth", "contests", "games"])
    return ours.select_related("content_type")


class ResetForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """The admin's password form, without the option to disable it: there is no other sign-in."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    change_password_form = ResetForm
    change_user_password_template = "admin/games/user/password.html"  # noqa: S105
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2")}),)
    list_display = ("username", "is_staff", "is_active", "last_login", "date_joined")
    filter_horizontal = ("user_permissions",)
    readonly_fields = ("new_password", "last_login", "date_joined")
    actions = ("delete_selected",)
    fieldsets = (
        (None, {"fields": ("username", "new_password", "is_active", "last_login", "date_joined")}),
        ("What they may do here", {"fields": ("groups", "is_staff", "is_superuser")}),
        ("Permissions one by one", {"classes": ["collapse"], "fields": ["user_permissions"]}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=DELETED_ACCOUNT)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return queryset.filter(username_key__contains=name_key(search_term)), False

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            # The password's field is a button that would be refused.
            return ((None, {"fields": (*self.list_display, "is_superuser", "groups")}),)
        return super().get_fieldsets(request, obj)

    @admin.display(description="password")
    def new_password(self, user: User) -> str:
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a class="button" href="{}">Set a new password</a>', url)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        return (*self.readonly_fields, *([] if is_superuser(request) else _POWERS))

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "groups":
            return super().formfield_for_manytomany(db_field, request, queryset=_permissions())
        hint = "Adding someone to a group also gives them staff status."
        return db_field.formfield(widget=forms.CheckboxSelectMultiple, help_text=hint)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if set(form.cleaned_data.get("groups", [])) - set(form.initial.get("groups", [])):
            obj.is_staff = True
        super().save_model(request, obj, form, change)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_delete_permission(request) and _may_manage(request, obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        user = self.get_object(request, object_id)
        if user and self.has_delete_permission(request, user) and self._refused(request, [user]):
            return redirect("admin:games_user_change", user.pk)
        return super().delete_view(request, object_id, extra_context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Summarises what deleting these accounts removes, for the confirmation page.

        It needs no permission to delete sessions, which nobody has: they go with their account.
        """
        sessions = GameSession.objects.played().filter(player__user__in=objs).count()
        forbidden = {"staff account" for user in objs if not _may_manage(request, user)}
        counts = {"users": len(objs), "sessions": sessions}
        if clubs := sum(user.clubs.count() for user in objs):
            counts["clubs, which their owners could hand to a member first"] = clubs
            counts["nights of those clubs"] = sum(
                club.nights.count() for user in objs for club in user.clubs.all()
            )
        return [*map(str, objs)], counts, forbidden, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        removal.delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            removal.delete_account(user)

    @admin.action(description="Delete selected users", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, users: QuerySet[User]) -> Any:
        return None if self._refused(request, users) else delete_selected(self, request, users)

    def _refused(self, request: HttpRequest, users: Iterable[User]) -> bool:
        if refused := User.objects.needs_one_of([user.pk for user in users]):
            messages.error(request, "That would delete the only admin. Make another one first.")
        return refused


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, queryset=_permissions())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return is_superuser(request)

    has_delete_permission = has_change_permission
