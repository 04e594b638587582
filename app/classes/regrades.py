"""A teacher's regrades: starting one, seeing what it would change, and applying or discarding it.

A regrade belongs to one class and rewrites no run. So old reports are kept, and a learner's grade in another
class does not move. Its grading is in app.classes.regrade_work.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from sqlalchemy import Connection, case, delete, exists, func, insert, literal, or_, select, update

from app.classes import assignments, change_log, grades, memberships, score_changes, verdicts
from app.classes.assignments import Assignment
from app.classes.grades import Grade
from app.classes.memberships import Group, Seat
from app.classes.verdicts import APPLIED, CREDIT, HAS_VERDICT, IS_REGRADED, SAME_CODE, SEEN_FROM_SEAT
from app.clock import now
from app.errors import ConflictError
from app.runs import progress
from app.runs.credit import FULL
from app.runs.run import Status
from app.storage import tables
from app.storage.columns import Serial
from app.storage.tables import Stage, regrade_reports, regraded, regrades, runs, seats
from grader.catalog import Exercise
from grader.report import Report

_ENDED = runs.c.status.in_([Status.FINISHED, Status.GRADER_ERROR])


@dataclass(frozen=True)
class Regrade:
    """A regrade that is neither applied nor discarded, with counts of its runs."""

    id: int
    version: str
    total: int
    done: int
    graded: int
    """The runs that are done, and met no grader error."""
    blocking: int
    """The runs that met a grader error, though they had a verdict before. These keep the regrade from being applied.

    A run that never had a verdict does not, since it may never get one.
    """

    @property
    def ready(self) -> bool:
        return self.done == self.total and not self.blocking


@dataclass(frozen=True)
class Need:
    """How many of a class's runs of one exercise a regrade could change."""

    outdated: int
    """Runs that another version graded."""
    ungraded: int
    """Runs that met a grader error."""


@dataclass(frozen=True)
class Change:
    seat: Seat
    before: Grade
    after: Grade


@dataclass(frozen=True)
class NewReport:
    stage: Stage
    applied_at: datetime | None
    report: Report


def needs(connection: Connection, class_id: int, exercises: Collection[Exercise]) -> dict[str, Need]:
    """By slug."""
    today = {each.slug: each.version for each in exercises}
    version = case((IS_REGRADED, regrades.c.version), (HAS_VERDICT, runs.c.version)).label("graded_by")
    query = select(runs.c.exercise, version, func.count()).select_from(verdicts.in_class())
    query = query.where(seats.c.class_id == class_id, runs.c.exercise.in_(today), _ENDED)
    outdated: Counter[str] = Counter()
    ungraded: Counter[str] = Counter()
    for slug, graded_by, count in connection.execute(query.group_by(runs.c.exercise, "graded_by")):
        if graded_by != today[slug]:
            (ungraded if graded_by is None else outdated)[slug] += count
    return {slug: Need(outdated[slug], ungraded[slug]) for slug in today}


def find_open(connection: Connection, class_id: int) -> dict[str, Regrade]:
    """By slug."""
    new, begun = regraded.alias(), regrades.alias()
    counts = (func.count(new.c.run_number), func.count(new.c.code_hash), func.count(new.c.solved))
    failed = new.c.code_hash.is_not(None) & new.c.solved.is_(None)
    had_verdict = select(runs.c.number).select_from(verdicts.in_class())
    had_verdict = had_verdict.where(seats.c.class_id == class_id, runs.c.number == new.c.run_number, HAS_VERDICT)
    blocking = func.count(case((failed, had_verdict.scalar_subquery())))
    own = (begun.c.exercise, begun.c.id, begun.c.version)
    query = select(*own, *counts, blocking).outerjoin_from(begun, new).group_by(*own)
    rows = connection.execute(query.where(begun.c.class_id == class_id, begun.c.stage == Stage.OPEN))
    return {row.exercise: Regrade(*row[1:]) for row in rows}


def start(connection: Connection, class_id: int, exercise: Exercise) -> None:
    """If a regrade is open for this version already, this retries its grader errors and adds any runs it lacks."""
    regrade = find_open(connection, class_id).get(exercise.slug)
    if regrade and regrade.version == exercise.version:
        regrade_id = regrade.id
    else:
        discard(connection, class_id, exercise.slug)
        values = {"class_id": class_id, "exercise": exercise.slug, "version": exercise.version, "stage": Stage.OPEN}
        regrade_id = connection.execute(insert(regrades).returning(regrades.c.id), values).scalar_one()
    ours = regraded.c.regrade_id == regrade_id
    connection.execute(delete(regraded).where(ours, regraded.c.solved.is_(None)))
    wanted = select(runs.c.number, literal(regrade_id, Serial)).join_from(seats, runs, SEEN_FROM_SEAT)
    wanted = wanted.where(
        seats.c.class_id == class_id,
        runs.c.exercise == exercise.slug,
        _ENDED,
        or_(runs.c.version != exercise.version, runs.c.status == Status.GRADER_ERROR),
        ~exists().where(ours, regraded.c.run_number == runs.c.number),
    )
    connection.execute(insert(regraded).from_select(["run_number", "regrade_id"], wanted))


