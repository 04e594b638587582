"""One-time links that set an account's password: a new teacher's first one, or any forgotten one."""

from datetime import timedelta

from sqlalchemy import Connection, delete, insert, select, update

from app.accounts import accounts, teachers
from app.accounts.accounts import Credential
from app.accounts.learners import ACCOUNT, Account, digest, new_token
from app.accounts.sessions import Browser
from app.clock import now
from app.errors import ConflictError, MissingError
from app.storage import tables
from app.storage.tables import links

DAYS = 7
NAMESAKE = "Another account with this email has this password. Choose a different one."


def issue(connection: Connection, learner_id: int, seat_id: int | None = None) -> str:
    """Gives the link's path, and voids any earlier one. A teacher's link lasts only as long as the seat."""
    token = new_token()
    connection.execute(delete(links).where(links.c.learner_id == learner_id))
    values = {"token_hash": digest(token), "seat_id": seat_id, "expires_at": now() + timedelta(days=DAYS)}
    connection.execute(insert(links).values(learner_id=learner_id, **values))
    return f"/password/{token}"


def find(connection: Connection, token: str) -> Account:
    query = select(*ACCOUNT).join(links, links.c.learner_id == tables.accounts.c.learner_id)
    row = connection.execute(query.where(links.c.token_hash == digest(token), links.c.expires_at > now())).first()
    if row is None:
        raise MissingError("This link has been used, replaced or has expired. Ask for a new one.")
    return Account(*row)


def redeem(
    connection: Connection, browser: Browser, token: str, password_hash: str, namesake: Credential | None
) -> None:
    """`namesake` is another account with the same email that this password opens."""
    account = find(connection, token)
    learner_id = _promote(connection, account, accounts.confirm(connection, namesake)) if namesake else account.id
    accounts.set_password(connection, browser, learner_id, password_hash)


def _promote(connection: Connection, invited: Account, own: Account) -> int:
    """A new teacher who gives the password of the account that they already had keeps that account."""
    if not invited.teacher or accounts.has_password(connection, invited.id):
        raise ConflictError(NAMESAKE)
    theirs = tables.accounts.c.learner_id == own.id
    connection.execute(update(tables.accounts).where(theirs).values(teacher=True, keeper_id=None))
    teachers.remove(connection, invited, successor=own)
    return own.id
