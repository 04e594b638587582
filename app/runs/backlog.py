"""Fairness: which runs are accepted, and which of them may enter the queue.

A learner has one job in the queue at a time, and an IP address has a few. Their other runs wait in the backlog table,
so any first-in-first-out queue will do. To admit a run is to let it into the queue. Each function below that changes
the backlog returns the runs that it has admitted.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, Row, bindparam, delete, exists, func, insert, select, update

from app.accounts import learners
from app.clock import now
from app.errors import QueueFullError
from app.runs import quota, retries, runs
from app.runs.run import Run, Status
from app.settings import Settings
from app.storage import tables
from app.storage.tables import backlog
from grader.job import Job, Mode
from grader.report import Report


@dataclass(frozen=True)
class Ticket:
    """An admitted run."""

    number: int
    id: UUID
    job: Job
    created_at: datetime


@dataclass(frozen=True)
class Depth:
    """How many runs have not ended."""

    waiting: int
    admitted: int


_run = tables.runs.c
_THIS = backlog.c.run_number == bindparam("run")
_THEIRS = backlog.c.learner_id == bindparam("learner")
_FROM_THERE = backlog.c.address == bindparam("origin")
_earlier = backlog.alias()

_WAITING = select(func.count().filter(_THEIRS), func.count().filter(_FROM_THERE), func.count()).where(~backlog.c.slow)
_ADMITTED = select(func.count(), func.count().filter(backlog.c.slow)).where(
    _FROM_THERE, backlog.c.admitted_at.is_not(None)
)
_TICKETS = select(_run.number, _run.id, _run.created_at, _run.exercise, _run.code, _run.mode, _run.snippet).join_from(
    backlog, tables.runs
)
_NEXT = (
    _TICKETS.where(
        _FROM_THERE,
        backlog.c.admitted_at.is_(None),
        ~exists().where(_earlier.c.learner_id == backlog.c.learner_id, _earlier.c.run_number < backlog.c.run_number),
    )
    .order_by(backlog.c.run_number)
    .limit(bindparam("room"))
)
_JOIN = insert(backlog)
_MARK = update(backlog).where(_THIS).returning(backlog.c.address)
_LEAVE = delete(backlog).where(_THIS).returning(backlog.c.learner_id, backlog.c.address)
_THEIR_ADDRESSES = select(backlog.c.address).where(_THEIRS)


def accept(
    connection: Connection, settings: Settings, run: Run, learner: learners.Learner, address: str
) -> tuple[int, list[Ticket]]:
    """Stores the run, unless the queue or a quota is full. Also gives the learner's id, which may be new."""
    learner_id = learners.register(connection, learner, for_good=run.mode is Mode.TESTS)
    _require_room(connection, settings, learner_id, address)
    number = runs.add(connection, learner_id, run)
    quota.charge_run(connection, settings, learner_id, address, run.code, run.snippet)
    connection.execute(_JOIN, {"run_number": number, "learner_id": learner_id, "address": address})
    return learner_id, _admit(connection, settings, address)


def mark_slow(connection: Connection, settings: Settings, number: int) -> list[Ticket]:
    """Notes that the run has outlasted an ordinary verdict, and hands its place to the next."""
    address = connection.scalar(_MARK, {"run": number, "slow": True})
    if address is None:
        return []
    connection.execute(update(tables.runs).where(_run.number == number).values(status=Status.RUNNING))
    return _admit(connection, settings, address)


def finish(connection: Connection, settings: Settings, number: int, report: Report) -> tuple[bool, list[Ticket]]:
    """Ends the run, and says whether this report counted. Only the first does, so grading a job twice does no harm."""
    left = connection.execute(_LEAVE, {"run": number}).first()
    if left is None:
        return False, []
    runs.end(connection, number, report)
    quota.charge_report(connection, left.learner_id, left.address, number)
    if report.grader_error is not None:
        retries.schedule(connection, number)
    addresses = {left.address, *connection.scalars(_THEIR_ADDRESSES, {"learner": left.learner_id})}
    return True, [ticket for address in addresses for ticket in _admit(connection, settings, address)]


def reclaim(connection: Connection, settings: Settings, before: datetime, followed: Collection[int]) -> list[Ticket]:
    """The runs admitted by `before`, whose node may have stopped. This node is already waiting for those `followed`."""
    strays = _TICKETS.where(backlog.c.admitted_at <= before, backlog.c.run_number.not_in(followed))
    tickets = [*map(_ticket, connection.execute(strays.order_by(backlog.c.admitted_at, backlog.c.run_number)))]
    # Deleting a learner frees their places in the queue without admitting the runs that wait behind them.
    stalled = select(backlog.c.address).group_by(backlog.c.address).having(func.count(backlog.c.admitted_at) == 0)
    for address in connection.scalars(stalled).all():
        tickets += _admit(connection, settings, address)
    return tickets


def ended(connection: Connection, run_ids: Collection[UUID]) -> list[UUID]:
    """Which of these runs have a report."""
    return list(connection.scalars(select(_run.id).where(_run.id.in_(run_ids), _run.finished_at.is_not(None))))


def depth(connection: Connection) -> Depth:
    total, admitted = connection.execute(select(func.count(), func.count(backlog.c.admitted_at))).one()
    return Depth(total - admitted, admitted)


def _require_room(connection: Connection, settings: Settings, learner_id: int, address: str) -> None:
    counts = connection.execute(_WAITING, {"learner": learner_id, "origin": address}).one()
    limits = {
        "one learner": settings.waiting_per_learner,
        "one IP address": settings.waiting_per_address,
        "the whole site": settings.waiting_total,
    }
    for count, (whom, limit) in zip(counts, limits.items(), strict=True):
        if count >= limit:
            raise QueueFullError(f"Too many runs are waiting: the limit for {whom} is {limit}. Try again soon.")


def _admit(connection: Connection, settings: Settings, address: str) -> list[Ticket]:
    admitted, slow = connection.execute(_ADMITTED, {"origin": address}).one()
    # Slow runs give up their places, so that endless loops hold up no classmate. Only so many do, or a
    # script that drops its cookies could fill every sandbox with them.
    room = settings.address_share - admitted + min(slow, settings.slow_jobs_per_address)
    if room <= 0:
        return []
    tickets = []
    for row in connection.execute(_NEXT, {"origin": address, "room": room}).all():
        connection.execute(_MARK, {"run": row.number, "admitted_at": now()})
        tickets.append(_ticket(row))
    return tickets


def _ticket(row: Row[*tuple[Any, ...]]) -> Ticket:
    return Ticket(row.number, row.id, Job.model_validate(row._asdict()), row.created_at)
