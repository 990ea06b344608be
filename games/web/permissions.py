from django.http import HttpRequest


def may_see(request: HttpRequest, app: str, model: str) -> bool:
    """As in Django's admin, leave to change includes leave to view."""
    return any(request.user.has_perm(f"{app}.{verb}_{model}") for verb in ("view", "change"))


def is_superuser(request: HttpRequest) -> bool:
    return getattr(request.user, "is_superuser", False)
