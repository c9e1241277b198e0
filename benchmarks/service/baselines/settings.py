"""The site's database and users, with what `startproject` and DRF give by default.

It connects as release 1 did, whatever the site's own settings have become.
"""

from config import settings as _site
from config.settings import *  # noqa: F403

_ADDRESS = ("ENGINE", "NAME", "HOST", "PORT", "USER", "PASSWORD")
_database = {key: value for key, value in _site.DATABASES["default"].items() if key in _ADDRESS}
if "sqlite" in _database["ENGINE"]:
    _database["ENGINE"] = "django.db.backends.sqlite3"
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["ENGINE"] = "django.db.backends.postgresql"
    _pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 5}
    _database["OPTIONS"] = {"pool": _pool, "connect_timeout": 3}
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database}
SESSION_ENGINE = "django.contrib.sessions.backends.db"

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# Allauth will not start without its middleware.
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in ("auth", "contenttypes", "messages", "sessions")),
    *(f"apps.{name}" for name in ("accounts", "challenges", "deal_pool", "play")),
    "rest_framework",
]
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
REST_FRAMEWORK = {}
ROOT_URLCONF = "benchmarks.service.baselines.urls"
