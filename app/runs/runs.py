"""The record of runs: their code, their reports, and each learner's history."""

from datetime import datetime, timedelta
from uuid import UUID

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.classes import score_changes
from app.clock import now
from app.runs import progress
from app.runs.credit import credit
from app.runs.run import Run, RunSummary, Status, Verdict, verdict_of
from app.storage.tables import backlog, runs
from grader.job import Mode
from grader.report import Report

PAGE = 50
SCRIPTS_KEPT_FOR = timedelta(hours=1)

_SUBMITTED = ("id", "exercise", "version", "mode", "status", "created_at", "code", "snippet")
_SUMMED_UP = ("id", "status", "created_at", *Verdict.model_fields)
_ADD = insert(runs).returning(runs.c.number)
_FIND = select(runs).where(runs.c.id == bindparam("id"), runs.c.learner_id == bindparam("learner"))
_END = (
    update(runs)
    .where(runs.c.number == bindparam("run"))
    .returning(runs.c.learner_id, runs.c.exercise, runs.c.mode, runs.c.created_at)
)

_other = backlog.alias()
_admitted_sooner = _other.c.admitted_at.is_not(None) & (
    backlog.c.admitted_at.is_(None) | (_other.c.admitted_at < backlog.c.admitted_at)
)
# Another address's waiting runs are not ahead, however early they came: each address has its own share.
_earlier_in_line = (_other.c.address == backlog.c.address) & (_other.c.run_number < backlog.c.run_number)
_POSITION = (
    select(func.count())
    .select_from(backlog.join(_other, ~_other.c.slow & (_admitted_sooner | _earlier_in_line)))
    .where(backlog.c.run_number == bindparam("run"))
)


def add(connection: Connection, learner_id: int, run: Run) -> int:
    """Gives the run's number."""
    values = {name: getattr(run, name) for name in _SUBMITTED}
    values |= {"learner_id": learner_id, "code_bytes": len(run.code.encode())}
    number: int = connection.execute(_ADD, values).scalar_one()
    return number


def end(connection: Connection, number: int, report: Report) -> None:
    """Stores the report. Only a run of the tests that got a verdict counts towards progress and scores."""
    status = Status.after(report)
    values = vars(verdict_of(report)) | {
        "run": number,
        "status": status,
        "finished_at": now(),
        "credit": credit(report),
        "report": report.compact_json(),
    }
    # The exercise may have changed, over a restart, while the run waited.
    run = connection.execute(_END, values | ({"version": report.version} if report.version else {})).one()
    if status is Status.FINISHED and run.mode is Mode.TESTS:
        graded = progress.GradedRun(run.learner_id, run.exercise, number, run.created_at, report.solved)
        progress.record(connection, graded)
        score_changes.after_run(connection, run.learner_id, run.exercise)


def replace_report(connection: Connection, number: int, report: Report) -> None:
    """The new report must have the same verdict, as only the report is written."""
    connection.execute(update(runs).where(runs.c.number == number).values(report=report.compact_json()))


def find(connection: Connection, learner_id: int | None, run_id: UUID) -> Run | None:
    """None unless the run is this learner's."""
    row = connection.execute(_FIND, {"id": run_id, "learner": learner_id}).first()
    if row is None:
        return None
    return Run(
        **{name: getattr(row, name) for name in _SUBMITTED},
        position=connection.scalar(_POSITION, {"run": row.number}) if row.status is Status.QUEUED else None,
        report=Report.model_validate_json(row.report) if row.report else None,
    )


def history(
    connection: Connection, learner_id: int | None, slug: str, before: UUID | None, until: datetime | None = None
) -> list[RunSummary]:
    """One page of the learner's runs of the tests, newest first."""
    theirs = (runs.c.learner_id == learner_id, runs.c.exercise == slug, runs.c.mode == Mode.TESTS)
    query = select(*(runs.c[name] for name in _SUMMED_UP)).where(*theirs)
    if until:
        query = query.where(runs.c.created_at <= until)
    if before:
        last_seen = select(runs.c.number).where(runs.c.id == before, *theirs).correlate(None)
        query = query.where(runs.c.number < last_seen.scalar_subquery())
    rows = connection.execute(query.order_by(runs.c.number.desc()).limit(PAGE))
    return [RunSummary.model_validate(row, from_attributes=True) for row in rows]


def forget_old_scripts(connection: Connection) -> None:
    old = runs.c.finished_at < now() - SCRIPTS_KEPT_FOR
    connection.execute(delete(runs).where(runs.c.mode == Mode.SCRIPT, old))
