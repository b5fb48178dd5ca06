"""A real SMTP server on loopback: smtp_server.py plain|starttls|tls [CERTIFICATE KEY]

It prints its port, and then a line of JSON for each message, with bytes as a list.
"""

import asyncio
import email
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword

PASSWORD = b"open sesame; $HOME's #1 `key`"


class Printer:
    async def handle_DATA(self, _server: SMTP, _session: object, mail: Envelope) -> str:
        message = email.message_from_bytes(mail.content, policy=email.policy.default)
        leaves = (it for it in message.walk() if not it.is_multipart())
        parts = {it.get_content_type(): it.get_content() for it in leaves}
        head = {
            "from": mail.mail_from,
            "to": mail.rcpt_tos,
            "subject": message["subject"],
        }
        print(json.dumps(head | parts, default=list), flush=True)
        return "250 OK"


def check_login(*arguments: object) -> AuthResult:
    is_right = arguments[-1] == LoginPassword(b"me@example.org", PASSWORD)
    return AuthResult(success=is_right, handled=False)


async def serve(mode: str, certificate: str = "", key: str = "") -> None:
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    if certificate:
        tls.load_cert_chain(certificate, key)

    def protocol() -> SMTP:
        return SMTP(
            Printer(),
            hostname="localhost",
            tls_context=tls if mode == "starttls" else None,
            authenticator=check_login,
            auth_required=mode != "plain",
            auth_require_tls=False,
        )

    wrapping = tls if mode == "tls" else None
    loop = asyncio.get_running_loop()
    server = await loop.create_server(protocol, "127.0.0.1", 0, ssl=wrapping)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(serve(*sys.argv[1:]))
