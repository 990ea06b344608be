"""Django settings. What a host may change comes from the environment: see docs/configuration.md."""

from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from blockfall_site import environment

# Lets Django's classes take type parameters at run time, as in `ModelAdmin[Player]`.
django_stubs_ext.monkeypatch()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
_INSTALLATION = sha256(f"redis prefix {SECRET_KEY}".encode()).hexdigest()[:12]
BACKUP_DIR = environment.backup_dir(DATA_DIR, _INSTALLATION)
PUBLIC_URL = environment.public_url()
OTHER_HOSTS = environment.allowed_hosts()
REDIS_URL = environment.redis_url()
TRUSTED_PROXIES = environment.trusted_proxies()
SOCKETS_PER_ADDRESS = environment.whole_number("BLOCKFALL_SOCKETS_PER_ADDRESS", 200)
CONTEST_RETENTION = timedelta(
    days=environment.whole_number("BLOCKFALL_CONTEST_RETENTION_DAYS", 30, most=36_500)
)

# Templates and static files are read again for each request. DEBUG stays off even so, because
# it would replace our error pages with tracebacks that anyone on the network could read.
DEVELOPMENT = bool(environment.whole_number("BLOCKFALL_DEVELOPMENT", 0, most=1))
DEBUG = False
ROOT_URLCONF = "blockfall_site.urls"
ASGI_APPLICATION = "blockfall_site.asgi.application"

INSTALLED_APPS = [
    "blockfall_site",
    "contests",
    "games",
    "blockfall_site.admin.app.AdminApp",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "csp",
]

MIDDLEWARE = [
    "blockfall_site.web.healthz.health_middleware",
    "blockfall_site.web.hosts.KnownHostMiddleware",
    "blockfall_site.web.compression.CompressionMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "blockfall_site.web.secure_cookies.SecureCookiesMiddleware",
    "blockfall_site.web.content_security_policy.SocketOriginCSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.web.sign_ins.RenewalMiddleware",
    "games.web.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "games.web.devices.DeviceMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "blockfall_site.web.errors.WrongMethodMiddleware",
    "contests.middleware.DeletedClubMiddleware",
    "blockfall_site.web.errors.DatabaseAwayMiddleware",
    "axes.middleware.AxesMiddleware",
]

_TEMPLATE_LOADERS = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": (
                _TEMPLATE_LOADERS
                if DEVELOPMENT
                else [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)]
            ),
            "builtins": [
                "contests.templatetags.clubs",
                "contests.templatetags.nights",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "games.templatetags.blockfall",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "games.web.languages.own_language",
                "django.contrib.messages.context_processors.messages",
                "contests.context_processors.way_back",
                "contests.context_processors.own_clubs",
                "contests.context_processors.own_seat",
            ],
        },
    }
]

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}

# Pub/sub crosses Redis's database numbers, so each installation needs a prefix of its own.
REDIS_PREFIX = f"blockfall:{_INSTALLATION}"
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # Unlike the core Redis layer, this one outlives idle spells and a restart of Redis.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_timeout": 1, "socket_connect_timeout": 1}],
            "prefix": REDIS_PREFIX,
        },
    }

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "blockfall_site.web.static_urls.FingerprintedStorage"}}

# Accounts

AUTH_USER_MODEL = "games.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies ignore the port, so another site on this machine may be using Django's usual name.
SESSION_COOKIE_NAME = "blockfall_session"
# As long as a guest's cookie, which is the most that browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "me"
LOGOUT_REDIRECT_URL = "login"

# A household shares one address, so a lock-out holds one name at one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "games.accounts.lockout.attempted_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# Security

# KnownHostMiddleware does this check, because "any IP address" cannot be written as a pattern.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "blockfall_site.web.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 0

HTTPS = bool(PUBLIC_URL and PUBLIC_URL.startswith("https:"))
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# Short, so that a host who goes back to plain HTTP is not locked out of their own name for long.
SECURE_HSTS_SECONDS = 3600 if HTTPS else 0
# Browsers ignore this header over plain HTTP, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "frame-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Presentation

LANGUAGE_CODE = "en"
# Each under its own name, which is what the picker shows.
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LANGUAGE_COOKIE_NAME = "blockfall_language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
FORMAT_MODULE_PATH = "blockfall_site.formats"
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = environment.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # The visitor has been told why; a host need not see each 404 or stale form.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "axes": {"level": "ERROR"},
        # These report an outage once a second. games.infrastructure reports it once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "CRITICAL"},
        "wakepy": {"level": "CRITICAL"},
    },
}
