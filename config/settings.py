"""The one settings file. docs/operating.md describes each variable."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from platformdirs import user_data_dir

from apps.core import brand
from apps.engine.games import GAMES as ALL_GAMES
from config import environment, oidc

django_stubs_ext.monkeypatch()

# The product

# Given both of these, a worker or a command stores nothing there, and may run read-only.
_is_written = not (
    environment.text("DATABASE_URL") and environment.secret("DAILY_SUMMIT_SECRET_KEY")
)
DATA_DIR = environment.folder(
    "DAILY_SUMMIT_DATA_DIR", user_data_dir("daily-summit"), is_written=_is_written
)

GAMES = environment.choices("DAILY_SUMMIT_GAMES", ALL_GAMES)
TIME_ZONE = environment.time_zone("DAILY_SUMMIT_TIME_ZONE")
DAYS_AHEAD = int(environment.choice("DAILY_SUMMIT_DAYS_AHEAD", tuple("1234567"), "7"))
RATE_LIMITS = environment.switch("DAILY_SUMMIT_RATE_LIMITS", default=True)
PRIVATE = environment.switch("DAILY_SUMMIT_PRIVATE", default=False)
_sign_up = "invite" if PRIVATE else "open"
INVITATION_ONLY = environment.choice("DAILY_SUMMIT_SIGNUP", ("open", "invite"), _sign_up) != "open"
QUICK_ACCOUNTS = environment.switch("DAILY_SUMMIT_QUICK_ACCOUNTS", default=True)
OIDC = oidc.provider()
RANKED_NEEDS_EMAIL = environment.switch("DAILY_SUMMIT_RANKED_NEEDS_EMAIL", default=False)
ANNOUNCE = environment.addresses("DAILY_SUMMIT_ANNOUNCE")
DEBUG = environment.switch("DAILY_SUMMIT_DEBUG", default=False)

# Address and security

SITE_URL = environment.origin("DAILY_SUMMIT_URL")
TRUSTED_PROXIES = environment.networks("DAILY_SUMMIT_PROXIES")
SECRET_KEY = environment.secret("DAILY_SUMMIT_SECRET_KEY") or environment.stored_secret(
    DATA_DIR / "secret-key"
)

_host = urlsplit(SITE_URL).hostname or "localhost"
_https = SITE_URL.startswith("https:")
ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Thirty days is below the year that browsers' preload lists ask for, so this can be taken back.
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
# Also how long a guest's games are kept, since this cookie is their only key to them.
SESSION_COOKIE_AGE = 90 * 24 * 3600
# Browsers share cookies between the ports of a host.
_cookie_prefix = environment.cookie_prefix("DAILY_SUMMIT_COOKIE_PREFIX")
SESSION_COOKIE_NAME = f"{_cookie_prefix}sessionid"
CSRF_COOKIE_NAME = f"{_cookie_prefix}csrftoken"
LANGUAGE_COOKIE_NAME = f"{_cookie_prefix}django_language"
SESSION_ENGINE = "apps.accounts.sessions"

# Django

INSTALLED_APPS = [
    "apps.pages",
    "apps.staff",
    "apps.operations",
    "apps.personal_data",
    "apps.chats",
    "apps.races",
    "apps.seasons",
    "apps.leagues",
    "apps.puzzles",
    "apps.scouting",
    "apps.reviews",
    "apps.standings",
    "apps.play",
    "apps.challenges",
    "apps.deal_pool",
    "apps.club",
    "apps.accounts",
    "apps.games",
    "apps.core",
    "allauth",
    "allauth.account",
    # With or without a provider, so that every site has the same tables.
    "allauth.socialaccount",
    "channels",
    "drf_spectacular",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "apps.gate.middleware.keep_from_shared_caches",
    "apps.core.server.static.serve_static",
    "apps.core.monitoring.metrics.ObserveRequests",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "apps.core.web.repeated_forms.AnswerRepeatedForms",
    "apps.accounts.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "apps.accounts.languages.follow_the_account",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "apps.core.web.middleware.SiteMiddleware",
    "apps.oidc.only.ClosePasswordRoutes",
    "apps.gate.middleware.keep_out_strangers",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
# Each under its own name.
LANGUAGES = [("en", "English"), ("es", "Español"), ("de", "Deutsch"), ("fr", "Français")]
LOCALE_PATHS = [Path(__file__).parents[1] / "apps" / "locale"]
_template_loaders = [
    "django.template.loaders.filesystem.Loader",
    "apps.pages.template_loader.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _template_loaders)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "apps.core.server.static.Storage"},
}
# A larger body waits for its turn on disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = 128 * 1024

# Data

_sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "daily-summit.sqlite3"}
_database: dict[str, Any] = environment.database("DATABASE_URL") or _sqlite
if _database.get("ENGINE") == _sqlite["ENGINE"]:
    _database["OPTIONS"] = {
        # A deferred transaction fails at once, without waiting, when it turns into a write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _usual = {
        "connect_timeout": 3,
        # A server that vanishes without a word would otherwise hold a thread for many minutes.
        "keepalives_idle": 30,
        "tcp_user_timeout": 10_000,
        # So that `storage.prepared` can have the server keep plans.
        "server_side_binding": True,
    }
    _database["OPTIONS"] = _usual | _database.get("OPTIONS", {})
    # Such a cursor outlives its transaction, and behind PgBouncer another request could read it.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
# Each thread keeps its connection, and `server.threads` bounds the threads.
_database["CONN_MAX_AGE"] = None
DATABASES = {"default": _database}

REDIS_URL = environment.redis_url("REDIS_URL")
EMBEDDED = not REDIS_URL
_memory = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
CACHES: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
if EMBEDDED:
    CACHES = {"default": _memory}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # The relay joins once, and stays for the life of the process.
            "CONFIG": {"group_expiry": 10**9, "capacity": 10_000},
        }
    }
else:
    _shared = _memory | {
        "BACKEND": "apps.core.storage.cache.RedisOrLocalCache",
        "LOCATION": REDIS_URL,
    }
    CACHES = {"default": _shared}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "apps.core.server.channel_layer.WaitingRedisLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }

CACHES["template_fragments"] = _memory | {
    "LOCATION": "fragments",
    "OPTIONS": {"MAX_ENTRIES": 2_000},
}

# Celery

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT = f"apps.core.{'memory' if EMBEDDED else 'redis'}_broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "max_retries": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# A worker takes from its queues in turn, one task at a time, so no kind can starve another.
CELERY_TASK_QUEUES: dict[str, Any] = {
    name: {} for name in ("upkeep", "staff", "players", "hints", "mail", "deals", "chats")
}
CELERY_TASK_DEFAULT_QUEUE = "upkeep"
CELERY_TASK_ROUTES = {
    "apps.accounts.tasks.*": {"queue": "mail"},
    "apps.challenges.tasks.*": {"queue": "staff"},
    "apps.chats.tasks.*": {"queue": "chats"},
    "apps.deal_pool.tasks.*": {"queue": "deals"},
    "apps.reviews.tasks.*": {"queue": "players"},
}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# Otherwise a busy worker would already have chosen its next task when a hint came.
CELERY_TASK_ACKS_LATE = True
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "apps.operations.tasks.sweep", "schedule": 30, "options": {"expires": 30}}
}
CELERY_BEAT_SCHEDULER = "apps.operations.heartbeats:Scheduler"
CELERY_BEAT_MAX_LOOP_INTERVAL = 2

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "apps.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_FORMS = {"login": "apps.accounts.forms.SignInForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "apps.accounts.names.VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5
# Sized for a class of 40 behind one address, typing mistakes included.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "200/10m/ip",
    "login": "300/5m/ip",
    "login_failed": "150/5m/ip,10/5m/key",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "120/m/ip",
}

globals().update(environment.email("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text(
    "DAILY_SUMMIT_EMAIL_FROM", f"{brand.SOFTWARE} <noreply@{_host}>"
)

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "apps.accounts.authentication.TokenAuthentication",
        "apps.accounts.authentication.CookieAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["apps.core.web.api.LimitedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "apps.core.web.api.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "apps.core.web.api.refuse",
    # A refusal may quote half of a surrogate pair, which only an escape can carry.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": brand.SOFTWARE,
    "VERSION": "1",
    "DESCRIPTION": (
        "A token goes in the `Authorization` header, after `Bearer`. Without one, "
        "sign in at `/accounts/login/`, or play as a guest. Either way, keep the cookies, and "
        "send the `csrftoken` cookie's value in the `X-CSRFToken` header of every POST. "
        "A request may also say whom it is meant to act as, with the header `X-Player: guest` or "
        "`X-Player: user:NAME`. If the cookies are someone else's, it is refused as `other_player`."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    # Leaves each enum where it is used, with no generated name.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

# Logs

LOG_FORMAT = environment.choice("DAILY_SUMMIT_LOG_FORMAT", ("text", "json"), "text")
_log_requests = environment.switch("DAILY_SUMMIT_LOG_REQUESTS", default=False)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "apps.core.monitoring.logs.Text"},
        "json": {"()": "apps.core.monitoring.logs.Json"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "apps": {"level": "INFO"},
        "apps.requests": {"level": "INFO" if _log_requests else "WARNING"},
        "django": {"handlers": [], "level": "WARNING"},
        # `web.responses.bad_request` says what to set, where this would name ALLOWED_HOSTS.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.request": {"level": "ERROR"},
    },
}
