"""Reads the environment variables. Each bad value is refused with the variable's name."""

import os
import re
import secrets
import tempfile
import warnings
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from redis.asyncio import BlockingConnectionPool
from redis.exceptions import RedisError

from blockfall_site.data_folder import BACKUPS, KEY_FILE, flush, flush_folder

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def whole_number(name: str, default: int, *, least: int = 0, most: int = 1_000_000) -> int:
    text = _text(name) or str(default)
    with suppress(ValueError):
        if least <= int(text) <= most:
            return int(text)
    raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}: {text!r}")


def data_dir() -> Path:
    chosen = _text("BLOCKFALL_DATA_DIR") or platformdirs.user_data_dir("blockfall", appauthor=False)
    try:
        folder = Path(chosen).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise ImproperlyConfigured(
            f"BLOCKFALL_DATA_DIR: {chosen} cannot be used as a folder ({error})"
        ) from None
    return folder


def backup_dir(data: Path, installation: str) -> Path:
    """The folder for backups: in the data folder, or under BLOCKFALL_BACKUP_DIR.

    There each installation has its own subfolder, so that none prunes another's backups.
    """
    if not (chosen := _text("BLOCKFALL_BACKUP_DIR")):
        return data / BACKUPS
    try:
        # Not resolved, since where a link or a drive letter leads depends on what is mounted.
        return Path(chosen).expanduser().absolute() / f"blockfall-{installation}"
    except (OSError, RuntimeError) as error:
        raise ImproperlyConfigured(
            f"BLOCKFALL_BACKUP_DIR: {chosen} cannot be used as a folder ({error})"
        ) from None


def given_secret_key() -> str:
    return _text("BLOCKFALL_SECRET_KEY")


def secret_key(folder: Path) -> str:
    if key := given_secret_key():
        return key
    path = folder / KEY_FILE
    try:
        if not path.exists():
            _create_key(path)
        key = path.read_text("utf-8-sig").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"BLOCKFALL_DATA_DIR: cannot keep a secret key in {path} ({error.strerror})"
        ) from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{path} is not UTF-8 text; save it as that") from None
    if not key:
        raise ImproperlyConfigured(f"{path} is empty; delete it or set BLOCKFALL_SECRET_KEY")
    return key


def _create_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
    flush(Path(draft.name))
    try:
        # A link fails if the name is taken, so servers that start together agree on one key.
        os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError:
        Path(draft.name).replace(path)  # This file system has no links.
    finally:
        Path(draft.name).unlink(missing_ok=True)
    flush_folder(path.parent)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "blockfall.sqlite3"}
    if url := _text("DATABASE_URL"):
        try:
            with warnings.catch_warnings(action="ignore"):
                config = environ.Env.db_url_config(url)
        except (ValueError, ImproperlyConfigured):
            config = {}
    if config.get("ENGINE") == SQLITE and Path(config["NAME"]).name not in {"", ":memory:"}:
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        defaults: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL",
        }
        if unknown := config.get("OPTIONS", {}).keys() - defaults.keys():
            raise ImproperlyConfigured(f"DATABASE_URL: SQLite has no option {min(unknown)!r}")
    elif config.get("ENGINE") == POSTGRESQL:
        from blockfall_site.database.postgresql import OPTIONS  # noqa: PLC0415

        defaults = OPTIONS
        config["CONN_HEALTH_CHECKS"] = True
    else:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path/file"
        )
    return config | {"CONN_MAX_AGE": 0, "OPTIONS": defaults | config.get("OPTIONS", {})}


def redis_url() -> str | None:
    if not (url := _text("REDIS_URL")):
        return None
    try:
        # This checks the options in the URL too, and does not connect.
        connection = BlockingConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, AttributeError, RedisError) as error:
        raise ImproperlyConfigured(
            f"REDIS_URL must look like redis://localhost:6379/0 ({error})"
        ) from None
    if connection.encoder.decode_responses:
        raise ImproperlyConfigured("REDIS_URL cannot have decode_responses: sessions are binary")
    return url


def public_url() -> str | None:
    """BLOCKFALL_PUBLIC_URL as a browser sends an origin: lower case, without a default port."""
    if not (url := _text("BLOCKFALL_PUBLIC_URL")):
        return None
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        host, _ = split_domain_port(parts.netloc.encode("idna").decode())
        default_port = {"http": 80, "https": 443}.get(parts.scheme)
        if host and default_port and not (parts.path.strip("/") or parts.query or parts.fragment):
            port = "" if parts.port in {None, default_port} else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    raise ImproperlyConfigured(
        "BLOCKFALL_PUBLIC_URL must be a scheme and a host with no path and no underscore, "
        f"such as https://games.example.org:8443, not {url!r}"
    )


def allowed_hosts() -> list[str]:
    """BLOCKFALL_ALLOWED_HOSTS as Django's host patterns. A URL gives its host; `*.` becomes `.`."""
    patterns = []
    for entry in re.split(r"[\s,;]+", _text("BLOCKFALL_ALLOWED_HOSTS").lower()):
        name = entry.strip("\"'").rpartition("://")[2].rstrip("/")
        dot, name = ("." if name.startswith((".", "*.")) else ""), name.lstrip("*.")
        with suppress(UnicodeError):
            name = name.encode("idna").decode()
        if host := split_domain_port(name)[0]:
            patterns.append(dot + host)
        elif entry.strip("\"'") == "*":
            patterns.append("*")
        elif entry:
            raise ImproperlyConfigured(
                "BLOCKFALL_ALLOWED_HOSTS must be host names such as pi.fritz.box,.ts.net, "
                f"with no path and no underscore, not {entry!r}"
            )
    return patterns


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    entries = _text("BLOCKFALL_TRUSTED_PROXIES").replace(",", " ").split()
    try:
        return [ip_network(entry, strict=False) for entry in entries]
    except ValueError as error:
        raise ImproperlyConfigured(f"BLOCKFALL_TRUSTED_PROXIES: {error}") from None


def time_zone() -> str:
    """The machine's time zone, so that one day in the admin holds a whole evening."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError):
        return "UTC"
