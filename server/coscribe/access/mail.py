"""Mail, if a server is set for it. Each message is in French and in English."""

import asyncio
import re
from urllib.parse import SplitResult, unquote, urlsplit

from coscribe.errors import Unavailable
from coscribe.settings import LOOPBACK, AccessSettings
from coscribe_document.causes import Cause, Explanation, keyed

_SECONDS = 15
_PART_OF_ADDRESS = r'[^@\s/<>,;:"()\[\]\\]'
_ADDRESS = re.compile(rf"{_PART_OF_ADDRESS}{{1,64}}@{_PART_OF_ADDRESS}{{1,255}}")
_ENCODED_WORD = "=?"
"""How an encoded word starts (RFC 2047). Decoded, it may hold anything, line ends included."""
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_LONGEST_PLAIN_SUBJECT = 200
_MESSAGES = {
    "invitation": (
        "Invitation",
        "{by} vous invite sur Coscribe. Ce lien sert une fois, pendant 7 jours.",
        "{by} invites you to Coscribe. This link works once, within 7 days.",
    ),
    "reset": (
        "Nouveau mot de passe / New password",
        "Ce lien permet de choisir un mot de passe, pendant 2 heures. Sinon, ignorez-le.",
        "This link lets you choose a password, within 2 hours. Otherwise, ignore it.",
    ),
    "comment": (
        "{title}",
        "{by} a écrit un commentaire qui vous concerne dans « {title} ».",
        "{by} wrote a comment that concerns you in “{title}”.",
    ),
    "share": ("{title}", "{by} partage « {title} » avec vous.", "{by} shares “{title}” with you."),
}


class MailFailed(Unavailable):
    code = "mail_failed"


class Mail:
    def __init__(self, settings: AccessSettings) -> None:
        self.is_set = bool(settings.smtp_url)
        self._settings = settings

    async def send(self, to: str, kind: str, path: str, **words: str) -> None:
        """The link starts with the address that is set, never with one that a request names."""
        if self.is_set:
            subject, *lines = (_one_line(each.format(**words)) for each in _MESSAGES[kind])
            body = "\n".join([*lines, "", self._settings.url + path, ""])
            await asyncio.to_thread(self._deliver, to, f"[Coscribe] {subject}", body)

    def _deliver(self, to: str, subject: str, body: str) -> None:
        import smtplib
        import ssl
        from email.message import EmailMessage
        from email.policy import default
        from email.utils import formatdate, make_msgid

        if not is_plain_address(to):
            raise MailFailed(
                "mail_address_ambiguous",
                "The mail was not sent: its address could be read as another.",
            )
        url = urlsplit(self._settings.smtp_url)
        host = url.hostname or ""
        tls = ssl.create_default_context()
        # Setting a header in the usual way, or folding it again, would decode its encoded words.
        message = EmailMessage(default.clone(refold_source="none"))
        try:
            message["From"] = self._settings.mail_from
            message["To"] = to
            message.set_raw("Subject", _as_header(subject))
            message["Date"] = formatdate()
            message["Message-ID"] = make_msgid(domain=urlsplit(self._settings.url).hostname)
            message.set_content(body)
            with (
                smtplib.SMTP_SSL(host, smtp_port(url), timeout=_SECONDS, context=tls)
                if url.scheme == "smtps"
                else smtplib.SMTP(host, smtp_port(url), timeout=_SECONDS)
            ) as server:
                if url.scheme == "smtp" and host not in LOOPBACK:
                    server.starttls(context=tls)
                if url.username:
                    server.login(unquote(url.username), unquote(url.password or ""))
                server.send_message(message)
        except (OSError, ValueError) as error:
            raise MailFailed.of(
                Explanation(f"The mail was not sent: {error}.", _cause_of(error))
            ) from None


def _cause_of(error: Exception) -> Cause:
    """Names the usual failures. The words of the mail server or of the system go with each."""
    import smtplib
    import ssl

    match error:
        case smtplib.SMTPAuthenticationError():
            return keyed("mail_login_refused", reason=error)
        case smtplib.SMTPRecipientsRefused():
            return keyed("mail_recipient_refused", reason=error)
        case ssl.SSLError():
            return keyed("mail_not_secure", reason=error)
        case smtplib.SMTPException() | ValueError():
            return keyed("mail_not_sent", reason=error)
    return keyed("mail_server_unreachable", reason=error)


def is_plain_address(address: str) -> bool:
    """Tells whether a header reads it as it is: with no comment, group or encoded word."""
    is_shaped = _ADDRESS.fullmatch(address) is not None
    return is_shaped and address.isprintable() and _ENCODED_WORD not in address


def _one_line(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def _as_header(subject: str) -> str:
    """Spells it in ASCII, so that a reader who decodes the header gets exactly these words."""
    from email.header import Header

    is_plain = subject.isascii() and _ENCODED_WORD not in subject
    if is_plain and len(subject) <= _LONGEST_PLAIN_SUBJECT:
        return subject
    return Header(subject, "utf-8", header_name="Subject").encode()


def smtp_port(url: SplitResult) -> int:
    return url.port or (465 if url.scheme == "smtps" else 587)