def changes(connection: Connection, assignment: Assignment, regrade_id: int) -> list[Change]:
    """The learners whose score, or time of first solution, the regrade would change."""
    group = Group(assignment.class_id)
    before, after = (
        grades.gradebook(connection, group, [assignment], each) for each in (APPLIED, regrades.c.id == regrade_id)
    )
    everyone = (
        Change(seat, before.grade(seat, assignment), after.grade(seat, assignment))
        for seat in memberships.of_group(connection, group)
    )
    return [
        each
        for each in everyone
        if (each.before.solved_at, each.before.score.points) != (each.after.solved_at, each.after.score.points)
    ]


def apply(connection: Connection, class_id: int, exercise: Exercise, regrade_id: int, by: str) -> None:
    in_force = (regrades.c.class_id == class_id, regrades.c.exercise == exercise.slug, APPLIED)
    if connection.scalar(select(regrades.c.id).where(*in_force)) == regrade_id:
        return
    regrade = find_open(connection, class_id).get(exercise.slug)
    if regrade is None or regrade.id != regrade_id:
        raise ConflictError("This regrade has been discarded or replaced.")
    if regrade.version != exercise.version:
        raise ConflictError("The exercise or its grader has changed since this regrade began. Start another.")
    if not regrade.ready:
        raise ConflictError("This regrade has runs that are not graded yet.")
    _log(connection, assignments.find(connection, class_id, exercise.slug), regrade_id, by)
    connection.execute(update(regrades).where(*in_force).values(stage=Stage.SUPERSEDED))
    connection.execute(update(regrades).filter_by(id=regrade_id).values(stage=Stage.APPLIED, applied_at=now()))
    _open_notes(connection, class_id, exercise.slug)
    score_changes.after_assignment_change(connection, class_id, exercise.slug)


def discard(connection: Connection, class_id: int, slug: str) -> None:
    connection.execute(delete(regrades).filter_by(class_id=class_id, exercise=slug, stage=Stage.OPEN))


def reports(connection: Connection, run_id: UUID, class_id: int | None = None) -> list[NewReport]:
    """The run's reports from applied regrades, oldest first. With `class_id`: from that class's, applied or open."""
    which = regrades.c.stage != Stage.OPEN if class_id is None else regrades.c.class_id == class_id
    query = select(regrades.c.stage, regrades.c.applied_at, regrade_reports.c.report)
    query = query.select_from(runs.join(regraded).join(regrades).join(regrade_reports, SAME_CODE))
    rows = connection.execute(query.where(runs.c.id == run_id, which).order_by(regrades.c.id))
    return [NewReport(row.stage, row.applied_at, Report.model_validate_json(row.report)) for row in rows]


def forget_unused_reports(connection: Connection) -> None:
    """A report quotes code, so it is deleted once no run with that code is left."""
    connection.execute(delete(regrade_reports).where(~select(regraded).where(SAME_CODE).exists()))


def _log(connection: Connection, assignment: Assignment, regrade_id: int, by: str) -> None:
    change_log.record(connection, assignment.class_id, by, f"Applied a regrade of {assignment.title}.")
    for each in changes(connection, assignment, regrade_id):
        before, after = (change_log.in_words(grade.score.points) for grade in (each.before, each.after))
        if before != after:
            change = f"Changed the score of {each.seat.name} for {assignment.title} from {before} to {after}: regraded."
            change_log.record(connection, assignment.class_id, by, change, each.seat.id)


def _open_notes(connection: Connection, class_id: int, slug: str) -> None:
    """Marks the exercise as solved for whoever has gained a solving run, which opens its notes. Nobody's close."""
    standing = tables.progress.c
    theirs = (standing.learner_id == runs.c.learner_id) & (standing.exercise == slug)
    query = select(runs.c.learner_id, func.min(runs.c.number), func.min(runs.c.created_at)).group_by(runs.c.learner_id)
    query = query.select_from(verdicts.in_class().outerjoin(tables.progress, theirs))
    gained = (seats.c.class_id == class_id, runs.c.exercise == slug, CREDIT == FULL, standing.solved_at.is_(None))
    for learner_id, number, solved_at in connection.execute(query.where(*gained)).all():
        known = update(tables.progress).filter_by(learner_id=learner_id, exercise=slug).values(solved_at=solved_at)
        if not connection.execute(known).rowcount:
            # Every run of theirs met a grader error, so this is their first verdict.
            progress.record(connection, progress.GradedRun(learner_id, slug, number, solved_at, solved=True))
