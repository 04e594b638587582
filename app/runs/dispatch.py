"""Takes each run from the database to the queue, and its report back to the database and whoever waits."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from app import metrics
from app.accounts.learners import Learner
from app.clock import now
from app.errors import StorageError
from app.runs import backlog, retries, runs
from app.runs.backlog import Ticket
from app.runs.queues import Queue
from app.runs.run import Run
from app.settings import Settings
from app.storage.database import Database
from grader.catalog import Catalog
from grader.job import Job
from grader.locate.later import search_job, with_lines
from grader.report import Report
from grader.supervisor import CannotGradeError

log = logging.getLogger(__name__)

T = TypeVar("T")

ORDINARY_SECONDS = 0.3
RETRY_SECONDS = 1


class Dispatcher:
    def __init__(self, settings: Settings, catalog: Catalog, database: Database, queue: Queue) -> None:
        self._settings = settings
        self._catalog = catalog
        self._database = database
        self._queue = queue
        self._tasks: set[asyncio.Task[None]] = set()
        self._searches: set[asyncio.Task[None]] = set()
        # The numbers of the runs whose reports this node is waiting for.
        self._followed: set[int] = set()
        # An entry lasts only while some request waits on it. A result of None tells that request to ask the database.
        self._endings: WeakValueDictionary[UUID, asyncio.Future[Report | None]] = WeakValueDictionary()
        self._stopped = False

    async def submit(self, run: Run, learner: Learner, address: str, wait: float) -> Run:
        """Accepts the run, and gives it as it stands when it ends or `wait` seconds have passed."""
        if self._queue.refusal:
            raise CannotGradeError(self._queue.refusal)
        ending = self._ending(run.id)
        learner_id, tickets = await self._database.write(backlog.accept, self._rules, run, learner, address)
        self._enqueue(tickets)
        return await self._outcome(run, learner_id, ending, wait)

    async def watch(self, run_id: UUID, learner: Learner, wait: float) -> Run | None:
        """The learner's run, after waiting up to `wait` seconds for it to end."""
        # Listening before reading leaves no moment in which the run can end unseen.
        ending = self._ending(run_id)
        run = await self._database.read(runs.find, learner.id, run_id)
        if run is None or run.report or not wait:
            return run
        return await self._outcome(run, learner.id, ending, wait)

    async def reclaim(self, age: timedelta) -> None:
        """Takes up the runs that were admitted at least `age` ago, by another node or before a restart."""
        self._enqueue(await self._database.write(backlog.reclaim, self._rules, now() - age, list(self._followed)))

    async def relay(self) -> None:
        """Wakes the requests whose runs another node has ended."""
        if awaited := list(self._endings):
            for run_id in await self._database.read(backlog.ended, awaited):
                self._announce(run_id, None)

    async def retry(self) -> None:
        """Grades again, one at a time, the runs that ended in a grader error and whose pause is over."""
        while self._queue.ready and (retry := await self._database.read(retries.next_due)):
            report = await self._queue.grade(self._versioned(retry.job), key=f"{retry.id}-retry-{retry.tries}")
            if await self._database.write(retries.settle, retry, report):
                facts = {"run": str(retry.id), "exercise": retry.job.exercise, "retry": retry.tries + 1}
                if report.grader_error is None:
                    log.info("A run that had ended in a grader error is now graded.", extra=facts)
                else:
                    log.error("Grader error again in run %s: %s", retry.id, report.grader_error, extra=facts)

    async def drain(self, seconds: float) -> None:
        """Grades on for up to `seconds`, then stops. What is left stays in the database for `reclaim`."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        self._stopped = True
        for task in self._tasks | self._searches:
            task.cancel()
        for run_id in list(self._endings):
            self._announce(run_id, None)

    @property
    def _rules(self) -> Settings:
        """The settings, with the slots that the judges have just now. An IP address's share depends on them."""
        return self._settings.model_copy(update={"slots": self._queue.slots})

    async def _outcome(
        self, run: Run, learner_id: int | None, ending: asyncio.Future[Report | None], wait: float
    ) -> Run:
        if wait and not self._stopped:
            await asyncio.wait([ending], timeout=wait)
        if ending.done() and (report := ending.result()):
            return run.ended(report)
        return await self._database.read(runs.find, learner_id, run.id) or run

    def _enqueue(self, tickets: list[Ticket]) -> None:
        for ticket in tickets:
            if ticket.number not in self._followed:
                self._followed.add(ticket.number)
                self._spawn(self._grade(ticket), self._tasks)

    async def _grade(self, ticket: Ticket) -> None:
        def on_start() -> None:
            starts.append(now())
            # An ordinary run ends before anyone could see it start, so its start is never written down.
            timers.callback(asyncio.get_running_loop().call_later(ORDINARY_SECONDS, mark_slow).cancel)

        def mark_slow() -> None:
            self._spawn(self._mark_slow(ticket), self._tasks)

        starts: list[datetime] = []
        try:
            with contextlib.ExitStack() as timers:
                report = await self._queue.grade(self._versioned(ticket.job), on_start, str(ticket.id))
            ended_at = now()
            search = None if self._is_busy() else search_job(self._versioned(ticket.job), report, background=True)
            report = report.model_copy(update={"locating": True}) if search else report
            counted, tickets = await self._change(backlog.finish, ticket.number, report)
        finally:
            self._followed.discard(ticket.number)
        self._enqueue(tickets)
        self._announce(ticket.id, report if counted else None)
        if counted:
            _record(ticket, report, min(starts, default=ended_at), ended_at)
            if search:
                self._spawn(self._locate(ticket, search, report), self._searches)

    def _is_busy(self) -> bool:
        """Whether the searches and the runs, apart from the one that is ending, fill every slot."""
        return len(self._followed) - 1 + len(self._searches) >= self._queue.slots

    async def _locate(self, ticket: Ticket, search: Job, report: Report) -> None:
        answer = await self._queue.grade(search, key=f"{ticket.id}-lines")
        with contextlib.suppress(StorageError):
            await self._database.write(runs.replace_report, ticket.number, with_lines(report, answer))

    def _versioned(self, job: Job) -> Job:
        exercise = self._catalog.exercises.get(job.exercise)
        return job.model_copy(update={"version": exercise and exercise.version})

    async def _mark_slow(self, ticket: Ticket) -> None:
        self._enqueue(await self._change(backlog.mark_slow, ticket.number))

    async def _change(self, change: Callable[..., T], *args: object) -> T:
        """Makes a change to the backlog, waiting out a full disk or an absent database."""
        while True:
            try:
                return await self._database.write(change, self._rules, *args)
            except StorageError as error:
                log.error("%s Trying again.", error)
                await asyncio.sleep(RETRY_SECONDS)

    def _ending(self, run_id: UUID) -> asyncio.Future[Report | None]:
        return self._endings.setdefault(run_id, asyncio.get_running_loop().create_future())

    def _announce(self, run_id: UUID, report: Report | None) -> None:
        if ending := self._endings.pop(run_id, None):
            ending.set_result(report)

    def _spawn(self, work: Coroutine[Any, Any, None], tasks: set[asyncio.Task[None]]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        tasks.add(task)
        task.add_done_callback(tasks.discard)


def _record(ticket: Ticket, report: Report, started_at: datetime, ended_at: datetime) -> None:
    waited, graded = (started_at - ticket.created_at).total_seconds(), (ended_at - started_at).total_seconds()
    facts = {
        "run": str(ticket.id),
        "exercise": ticket.job.exercise,
        "outcome": metrics.record(ticket.job, report, waited, graded),
        "waiting_seconds": round(waited, 3),
        "grading_seconds": round(graded, 3),
    }
    if report.grader_error is None:
        log.info("A run ended.", extra=facts)
    else:
        log.error("Grader error in run %s: %s", ticket.id, report.grader_error, extra=facts)
