"""Which verdict of a run is in force. Everything that shows or counts one asks here.

In a class it is that of the class's applied regrade, where that has graded the run, and otherwise the run's own.
On the learner's own pages it is the best that any of their classes gives the run.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, FromClause, Join, and_, exists, func, or_, select

from app.runs import progress
from app.runs.credit import FULL
from app.runs.progress import Progress
from app.runs.run import Regraded, RegradeSummary, RunSummary, Status
from app.storage.tables import Stage, assignments, classes, regrade_reports, regraded, regrades, runs, seats, staff
from grader.job import Mode
from grader.report import Report

APPLIED = regrades.c.stage == Stage.APPLIED
SEEN_FROM_SEAT = and_(
    runs.c.learner_id == seats.c.learner_id,
    runs.c.mode == Mode.TESTS,
    or_(seats.c.left_at.is_(None), runs.c.created_at <= seats.c.left_at),
)
ASSIGNED = (
    exists()
    .where(assignments.c.class_id == seats.c.class_id, assignments.c.exercise == runs.c.exercise)
    .where(assignments.c.assigned)
    .correlate(seats, runs)
)
SAME_CODE = and_(
    regrade_reports.c.regrade_id == regraded.c.regrade_id, regrade_reports.c.code_hash == regraded.c.code_hash
)

# These three are for a query that selects from `in_class()`.
# A run that met a grader error has no verdict until a regrade gives it one.
IS_REGRADED = regraded.c.credit.is_not(None)
HAS_VERDICT = or_(runs.c.status == Status.FINISHED, IS_REGRADED)
CREDIT = func.coalesce(regraded.c.credit, runs.c.credit)

_NEVER = datetime.min.replace(tzinfo=UTC)


def in_class(in_force: ColumnElement[bool] = APPLIED) -> Join:
    """A join with one row for each seat and each of its runs that the class sees, with any regrade of that run."""
    return _with_regrade(seats.join(runs, SEEN_FROM_SEAT), in_force)


def own_progress(connection: Connection, learner_id: int | None) -> dict[str, Progress]:
    """The learner's progress by slug, less the solutions that regrades have taken away."""
    standing = progress.load(connection, learner_id)
    if not any(each.solved for each in standing.values()):
        return standing
    theirs = select(regrades.c.exercise).join(seats, seats.c.class_id == regrades.c.class_id)
    doubted = set(connection.scalars(theirs.where(seats.c.learner_id == learner_id, APPLIED)))
    if doubted:
        solving = (runs.c.learner_id == learner_id, runs.c.exercise.in_(doubted), CREDIT == FULL)
        doubted -= set(connection.scalars(select(runs.c.exercise).select_from(_in_each_class()).where(*solving)))
    return {slug: replace(each, revoked=each.solved and slug in doubted) for slug, each in standing.items()}


def regrades_of(
    connection: Connection, run_ids: Collection[UUID], *, class_id: int | None = None, staff_id: int | None = None
) -> defaultdict[UUID, list[Regraded]]:
    """Each run's applied regrades: in all of its owner's classes, in one, or in those of a member of staff."""
    verdicts = _in_each_class().outerjoin(regrade_reports, SAME_CODE).join(classes, classes.c.id == seats.c.class_id)
    query = select(runs.c.id, classes.c.name, regrades.c.applied_at, regrade_reports.c.report)
    query = query.add_columns(CREDIT.label("credit")).select_from(verdicts).where(runs.c.id.in_(run_ids), HAS_VERDICT)
    if class_id is not None:
        query = query.where(classes.c.id == class_id)
    if staff_id is not None:
        query = query.where(classes.c.id.in_(select(staff.c.class_id).where(staff.c.learner_id == staff_id)))
    found: defaultdict[UUID, list[Regraded]] = defaultdict(list)
    decided = set()
    # Of verdicts with the same credit, the newest is the one to show.
    rows = connection.execute(query).all()
    for row in sorted(rows, key=lambda row: (row.credit, row.applied_at if row.report else _NEVER), reverse=True):
        if row.report:
            report = Report.model_validate_json(row.report)
            found[row.id].append(Regraded(row.name, row.applied_at, report, in_force=row.id not in decided))
        decided.add(row.id)
    return found


def with_regrades(connection: Connection, history: list[RunSummary], class_id: int | None = None) -> list[RunSummary]:
    found = regrades_of(connection, [each.id for each in history], class_id=class_id)
    return [each.model_copy(update={"regrades": [*map(RegradeSummary.of, found[each.id])]}) for each in history]


def _in_each_class() -> Join:
    """A run appears once for each class that counts it, or once with its own verdict where none does."""
    return _with_regrade(runs.outerjoin(seats, and_(SEEN_FROM_SEAT, ASSIGNED)), APPLIED)


def _with_regrade(seats_and_runs: FromClause, in_force: ColumnElement[bool]) -> Join:
    of_the_class = and_(regrades.c.class_id == seats.c.class_id, regrades.c.exercise == runs.c.exercise, in_force)
    of_the_run = and_(regraded.c.regrade_id == regrades.c.id, regraded.c.run_number == runs.c.number)
    return seats_and_runs.outerjoin(regrades, of_the_class).outerjoin(regraded, of_the_run)
