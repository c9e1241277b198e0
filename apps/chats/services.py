"""All that touches Apprise, which is slow to load. Nothing that leaves here quotes an address."""

import logging
import re
from collections.abc import Iterable

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat
from apprise.plugins import N_MGR, url_to_dict
from django.utils.translation import gettext as _

from apps.chats.models import Cause
from apps.chats.wording import Message
from apps.core import brand
from apps.core.refusals import Malformed

PATIENCE_SECONDS = 15
# These use the server's own desktop, log, printers or ports, or cannot work without its files.
LOCAL_SCHEMES = {
    *("dbus", "qt", "kde", "glib", "gio", "gnome", "macosx", "windows", "growl"),
    *("syslog", "rsyslog", "blink1", "cups", "cupss", "ipp", "ipps", "fcm", "vapid"),
}
FILE_OPTIONS = ("template", "keyfile", "subfile", "attach", "pgp", "pgpkey", "pgppub", "pgpprv")

_SCHEME = re.compile(r"([a-z0-9]+)://", re.IGNORECASE)
_STATUS = re.compile(r"error=([1-5]\d\d)\b")
_SYMPTOMS = {
    Cause.UNKNOWN_HOST: r"NameResolutionError|service not known|name resolution|getaddrinfo",
    Cause.CERTIFICATE: r"SSLError|\[SSL",
    Cause.SILENT: r"timed out",
    Cause.DENIED: r"\(53[045],",  # A mail server's refusals of a password.
    Cause.UNREACHABLE: r"Connection|Errno",
}

# Their lines can quote an address. Apprise's are read for the cause of a failure, and dropped.
for _name in ("apprise", "urllib3"):
    logging.getLogger(_name).propagate = False
logging.getLogger("apprise").setLevel(logging.DEBUG)


class Undelivered(Exception):
    def __init__(self, cause: Cause, status: int | None = None) -> None:
        super().__init__(f"{cause.value} (HTTP {status})" if status else cause.value)
        self.cause, self.status = cause, status


def name_of(address: str) -> str:
    """Such as "Slack". Refuses an address that cannot be used."""
    return str(_service_at(address).service_name)


def send(address: str, message: Message) -> None:
    try:
        service = _service_at(address)
    except Malformed:
        raise Undelivered(Cause.UNUSABLE) from None
    # Whatever the address asks for, waiting and trying again are the outbox's business.
    service.socket_connect_timeout = service.socket_read_timeout = PATIENCE_SECONDS
    service.retry, service.optional = 0, False
    if service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.MARKDOWN:
        # Apprise's own conversion would break the link, and let the lines run together.
        link = f"[{message.link}]({message.link})"
        body, body_format = "\n\n".join([*message.lines, link]), NotifyFormat.MARKDOWN
    else:
        body, body_format = "\n".join([*message.lines, message.link]), NotifyFormat.TEXT
    result = Apprise(service, asset=service.asset).notify(
        body, message.title, body_format=body_format, log_level=logging.DEBUG
    )
    if not result:
        raise _failure((entry.level, entry.message) for entry in result.logs())


def _service_at(address: str) -> NotifyBase:
    if not (start := _SCHEME.match(address)):
        raise Malformed(_("An address begins like slack:// or https://."))
    if re.search(r"\s|[,;][a-z0-9]+://", address, re.IGNORECASE) or not address.isprintable():
        raise Malformed(_("Give one address, with no spaces. Write a space in it as %20."))
    scheme = start[1].lower()
    if scheme in LOCAL_SCHEMES:
        raise Malformed(_("That kind of address acts on the server itself, so it is not allowed."))
    if scheme not in N_MGR and scheme not in ("http", "https"):
        raise Malformed(_("Apprise knows no such service. Check what comes before ://."))
    asset = AppriseAsset(
        app_id=brand.SOFTWARE,
        # Otherwise Apprise's picture would replace the one that the club gave its webhook.
        image_url_mask="",
        image_url_logo="",
        # With a time limit, it would send from a few threads that all chats share.
        service_timeout=0,
        async_mode=False,
    )
    try:
        parts = url_to_dict(address)  # type: ignore[no-untyped-call]
    except Exception:  # Each of its many parsers fails in its own way.
        parts = None
    for option in FILE_OPTIONS if parts else ():
        if option in parts.get("qsd", ()):
            raise Malformed(
                _("The option “%(option)s” reads the server’s files, so it is not allowed.")
                % {"option": option}
            )
    if parts and (service := Apprise.instantiate(parts, asset=asset)) is not None:
        return service
    if scheme not in N_MGR:
        raise Malformed(
            _("Apprise does not know this webhook. Use its service’s own form, or jsons://.")
        )
    if not N_MGR[scheme].enabled:
        raise Malformed(_("That service needs a package that is not installed."))
    raise Malformed(
        _("A part of this %(service)s address is missing or mistyped.")
        % {"service": N_MGR[scheme].service_name}
    )


def _failure(log: Iterable[tuple[str, str]]) -> Undelivered:
    # The other lines quote the post, whose words must not pass for symptoms.
    told = " ".join(
        text for level, text in log if level != "DEBUG" or re.match(r"[\w ]*Exception", text)
    )
    if found := _STATUS.search(told):
        status = int(found[1])
        if status in (401, 403, 404, 410):
            return Undelivered(Cause.DENIED, status)
        return Undelivered(Cause.BUSY if status == 429 or status >= 500 else Cause.REFUSED, status)
    causes = (cause for cause, symptom in _SYMPTOMS.items() if re.search(symptom, told))
    return Undelivered(next(causes, Cause.REFUSED))
