from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.http import HttpRequest

from games.models import User


@admin.register(User)
class UserAdmin(BaseUserAdmin[User]):
    list_display = ("username", "is_staff", "is_active", "last_login", "date_joined")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Nobody may delete a session by itself, but an account's sessions go with the account."""
        objects, counts, _permissions_needed, protected = super().get_deleted_objects(objs, request)
        return objects, counts, set(), protected
