"""Who changed a class's scores, deadlines and staff, and when. Entries are text, so they outlast what they name."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Connection, insert, or_, select

from app.accounts.learners import Account
from app.clock import now
from app.storage.tables import change_log, seats

PAGE = 200
OPERATOR = "The site’s operator"


@dataclass(frozen=True)
class Entry:
    id: int
    made_at: datetime
    made_by: str
    change: str


def record(connection: Connection, class_id: int, by: str, change: str, seat_id: int | None = None) -> None:
    connection.execute(
        insert(change_log).values(class_id=class_id, seat_id=seat_id, made_at=now(), made_by=by, change=change)
    )


def newest(connection: Connection, class_id: int, about: ColumnElement[bool], before: int | None = None) -> list[Entry]:
    """One page of entries: those about the whole class, and those about a seat that meets `about`."""
    entry = change_log.c
    query = select(entry.id, entry.made_at, entry.made_by, entry.change).outerjoin(seats)
    query = query.where(entry.class_id == class_id, or_(entry.seat_id.is_(None), about))
    if before is not None:
        query = query.where(entry.id < before)
    return [Entry(*row) for row in connection.execute(query.order_by(entry.id.desc()).limit(PAGE))]


def name(account: Account) -> str:
    return f"{account.name} ({account.email})" if account.email else account.name


def in_words(value: datetime | float | None) -> str:
    if value is None:
        return "none"
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.10g}"
