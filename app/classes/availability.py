"""What a class keeps from people: an exercise that is for classes only, and notes that are held."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, or_, select, union

from app.accounts.learners import Account
from app.classes import assignments, scoring
from app.clock import now
from app.storage import tables
from app.storage.tables import adjustments, classes, seats, staff


@dataclass(frozen=True)
class Hold:
    class_name: str
    until: datetime


def open_to(connection: Connection, account: Account) -> set[str]:
    """The slugs that the account's classes show it: all of them to staff, and to a learner those that have opened."""
    set_ = tables.assignments.c
    assigned = select(set_.exercise).where(set_.assigned)
    teaching = assigned.join(staff, staff.c.class_id == set_.class_id).where(staff.c.learner_id == account.id)
    learning = assigned.join(seats, seats.c.class_id == set_.class_id).where(
        seats.c.learner_id == account.id,
        seats.c.left_at.is_(None),
        has_opened(),
    )
    return set(connection.scalars(union(teaching, learning)))


def has_opened() -> ColumnElement[bool]:
    """The SQL condition that an assignment has opened."""
    opens_at = tables.assignments.c.opens_at
    return or_(opens_at.is_(None), opens_at <= now())


def hold_on_notes(connection: Connection, learner_id: int, slug: str) -> Hold | None:
    """The longest hold in any of the learner's classes. One that they have left counts, since they can come back."""
    set_ = tables.assignments.c
    theirs = set_.class_id.in_(select(seats.c.class_id).where(seats.c.learner_id == learner_id))
    holds = []
    for each in assignments.where(connection, set_.exercise == slug, set_.assigned, set_.hold_notes, theirs):
        last = connection.scalar(select(func.max(adjustments.c.extended_to)).filter_by(assignment_id=each.id))
        until = each.terms.extended(last).ends_at
        if until and not scoring.has_passed(until, now()):
            holds.append(
                Hold(connection.execute(select(classes.c.name).filter_by(id=each.class_id)).scalar_one(), until)
            )
    return max(holds, key=lambda each: each.until, default=None)
