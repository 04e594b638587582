"""The runs that open regrades have yet to grade. Every change here may safely be made twice."""

from dataclasses import dataclass

from sqlalchemy import Connection, exists, insert, select, update

from app.accounts.learners import digest
from app.runs.credit import FULL, credit
from app.storage.tables import Stage, backlog, regrade_reports, regraded, regrades, runs
from grader.catalog import Catalog
from grader.job import Job
from grader.report import Report

BATCH = 100


@dataclass(frozen=True)
class Task:
    """One piece of code, and the runs that had it."""

    regrade_id: int
    job: Job
    run_numbers: list[int]
    known: bool
    """This regrade has a report for the same code already, so there is nothing to grade."""


def next_tasks(connection: Connection, catalog: Catalog) -> list[Task]:
    """A batch from the oldest unfinished regrade. One for a version that this node does not have is passed over."""
    waiting = regraded.c.code_hash.is_(None)
    unfinished = select(regrades).where(
        regrades.c.stage == Stage.OPEN, exists().where(regraded.c.regrade_id == regrades.c.id, waiting)
    )
    for regrade in connection.execute(unfinished.order_by(regrades.c.id)).all():
        exercise = catalog.exercises.get(regrade.exercise)
        if exercise is None or exercise.version != regrade.version:
            continue
        batch = select(runs.c.number, runs.c.code).join(regraded).where(regraded.c.regrade_id == regrade.id, waiting)
        by_code: dict[str, list[int]] = {}
        for number, code in connection.execute(batch.limit(BATCH)):
            by_code.setdefault(code, []).append(number)
        return [
            Task(
                regrade.id,
                Job(exercise=exercise.slug, code=code, version=exercise.version),
                numbers,
                known=_credit(connection, regrade.id, digest(code)) is not None,
            )
            for code, numbers in by_code.items()
        ]
    return []


def live_runs_wait(connection: Connection) -> bool:
    return connection.scalar(select(backlog.c.run_number).limit(1)) is not None


def settle(connection: Connection, task: Task, report: Report | None) -> bool:
    """Only the first report for a piece of code counts. Says whether any of the runs was still waiting."""
    code_hash = digest(task.job.code)
    known = _credit(connection, task.regrade_id, code_hash)
    fresh = report if known is None and report and report.grader_error is None else None
    earned = credit(fresh) if fresh else known
    verdict = {"code_hash": code_hash, "credit": earned, "solved": None if earned is None else earned == FULL}
    waiting = update(regraded).where(
        regraded.c.regrade_id == task.regrade_id,
        regraded.c.run_number.in_(task.run_numbers),
        regraded.c.solved.is_(None),
    )
    if not connection.execute(waiting.values(verdict)).rowcount:
        return False
    if fresh:
        values = verdict | {"regrade_id": task.regrade_id, "report": fresh.compact_json()}
        connection.execute(insert(regrade_reports).values(values))
    return True


def _credit(connection: Connection, regrade_id: int, code_hash: str) -> float | None:
    this = (regrade_reports.c.regrade_id == regrade_id, regrade_reports.c.code_hash == code_hash)
    earned: float | None = connection.scalar(select(regrade_reports.c.credit).where(*this))
    return earned
