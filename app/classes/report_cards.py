"""What a learner sees of their classes."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from app.classes import assignments, classes, grades, memberships
from app.classes.assignments import Assignment
from app.classes.classes import Class
from app.classes.grades import Grade
from app.classes.memberships import Seat
from app.clock import now
from app.errors import MissingError

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class ReportCard:
    class_: Class
    seat: Seat
    grades: list[tuple[Assignment, Grade]]
    """On the assignments that have opened."""
    total: float
    possible: float

    def split(self, most: int) -> tuple[list[tuple[Assignment, Grade]], list[tuple[Assignment, Grade]]]:
        """The grades to show, and those to fold away. A list longer than `most` shows the work that is due soonest."""
        if len(self.grades) <= most:
            return self.grades, []
        pressing = sorted(self.grades, key=lambda each: (not _is_owed(each[1]), _deadline(each[1]) or _NEVER))[:most]
        return pressing, [each for each in self.grades if each not in pressing]


def of_learner(connection: Connection, learner_id: int) -> list[ReportCard]:
    """One for each class that the learner is in."""
    cards = []
    for seat in memberships.held_by(connection, learner_id):
        if not seat.left_at:
            shown = [each for each in assignments.of_class(connection, seat.class_id) if each.terms.is_open(now())]
            book = grades.gradebook(connection, seat.alone, shown)
            class_, row = classes.get(connection, seat.class_id), book.row(seat)
            cards.append(ReportCard(class_, seat, list(zip(shown, row, strict=True)), book.total(row), book.possible))
    return cards


def find(connection: Connection, learner_id: int, class_id: int, slug: str) -> tuple[ReportCard, Assignment, Grade]:
    for card in of_learner(connection, learner_id):
        for assignment, grade in card.grades:
            if (assignment.class_id, assignment.slug) == (class_id, slug):
                return card, assignment, grade
    raise MissingError("You have no such assignment.")


def owed(cards: list[ReportCard]) -> dict[str, datetime | None]:
    """By slug, the nearest deadline of each assignment that is not solved and can still earn points."""
    deadlines: dict[str, list[datetime | None]] = {}
    for assignment, grade in (each for card in cards for each in card.grades):
        if _is_owed(grade):
            deadlines.setdefault(assignment.slug, []).append(_deadline(grade))
    return {slug: min(filter(None, each), default=None) for slug, each in deadlines.items()}


def _is_owed(grade: Grade) -> bool:
    return not (grade.solved_at or grade.terms.is_closed(now()))


def _deadline(grade: Grade) -> datetime | None:
    return grade.terms.due_at or grade.terms.closes_at
