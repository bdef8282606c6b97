"""One settings file for every way of running, driven by the environment. See docs/running.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from accounts.signup_policy import parse_signup
from peerrev.core import environment as env
from peerrev.core import secret_key
from peerrev.labs.chat import hosts as chat_hosts

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[Paper] run
# Read when NumPy loads. Its own threads would take the cores from pages, for sums too small to need them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
ROOT = Path(__file__).resolve().parent.parent

# The sample edition shares nothing with the real site: no database, no broker, no mail.
SAMPLE = env.flag("PEERREV_SAMPLE")
DATABASE_URL = "" if SAMPLE else env.text("DATABASE_URL")
REDIS_URL = "" if SAMPLE else env.address("REDIS_URL", ("redis", "rediss"), example="redis://host:6379/0")
EMAIL_URL = "" if SAMPLE else env.text("EMAIL_URL")
DATA_DIR = env.folder("PEERREV_DATA_DIR", "~/.local/share/peerrev", inside="sample" if SAMPLE else "")

# The site

DEBUG = env.flag("PEERREV_DEBUG")
SECRET_KEY = env.text("PEERREV_SECRET_KEY") or secret_key.read_or_create(DATA_DIR / "secret-key")
PUBLIC_URL = env.read(
    "PEERREV_PUBLIC_URL",
    env.origin,
    "http://127.0.0.1:8000",
    "an address without a path, like https://papers.example.org",
)
CONTACT = env.text("PEERREV_CONTACT")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(PUBLIC_URL).hostname or ""]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_FAILURE_VIEW = "peerrev.web.errors.csrf_failure"

if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind other sites of the domain. That is for its owner to do.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
if SAMPLE:  # cookies ignore ports, and both editions may run on one machine
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "sample_sessionid", "sample_csrftoken"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "peerrev.operations",
    "peerrev.moderation",
    "peerrev.personal_data",
    "peerrev.sample",
    "peerrev.digest",
    "peerrev.labs",
    "peerrev.labs.chat",
    "market",
    "market.proposals",
    "papers",
    "papers.arxiv",
    "papers.library",
    "papers.picks",
    "papers.reading",
    "papers.search",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "peerrev.operations.health.answer_probes",
    "peerrev.core.logs.log_slow_requests",
    "django.middleware.security.SecurityMiddleware",
    "peerrev.web.middleware.CompressText",
    "peerrev.web.static_files.serve_bundles",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "peerrev.web.middleware.keep_private",
    "papers.caching.edition_middleware",
    "peerrev.web.repeats.answer_repeats_alike",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "peerrev.web.middleware.htmx_sign_in",
    "peerrev.web.unsent.keep_unsent_forms",
    "peerrev.web.middleware.LimitRates",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "peerrev.urls"
WSGI_APPLICATION = "peerrev.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "America/New_York"  # arXiv's clock, and so the market's

# Static files are served from where they are installed, so there is no build step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "peerrev" / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "peerrev.web.static_files.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = ROOT / "peerrev" / "public"  # robots.txt
WHITENOISE_IMMUTABLE_FILE_TEST = r"\.woff2$"  # kept for good, so a changed font needs a new name
WHITENOISE_MAX_AGE = 0 if DEBUG else 7 * 24 * 3600

# arXiv

_WEB = ("http", "https")
ARXIV_RSS_URL = env.address("PEERREV_ARXIV_RSS_URL", _WEB, default="https://rss.arxiv.org").rstrip("/")
ARXIV_OAI_URL = env.address("PEERREV_ARXIV_OAI_URL", _WEB, default="https://oaipmh.arxiv.org/oai")
ARXIV_API_URL = env.address("PEERREV_ARXIV_API_URL", _WEB, default="https://export.arxiv.org/api/query")
ARXIV_DELAY = env.number("PEERREV_ARXIV_DELAY", 3)  # seconds between requests
HISTORY_LISTINGS = env.count("PEERREV_HISTORY", 60)  # a live site harvests back until it has this many

# Labs' chat

CHAT_HOSTS = env.read(
    "PEERREV_CHAT_HOSTS",
    chat_hosts.parse_hosts,
    chat_hosts.DEFAULT,
    "host names like chat.example.org, or none",
)
if SAMPLE:
    CHAT_HOSTS = chat_hosts.only_loopback(CHAT_HOSTS)

# Storage

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.read(
        "DATABASE_URL", env.database, "", "an address like postgres://user:password@host/name"
    )
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "peerrev.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",  # a deferred transaction that starts to write fails, and cannot wait
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
    }
else:
    DATABASES["default"]["ENGINE"] = "peerrev.core.postgresql"
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        "prepare_threshold": 2,  # only for peerrev.core.sql
        "tcp_user_timeout": 15_000,  # in milliseconds, for a server that vanishes without closing
        # The pool backs off between attempts. Giving up early lets the next request try at once.
        "pool": {"min_size": 1, "max_size": 12, "timeout": 10, "reconnect_timeout": 1},
    } | DATABASES["default"].get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Pages are in neither of these: papers.caching keeps them in process memory.
_REDIS = {"BACKEND": "peerrev.core.redis_cache.ForgivingRedisCache", "LOCATION": REDIS_URL}
_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
_FILES = {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": DATA_DIR / "cache"}
CACHES = {
    "default": _REDIS if REDIS_URL else _MEMORY,  # users' rate limits
    "shared": _REDIS if REDIS_URL else _FILES,  # what background work and web processes tell each other
}

# Mail

vars().update(
    env.read("EMAIL_URL", env.mail, "", "an address like smtp+tls://user:password@host:587")
    if EMAIL_URL
    else env.mail("consolemail://")
)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.text("PEERREV_MAIL_FROM", "Peer Revenue <peerrev@localhost>")

# Accounts

SIGNUP_IS_OPEN, SIGNUP_DOMAINS = env.read(
    "PEERREV_SIGNUP", parse_signup, "open", "open, closed, or email domains such as lab.example"
)
TRUSTED_PROXIES = env.count("PEERREV_PROXIES", 0)
RATE_LIMIT_SCALE = env.number("PEERREV_RATE_LIMITS", 1)  # multiplies every limit; 0 lifts them

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 3600
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "reset_password": "accounts.forms.ResetForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.handles.VALIDATORS"
# A list of domains means something only if nobody gets in before proving their address.
ACCOUNT_EMAIL_VERIFICATION = "none" if not EMAIL_URL else "mandatory" if SIGNUP_DOMAINS else "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_EMAIL_NOTIFICATIONS = bool(EMAIL_URL)
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Peer Revenue: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# allauth locks one name after wrong passwords. Limits that answer 429 are in accounts.rate_limits, which can
# say how long they last.
ACCOUNT_RATE_LIMITS = RATE_LIMIT_SCALE > 0 and {
    "login_failed": "5/5m/key",
    **dict.fromkeys(["login", "signup", "reauthenticate", "change_password"]),
    **dict.fromkeys(["reset_password", "reset_password_from_key"]),
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Peer Revenue"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True  # accounts.views.two_factor asks for one confirmed address, not for all

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["peerrev.api.authentication.BearerToken"],
    "DEFAULT_PARSER_CLASSES": ["peerrev.api.guards.SmallJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["peerrev.api.guards.Throttle"],
    "UNICODE_JSON": False,  # an error may quote input that UTF-8 cannot encode
    "URL_FORMAT_OVERRIDE": None,
    "EXCEPTION_HANDLER": "peerrev.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Peer Revenue",
    "DESCRIPTION": (
        "Papers and prices need no token. For your own data, make a token in your settings and send it as "
        "`Authorization: Bearer <token>`. Amounts are exact decimal strings. In a list, follow `next` until "
        "it is null. An error has a `code` and a `detail`, and a 429 also has `Retry-After`."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "PATH_CONVERTER_OVERRIDES": {"arxiv_id": str, "day": {"type": "string", "format": "date"}},
    "POSTPROCESSING_HOOKS": [],  # choices stay beside their fields, and need no names of their own
}

# Logs

LOG_LEVEL = env.choice("PEERREV_LOG_LEVEL", ["debug", "info", "warning", "error"], "info").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"tidy": {"()": "peerrev.core.logs.Tidy"}},
    "formatters": {
        "line": {
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%S%z",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["tidy"]}},
    # Libraries speak only of trouble, unless asked for everything.
    "root": {"handlers": ["console"], "level": "WARNING" if LOG_LEVEL == "INFO" else LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},  # below that, it names addresses that hold secrets
        "bibtexparser": {"level": "CRITICAL"},  # it would quote pieces of a reader's file
        **{name: {"level": "WARNING"} for name in ("httpx", "httpcore")},  # they would quote a webhook
        "psycopg.pool": {"level": "ERROR"},  # it would report an outage once for each connection
        **{name: {"level": LOG_LEVEL} for name in ("peerrev", "market", "papers", "accounts")},
    },
}
