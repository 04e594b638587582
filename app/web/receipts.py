"""Keeps the answer to each form in the database, so that any node can give it again. See `sent_twice.py`.

An answer may hold a new cookie or a one-time link, and a form may hold a password. So a receipt's id and its encryption
key are both derived from the browser's cookie, which the database does not hold.
"""

import base64
import hmac
from dataclasses import dataclass
from datetime import timedelta

from cryptography.fernet import Fernet
from msgspec import msgpack
from sqlalchemy import Connection, delete, exists, insert, select

from app.clock import now
from app.storage.tables import receipts

# After this long without an answer, the node that took the form is taken to have died.
PATIENCE = timedelta(seconds=60)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    token: str
    """The browser's cookie from here on."""


@dataclass(frozen=True)
class Receipt:
    token: str
    """The cookie that came with the form."""
    form: bytes
    """A hash of the form's URL and fields."""

    @property
    def id(self) -> str:
        return self._derive(b"id").hex()

    @property
    def cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(self._derive(b"key")))

    def _derive(self, purpose: bytes) -> bytes:
        return hmac.digest(self.token.encode(), purpose + self.form, "sha256")


def claim(connection: Connection, receipt: Receipt) -> bool:
    """Says whether the form is new. If so, the caller carries it out, and then settles or releases the receipt."""
    connection.execute(delete(receipts).where(receipts.c.expires_at <= now()))
    if connection.scalar(select(exists().where(receipts.c.id == receipt.id))):
        return False
    connection.execute(insert(receipts).values(id=receipt.id, expires_at=now() + PATIENCE))
    return True


def is_pending(connection: Connection, receipt: Receipt) -> bool:
    unanswered = exists().where(receipts.c.id == receipt.id, receipts.c.answer.is_(None), receipts.c.expires_at > now())
    return bool(connection.scalar(select(unanswered)))


def answer(connection: Connection, receipt: Receipt) -> Answer | None:
    sealed = connection.scalar(select(receipts.c.answer).where(receipts.c.id == receipt.id))
    return msgpack.decode(receipt.cipher.decrypt(sealed), type=Answer) if sealed else None


def settle(connection: Connection, receipt: Receipt, answer: Answer, cookies: set[str], kept_for: timedelta) -> None:
    """Keeps the answer for whoever sends the form again with one of `cookies`."""
    release(connection, receipt)
    for kept in (Receipt(token, receipt.form) for token in cookies):
        sealed = kept.cipher.encrypt(msgpack.encode(answer)).decode()
        connection.execute(insert(receipts).values(id=kept.id, answer=sealed, expires_at=now() + kept_for))


def release(connection: Connection, receipt: Receipt) -> None:
    connection.execute(delete(receipts).where(receipts.c.id == receipt.id))
