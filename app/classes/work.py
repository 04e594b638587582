"""The runs that a class's staff read: their code, and the report that is in force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, Select, case, func, select

from app.classes import grades, memberships, verdicts
from app.classes.assignments import Assignment
from app.classes.memberships import Group, Seat
from app.classes.verdicts import ASSIGNED, CREDIT, HAS_VERDICT, IS_REGRADED, SAME_CODE, SEEN_FROM_SEAT
from app.errors import MissingError
from app.runs import credit
from app.runs import runs as run_records
from app.runs.run import Run, RunSummary
from app.storage.tables import regrade_reports, regrades, runs, seats, staff
from grader.report import Report

BATCH = 50

Wanted = dict[int, Seat]
"""The numbers of some runs, each with the seat of its learner."""


@dataclass(frozen=True)
class Work:
    """A run, with the report that is in force in its learner's class."""

    seat: Seat
    id: UUID
    """The run's."""
    created_at: datetime
    regraded: bool
    version: str
    code: str
    report: str
    """JSON."""

    def parts(self) -> list[credit.Part]:
        return credit.parts(Report.model_validate_json(self.report))


def counted_run(connection: Connection, seat: Seat, assignment: Assignment) -> Work | None:
    """The run that the learner's score comes from. A deleted account has none."""
    return next(_read(connection, _counted(connection, seat.alone, [seat], assignment)), None)


def counted_code(
    connection: Connection, group: Group, assignments: list[Assignment]
) -> Iterator[tuple[Seat, Assignment, datetime, str]]:
    """The time and the code of every run that a score comes from. No report is read."""
    everyone = memberships.of_group(connection, group)
    for assignment in assignments:
        for batch in _batches(_counted(connection, group, everyone, assignment)):
            query = select(runs.c.number, runs.c.created_at, runs.c.code).where(runs.c.number.in_(batch))
            for number, created_at, code in connection.execute(query):
                yield batch[number], assignment, created_at, code


def history(connection: Connection, seat: Seat, assignment: Assignment, before: UUID | None) -> list[RunSummary]:
    """One page of the learner's runs, each with what this class's regrade made of it."""
    page = run_records.history(connection, seat.learner_id, assignment.slug, before, until=seat.left_at)
    return verdicts.with_regrades(connection, page, class_id=seat.class_id)


def find_run(connection: Connection, seat: Seat, assignment: Assignment, run_id: UUID) -> Run:
    this = (seats.c.id == seat.id, runs.c.id == run_id, runs.c.exercise == assignment.slug)
    owner = connection.scalar(select(runs.c.learner_id).join(seats, SEEN_FROM_SEAT).where(*this))
    if run := run_records.find(connection, owner, run_id):
        return run
    raise MissingError("This learner has no such run.")


def last_runs(connection: Connection, group: Group, wanted: list[Seat], assignment: Assignment) -> Iterator[Work]:
    """The last graded run of each `wanted` learner of the group, newest first."""
    by_id, last = {seat.id: seat for seat in wanted}, func.max(runs.c.number)
    query = _graded_runs(group, assignment).add_columns(last).group_by(seats.c.id).order_by(last.desc())
    rows = connection.execute(query)
    return _read(connection, {number: by_id[seat_id] for seat_id, number in rows if seat_id in by_id})


def owner_for_staff(connection: Connection, account_id: int, run_id: UUID) -> int | None:
    """The id of the run's owner, if the account is on the staff of a class that may see the run."""
    theirs = seats.c.class_id.in_(select(staff.c.class_id).where(staff.c.learner_id == account_id))
    query = select(runs.c.learner_id).join(seats, SEEN_FROM_SEAT).where(runs.c.id == run_id, theirs, ASSIGNED)
    owner: int | None = connection.scalar(query)
    return owner


def _counted(connection: Connection, group: Group, everyone: list[Seat], assignment: Assignment) -> Wanted:
    """A score knows only the time and the credit of its run, so the run is found by those."""
    book = grades.gradebook(connection, group, [assignment])
    query = _graded_runs(group, assignment).add_columns(runs.c.created_at, CREDIT, runs.c.number)
    numbers = {(seat_id, (at, credit)): number for seat_id, at, credit, number in connection.execute(query)}
    counted = ((seat, book.grade(seat, assignment).score.counted) for seat in everyone)
    return {numbers[seat.id, run]: seat for seat, run in counted if run and (seat.id, run) in numbers}


def _graded_runs(group: Group, assignment: Assignment) -> Select[*tuple[Any, ...]]:
    query: Select[*tuple[Any, ...]] = select(seats.c.id).select_from(verdicts.in_class())
    return query.where(group.has_seat, runs.c.exercise == assignment.slug, HAS_VERDICT)


def _read(connection: Connection, wanted: Wanted) -> Iterator[Work]:
    version = case((IS_REGRADED, regrades.c.version), else_=runs.c.version)
    report = func.coalesce(regrade_reports.c.report, runs.c.report)
    query = select(runs.c.number, runs.c.id, runs.c.created_at, IS_REGRADED, version, runs.c.code, report)
    query = query.select_from(verdicts.in_class().outerjoin(regrade_reports, SAME_CODE))
    for batch in _batches(wanted):
        these = (seats.c.id.in_([seat.id for seat in batch.values()]), runs.c.number.in_(batch))
        found: dict[int, Sequence[Any]] = {row.number: row[1:] for row in connection.execute(query.where(*these))}
        yield from (Work(seat, *found[number]) for number, seat in batch.items() if number in found)


def _batches(wanted: Wanted) -> Iterator[Wanted]:
    """Code and reports are large, so only a few are held at a time."""
    pairs = list(wanted.items())
    return (dict(pairs[start : start + BATCH]) for start in range(0, len(pairs), BATCH))
