"""Who is asking. A guest gets a row only when there is something to keep."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from app.clock import now
from app.errors import ForbiddenError
from app.storage.tables import accounts, backlog, learners, sessions, staff, tokens


@dataclass(frozen=True)
class Account:
    id: int
    """The learner's."""
    name: str
    email: str
    """Empty where a platform has not given it."""
    teacher: bool
    """One of the site's teachers."""
    staff: bool = False
    """On the staff of some class."""


@dataclass(frozen=True)
class Learner:
    token_hash: str
    id: int | None
    """None for a guest who has saved nothing yet. It matches no row, so their queries come back empty."""
    account: Account | None = None
    """None for a guest."""
    by_token: bool = False
    """`token_hash` is that of a personal token, and not of a cookie."""


_IS_STAFF = exists().where(staff.c.learner_id == accounts.c.learner_id).correlate(accounts)
ACCOUNT = (accounts.c.learner_id, accounts.c.name, accounts.c.email, accounts.c.teacher, _IS_STAFF)


# Statements on a run's path are built once: building one takes longer than running it.
_FIND = select(sessions.c.learner_id).where(sessions.c.token_hash == bindparam("token_hash"))
_IDENTIFY = _FIND.add_columns(*ACCOUNT).outerjoin(accounts, accounts.c.learner_id == sessions.c.learner_id)
_HOLDER = select(tokens.c.learner_id).where(tokens.c.token_hash == bindparam("token_hash"))
_TOUCH = update(learners).where(learners.c.id == bindparam("learner"), learners.c.idle_since.is_not(None))


def identify(connection: Connection, token: str) -> Learner:
    token_hash = digest(token)
    row = connection.execute(_IDENTIFY, {"token_hash": token_hash}).first()
    if row is None:
        return Learner(token_hash, None)
    return Learner(token_hash, row[0], Account(*row[1:]) if row.email is not None else None)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(text: str) -> str:
    """A copy of the database must not let its reader pass as anyone. For a random token a fast hash will do."""
    return hashlib.sha256(text.encode()).hexdigest()


def register(connection: Connection, learner: Learner, *, for_good: bool = False) -> int:
    """Notes that the learner is active, and gives their id. A new guest gets their row here.

    A guest who stays idle is deleted in the end, unless some call has had `for_good`.
    """
    idle_since = None if for_good else now()
    if learner.by_token:
        holder: int | None = connection.scalar(_HOLDER, {"token_hash": learner.token_hash})
        if holder is None:
            raise ForbiddenError("This token has just been revoked.")
        return holder
    # Another request may have made or removed the row since `identify`.
    learner_id: int | None = connection.scalar(_FIND, {"token_hash": learner.token_hash})
    if learner_id is not None:
        connection.execute(_TOUCH, {"learner": learner_id, "idle_since": idle_since})
        return learner_id
    created = add(connection, idle_since)
    connection.execute(insert(sessions), {"token_hash": learner.token_hash, "learner_id": created, "created_at": now()})
    return created


def add(connection: Connection, idle_since: datetime | None = None) -> int:
    values = {"created_at": now(), "idle_since": idle_since}
    learner_id: int = connection.execute(insert(learners).returning(learners.c.id), values).scalar_one()
    return learner_id


def forget_idle_guests(connection: Connection, after: timedelta, keep: int) -> None:
    """Removes guests who never ran the tests: those idle for too long, and all but the latest `keep`."""
    idle_since = learners.c.idle_since
    surplus = select(learners.c.id).where(idle_since.is_not(None)).order_by(idle_since.desc()).offset(keep)
    connection.execute(
        delete(learners).where(
            (idle_since < now() - after) | learners.c.id.in_(surplus),
            learners.c.id.not_in(select(backlog.c.learner_id)),
        )
    )
