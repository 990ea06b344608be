from django.http import HttpRequest


class ReadOnly:
    """For admins and inlines of records that nobody edits by hand, superusers included."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReadOnlyInline(ReadOnly):
    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Lets anyone who may open the parent's page see the inline."""
        return True
