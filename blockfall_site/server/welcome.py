"""The message that `serve` prints at its start: addresses, a QR code and advice."""

import io
import socket
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.urls import reverse

from blockfall_site import __version__
from blockfall_site.backups import postgresql
from blockfall_site.database.problems import database_name
from blockfall_site.database.sqlite import database_file
from games.web.links import is_for_this_machine_only


def welcome(
    origins: list[str], setup_path: str | None, encoding: str | None, last_address: str = ""
) -> str:
    best, *others = origins
    lines = [
        f"Blockfall {__version__} is running. Open:",
        f"  {best}/",
        _qr_code(f"{best}/", encoding),
    ]
    if is_for_this_machine_only(best):
        lines.append("Only this machine can connect. For others, it has to be on their network,")
        lines.append("and be started without --host.")
    else:
        lines += _advice(best, others)
    if last_address not in {"", urlsplit(best).hostname}:
        lines += _new_address(best, last_address)
    lines += [f"If the host's tablet dies, open {best}{reverse('take-over')} on another device."]
    if setup_path:
        lines += ["There is no admin yet. This link creates one, once:", f"  {best}{setup_path}"]
    lines += [f"Data: {database_name()}; live state {_live_state_name()}."]
    backups = f"daily, in {settings.BACKUP_DIR}" if database_file() else postgresql.how_to_back_up()
    lines += [f"Backups: {backups}", "Press Ctrl+C to stop."]
    return "\n".join(lines)


def _qr_code(url: str, encoding: str | None) -> str:
    code = io.StringIO()
    segno.make_qr(url).terminal(out=code, compact=True, border=2)
    try:
        code.getvalue().encode(encoding or "ascii")
    except UnicodeEncodeError:
        # Some consoles have no block characters, and there the address has to do.
        return ""
    return code.getvalue().rstrip("\n")


def _advice(best: str, others: list[str]) -> list[str]:
    if settings.PUBLIC_URL:
        return []
    lines = [
        "If the tablet cannot connect, put it on this computer's Wi-Fi and not a guest network,",
        f"turn off any VPN, and let port {urlsplit(best).port} through this computer's firewall.",
    ]
    if addresses := [
        urlsplit(each).hostname for each in others if not is_for_this_machine_only(each)
    ]:
        lines.append(f"Or try another address: {', '.join(f'--host {each}' for each in addresses)}")
    return lines


def _new_address(best: str, last_address: str) -> list[str]:
    lines = [
        f"The address has changed: it was {last_address}. Browsers keep their cookies by address,",
        f"so a host gets their names and nights back at {best}{reverse('take-over')}, and staff",
        "can give a guest's rounds to an account, under Players in the admin.",
    ]
    if not settings.PUBLIC_URL:
        name = socket.gethostname().lower().partition(".")[0]
        lines += [
            f"An address that lasts is http://{name}.local:{urlsplit(best).port}/, on devices that "
            "can open it.",
            "Or have the router give this computer the same IP address every time.",
        ]
    return lines


def _live_state_name() -> str:
    if not settings.REDIS_URL:
        return "in the database"
    url = urlsplit(settings.REDIS_URL)
    return f"in Redis at {url.netloc.rpartition('@')[2] or url.path}"
