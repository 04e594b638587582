"""Where a class's learners stand on its assignments."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, false, func, insert, select, union_all

from app.classes import verdicts
from app.classes.assignments import Assignment
from app.classes.memberships import Group, Seat
from app.classes.scoring import Adjustment, Result, Score, Terms, score
from app.classes.verdicts import APPLIED, CREDIT, HAS_VERDICT
from app.runs.credit import FULL
from app.runs.run import Status
from app.storage.tables import adjustments, kept_results, runs, seats

_UNADJUSTED = Adjustment()
_KEPT = ("seat_id", "exercise", "credit", "first_at", "last_at", "attempts")

Level = tuple[int, str, float, datetime, datetime, int, bool]
"""One learner's runs of one exercise that got the same credit.

It has the columns of _KEPT, and then whether any of those runs solved the exercise before a regrade.
"""


class Grade(NamedTuple):
    score: Score
    terms: Terms
    """The assignment's, with the learner's extension."""
    adjustment: Adjustment
    attempts: int
    last_run_at: datetime | None
    solved_at: datetime | None
    revoked: bool
    """A run solved it, but this class's regrade has taken that away."""

    @property
    def late(self) -> bool:
        return self.terms.is_late(self.solved_at)

    @property
    def graded(self) -> bool:
        """Whether there is a run or an override. Without either, a score of 0 says nothing."""
        return bool(self.attempts) or self.adjustment.override is not None


@dataclass(frozen=True)
class Gradebook:
    """Works a grade out each time that it is asked for."""

    assignments: list[Assignment]
    _levels: dict[tuple[int, str], list[Level]]
    """By the seat's id and the slug."""
    _adjustments: dict[tuple[int, int], Adjustment]
    """By the ids of the seat and the assignment."""

    def grade(self, seat: Seat, assignment: Assignment) -> Grade:
        adjustment = self._adjustments.get((seat.id, assignment.id), _UNADJUSTED)
        return _grade(assignment.terms, adjustment, self._levels.get((seat.id, assignment.slug), ()))

    def row(self, seat: Seat) -> list[Grade]:
        return [self.grade(seat, each) for each in self.assignments]

    @staticmethod
    def total(row: list[Grade]) -> float:
        return round(sum(grade.score.points for grade in row), 2)

    @property
    def possible(self) -> float:
        return round(sum(each.terms.points for each in self.assignments), 2)


@dataclass(frozen=True)
class Tally:
    """How many learners have solved an assignment, and how many have tried and not solved it."""

    solved: int = 0
    stuck: int = 0


def gradebook(
    connection: Connection, group: Group, assignments: list[Assignment], in_force: ColumnElement[bool] = APPLIED
) -> Gradebook:
    """To preview a regrade that is not applied yet, give `in_force` a condition that picks it."""
    slugs = [each.slug for each in assignments]
    made = _levels(in_force).add_columns(func.max(runs.c.credit) == FULL).where(runs.c.exercise.in_(slugs))
    kept = select(*kept_results.c[_KEPT], false()).join(seats).where(kept_results.c.exercise.in_(slugs))
    levels: defaultdict[tuple[int, str], list[Level]] = defaultdict(list)
    for query in (made, kept):
        for row in connection.execute(query.where(group.has_seat)):
            level: Level = tuple(row)
            levels[level[0], level[1]].append(level)
    rows = connection.execute(select(adjustments).join(seats).where(group.has_seat))
    adjusted = {(row.seat_id, row.assignment_id): Adjustment(row.extended_to, row.override, row.note) for row in rows}
    return Gradebook(assignments, levels, adjusted)


def of_seat(connection: Connection, seat: Seat, assignment: Assignment) -> Grade:
    return gradebook(connection, seat.alone, [assignment]).grade(seat, assignment)


def tallies(connection: Connection, group: Group, assignments: list[Assignment]) -> dict[str, Tally]:
    """By slug. They need no score, so the database counts them, which is many times faster than a gradebook."""
    slugs = [each.slug for each in assignments]
    made = select(seats.c.id, runs.c.exercise, CREDIT).select_from(verdicts.in_class())
    made = made.where(group.has_seat, runs.c.exercise.in_(slugs), HAS_VERDICT)
    kept = select(*kept_results.c["seat_id", "exercise", "credit"]).join(seats).where(group.has_seat)
    seat_id, slug, credit = union_all(made, kept).subquery().c
    learners = func.count(seat_id.distinct())
    rows = connection.execute(select(slug, learners, learners.filter(credit == FULL)).group_by(slug))
    counted = {exercise: Tally(solved, tried - solved) for exercise, tried, solved in rows}
    return {each: counted.get(each, Tally()) for each in slugs}


def keep(connection: Connection, seat: Seat, slugs: Iterable[str]) -> None:
    """Copies what the seat's grades need from its account's runs, so that the grades outlast the account."""
    theirs = _levels(APPLIED).where(seats.c.id == seat.id, runs.c.exercise.in_(slugs))
    connection.execute(insert(kept_results).from_select(_KEPT, theirs))


def _levels(in_force: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """Of two runs with the same credit the later never earns more, so a score needs only the first run of a level."""
    level = (seats.c.id, runs.c.exercise, CREDIT)
    attempts = func.count().filter(runs.c.status == Status.FINISHED)
    query = select(*level, func.min(runs.c.created_at), func.max(runs.c.created_at), attempts)
    return query.select_from(verdicts.in_class(in_force)).where(HAS_VERDICT).group_by(*level)


def _grade(terms: Terms, adjustment: Adjustment, levels: Iterable[Level]) -> Grade:
    results, attempts, once_solved = [], 0, False
    last_run_at = solved_at = None
    for _, _, credit, first_at, last_at, count, solved in levels:
        results.append(Result(first_at, credit))
        attempts += count
        once_solved |= solved
        last_run_at = max(last_run_at, last_at) if last_run_at else last_at
        if credit == FULL:
            solved_at = min(solved_at, first_at) if solved_at else first_at
    # A run that only a regrade could grade is no attempt, unless it is all that the learner has.
    attempts = attempts or int(bool(results))
    revoked = once_solved and not solved_at
    extended = terms.extended(adjustment.extended_to)
    return Grade(score(terms, adjustment, results), extended, adjustment, attempts, last_run_at, solved_at, revoked)
