from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.accounts import groups, lockout, removal, revocation  # noqa: F401, PLC0415
        from games.live import bests  # noqa: F401, PLC0415
        from games.web import languages, sign_ins  # noqa: F401, PLC0415
