"""Whatever can change a score calls one of these, in its own transaction. They queue the score for the LMS."""

from sqlalchemy import ColumnElement, Connection, select

from app.lti import outbox
from app.storage.tables import assignments, seats

_SCORES = (
    select(seats.c.id.label("seat_id"), assignments.c.id.label("assignment_id"))
    .join_from(seats, assignments, assignments.c.class_id == seats.c.class_id)
    .where(assignments.c.assigned)
)


def after_run(connection: Connection, learner_id: int, slug: str) -> None:
    _announce(connection, seats.c.learner_id == learner_id, assignments.c.exercise == slug)


def after_merge(connection: Connection, learner_id: int) -> None:
    """The learner has gained a guest's runs."""
    _announce(connection, seats.c.learner_id == learner_id)


def after_seat_change(connection: Connection, seat_id: int) -> None:
    """The seat has been taken, emptied or returned to."""
    _announce(connection, seats.c.id == seat_id)


def after_adjustment(connection: Connection, seat_id: int, assignment_id: int) -> None:
    _announce(connection, seats.c.id == seat_id, assignments.c.id == assignment_id)


def after_assignment_change(connection: Connection, class_id: int, slug: str) -> None:
    """The exercise has been assigned, given other terms or regraded."""
    _announce(connection, assignments.c.class_id == class_id, assignments.c.exercise == slug)


def _announce(connection: Connection, *which: ColumnElement[bool]) -> None:
    outbox.add(connection, _SCORES.where(*which))
