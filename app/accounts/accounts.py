"""Accounts: a learner with a name, and with an email and a password or with a platform's identity.

No mail confirms an email, so holding one proves nothing and must keep nobody out. Signing up needs a free
email, but a roster's link and the operator can make a second account with a taken one. Such namesakes share
nothing, and their passwords tell them apart.
"""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, delete, insert, select, update

from app.accounts import learners, sessions
from app.accounts.learners import ACCOUNT, Account
from app.accounts.sessions import Browser
from app.errors import ConflictError
from app.storage import tables
from app.storage.tables import accounts

# The most accounts with one email. Signing in tries the password on each of them.
NAMESAKES = 5


@dataclass(frozen=True)
class Credential:
    """Proof that someone has typed this account's password."""

    learner_id: int
    password_hash: str


@dataclass(frozen=True)
class Newcomer:
    """Someone who is making an account."""

    name: str
    email: str
    password_hash: str
    keeps_work: bool
    """The guest's work in this browser is theirs."""


def sign_up(connection: Connection, browser: Browser, newcomer: Newcomer, keeper_id: int | None = None) -> Account:
    if holders(connection, newcomer.email):
        raise ConflictError("An account already has this email. Sign in, or open the link from your teacher.")
    return create(connection, browser, newcomer, keeper_id)


def create(connection: Connection, browser: Browser, newcomer: Newcomer, keeper_id: int | None) -> Account:
    """Makes the account, also where its email is taken, and signs the browser in."""
    if len(holders(connection, newcomer.email)) >= NAMESAKES:
        raise ConflictError(f"{NAMESAKES} accounts have this email, which is the limit. Sign in to one of them.")
    guest_id = sessions.guest_in(connection, browser.learner) if newcomer.keeps_work else None
    learner_id = guest_id or learners.add(connection)
    connection.execute(update(tables.learners).where(tables.learners.c.id == learner_id).values(idle_since=None))
    values = {"name": newcomer.name, "email": newcomer.email, "password_hash": newcomer.password_hash}
    connection.execute(insert(accounts).values(learner_id=learner_id, keeper_id=keeper_id, **values))
    sessions.begin(connection, browser, learner_id)
    return Account(learner_id, newcomer.name, newcomer.email, teacher=False)


def sign_in(connection: Connection, browser: Browser, credential: Credential) -> Account:
    account = confirm(connection, credential)
    sessions.begin(connection, browser, account.id)
    return account


def confirm(connection: Connection, credential: Credential) -> Account:
    """Raises unless the password is still the one that was checked. It may have been reset during the slow check."""
    same = (accounts.c.learner_id == credential.learner_id, accounts.c.password_hash == credential.password_hash)
    row = connection.execute(select(*ACCOUNT).where(*same)).first()
    if row is None:
        raise ConflictError("This account's password has just been changed.")
    return Account(*row)


def change_password(connection: Connection, browser: Browser, credential: Credential, password_hash: str) -> None:
    set_password(connection, browser, confirm(connection, credential).id, password_hash)


def set_password(connection: Connection, browser: Browser, learner_id: int, password_hash: str) -> None:
    """Ends the account's other sessions, its tokens and its reset link, and leaves this browser signed in."""
    connection.execute(update(accounts).where(accounts.c.learner_id == learner_id).values(password_hash=password_hash))
    connection.execute(delete(tables.links).where(tables.links.c.learner_id == learner_id))
    sessions.begin(connection, browser, learner_id)
    sessions.end_others(connection, learner_id, learners.digest(browser.next_token))


def add_teacher(connection: Connection, email: str, name: str | None) -> Account:
    """Never promotes an existing account with this email, since anyone could have signed up with it."""
    if teacher := find_teacher(connection, email):
        rename(connection, teacher.id, name or teacher.name)
        return replace(teacher, name=name or teacher.name)
    teacher = Account(learners.add(connection), name or email.partition("@")[0], email, teacher=True)
    connection.execute(insert(accounts).values(learner_id=teacher.id, name=teacher.name, email=email, teacher=True))
    return teacher


def find_teacher(connection: Connection, email: str) -> Account | None:
    return next((each for each in with_email(connection, email) if each.teacher), None)


def with_email(connection: Connection, email: str) -> list[Account]:
    rows = connection.execute(select(*ACCOUNT).where(accounts.c.email == email).order_by(accounts.c.learner_id))
    return [Account(*row) for row in rows]


def holders(connection: Connection, email: str) -> list[Account]:
    """The accounts that sign in with this email, and a new teacher's that will. One that an LMS made does not."""
    return [each for each in with_email(connection, email) if each.teacher or has_password(connection, each.id)]


def has_password(connection: Connection, learner_id: int | None) -> bool:
    return bool(connection.scalar(select(accounts.c.password_hash.is_not(None)).filter_by(learner_id=learner_id)))


def credentials(connection: Connection, email: str) -> list[Credential]:
    query = select(accounts.c.learner_id, accounts.c.password_hash).where(accounts.c.email == email)
    rows = connection.execute(query.order_by(accounts.c.learner_id))
    return [Credential(*row) for row in rows if row.password_hash]


def rename(connection: Connection, learner_id: int, name: str) -> None:
    """Also renames the learner in classes that they joined by link. A roster's name is the teacher's to change."""
    connection.execute(update(accounts).where(accounts.c.learner_id == learner_id).values(name=name))
    seats = tables.seats
    connection.execute(update(seats).where(seats.c.learner_id == learner_id, ~seats.c.listed).values(name=name))
