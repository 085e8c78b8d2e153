"""Mail, if a server is set for it. Each message is in French and in English."""

import asyncio
from urllib.parse import SplitResult, unquote, urlsplit

from coscribe.errors import Unavailable
from coscribe.settings import LOOPBACK, AccessSettings

_SECONDS = 15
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
            subject, *lines = (" ".join(each.format(**words).split()) for each in _MESSAGES[kind])
            body = "\n".join([*lines, "", self._settings.url + path, ""])
            await asyncio.to_thread(self._deliver, to, f"[Coscribe] {subject}", body)

    def _deliver(self, to: str, subject: str, body: str) -> None:
        import smtplib
        import ssl
        from email.message import EmailMessage
        from email.utils import formatdate, make_msgid

        url, tls = urlsplit(self._settings.smtp_url), ssl.create_default_context()
        host, message = url.hostname or "", EmailMessage()
        try:
            message["From"], message["To"], message["Subject"] = (
                self._settings.mail_from,
                to,
                subject,
            )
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
            raise MailFailed(f"The mail was not sent: {error}.") from None


def smtp_port(url: SplitResult) -> int:
    return url.port or (465 if url.scheme == "smtps" else 587)
