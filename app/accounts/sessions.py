"""Which browsers are signed in. A guest's work is set aside at sign-in, and comes back at sign-out."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, insert, select, update

from app.accounts.learners import Learner, digest
from app.clock import now
from app.storage.tables import accounts, lti_tickets, sessions, tokens


@dataclass(frozen=True)
class Browser:
    """A session that is replaced at sign-in or sign-out. It gets a new token, so a copy of the old one is worthless."""

    learner: Learner
    next_token: str


def begin(connection: Connection, browser: Browser, learner_id: int) -> None:
    guest_id = guest_in(connection, browser.learner)
    _replace(connection, browser, learner_id, guest_id)


def end(connection: Connection, browser: Browser) -> None:
    _replace(connection, browser, guest_in(connection, browser.learner), None)


def end_others(connection: Connection, learner_id: int, token_hash: str) -> None:
    """Signs out every other browser, and revokes the account's personal tokens and LTI tickets.

    As at any sign-out, a browser goes back to the guest who was set aside in it.
    """
    for table in (tokens, lti_tickets):
        connection.execute(delete(table).where(table.c.learner_id == learner_id))
    others = (sessions.c.learner_id == learner_id, sessions.c.token_hash != token_hash)
    set_aside = sessions.c.guest_id.is_not(None) & sessions.c.guest_id.not_in(select(accounts.c.learner_id))
    connection.execute(update(sessions).where(*others, set_aside).values(learner_id=sessions.c.guest_id, guest_id=None))
    connection.execute(delete(sessions).where(*others))


def count(connection: Connection, learner_id: int | None) -> int:
    return connection.execute(select(func.count()).where(sessions.c.learner_id == learner_id)).scalar_one()


def guest_in(connection: Connection, learner: Learner) -> int | None:
    """The guest who is using this browser, or who was until it signed in."""
    guest_id = func.coalesce(sessions.c.guest_id, sessions.c.learner_id)
    query = select(guest_id).where(
        sessions.c.token_hash == learner.token_hash, ~select(accounts).where(accounts.c.learner_id == guest_id).exists()
    )
    found: int | None = connection.scalar(query)
    return found


def _replace(connection: Connection, browser: Browser, learner_id: int | None, guest_id: int | None) -> None:
    connection.execute(delete(sessions).where(sessions.c.token_hash == browser.learner.token_hash))
    if learner_id is not None:
        values = {"learner_id": learner_id, "guest_id": guest_id, "created_at": now()}
        connection.execute(insert(sessions).values(token_hash=digest(browser.next_token), **values))
