"""The way in for the app: hands jobs to the judges, and gives back their reports.

A judge has one thread, which can keep only a few cores' sandboxes busy. So a host with more cores has several judges,
each with a share of the slots. One starts at once, and the others only when there is work for them.
"""

import asyncio
import heapq
import itertools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from grader.job import Job
from grader.limits import Limits
from grader.messages import Finished, Request, Setup, Started
from grader.process import hide_memory
from grader.report import Report
from grader.supervisor import CannotGradeError, Supervisor

MOST_STARTS = 3
# Jobs that wait inside one judge can share a plan, while those that wait here can go to whichever judge is free first.
WAITING_PER_SLOT = 16


@dataclass
class _Pending:
    job: Job
    report: asyncio.Future[Report]
    on_start: Callable[[], object] | None
    starts: int = 0


class Grader:
    """Use as `async with Grader(limits) as grader`. Entering returns at once; jobs wait for a judge.

    `warm` names the exercises to prepare ahead of time; by default, the featured ones.
    """

    patient = False
    """Whether jobs wait for as long as no judge will start. Otherwise they end in a grader error."""

    def __init__(self, limits: Limits, exercises_dir: Path | None = None, warm: list[str] | None = None) -> None:
        setups = [Setup(limits=limits, share=each, exercises_dir=exercises_dir, warm=warm) for each in limits.shares()]
        self._judges = [Supervisor(each, self._on_job, self._on_change) for each in setups]
        self._running: dict[Supervisor, asyncio.Task[None]] = {}
        self._pending: dict[int, _Pending] = {}
        self._unsent: list[int] = []
        """A heap of the numbers of the jobs that no judge holds."""
        self._numbers = itertools.count()

    async def __aenter__(self) -> Self:
        if sys.platform == "linux":
            hide_memory()
        self._start_another_judge()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._unsent.clear()
        for task in self._running.values():
            task.cancel()
        await asyncio.wait(self._running.values())

    @property
    def ready(self) -> bool:
        return any(each.ready for each in self._judges)

    @property
    def fault(self) -> str | None:
        """Why no judge will start."""
        return None if self.ready else self._judges[0].fault

    @property
    def refusal(self) -> str | None:
        """The same, but None if the fault is likely to pass by itself, as a shortage of memory is."""
        return None if self.ready else self._judges[0].refusal

    @property
    def restarts(self) -> int:
        return sum(each.restarts for each in self._judges)

    async def wait_until_ready(self) -> None:
        """Raises CannotGradeError where the sandbox fails its self-test, or the judge keeps dying as it starts."""
        await self._judges[0].settled.wait()
        if self.fault:
            raise CannotGradeError(self.fault)

    async def grade(self, job: Job, on_start: Callable[[], object] | None = None) -> Report:
        """Always gives a report: a fault of ours is its `grader_error`. Calls `on_start` as the wait ends."""
        if self.fault and not self.patient:
            return Report(grader_error=self.fault)
        number = next(self._numbers)
        pending = self._pending[number] = _Pending(job, asyncio.get_running_loop().create_future(), on_start)
        try:
            heapq.heappush(self._unsent, number)
            self._hand_out()
            return await pending.report
        finally:
            self._pending.pop(number, None)

    def prepare(self, slug: str) -> None:
        """Tells the judges that a run of this exercise is likely, as when someone has opened its page."""
        for judge in self._running:
            judge.prepare(slug)

    def reload(self, slugs: list[str]) -> None:
        """Has the judges read these exercises again, before any later job."""
        for judge in self._running:
            judge.reload(slugs)

    def _hand_out(self) -> None:
        """Gives out jobs, oldest first, for as long as some judge has room."""
        ready = [each for each in self._running if each.ready]
        while self._unsent and ready:
            if not (judge := next((each for each in ready if len(each.held) < each.slots), None)):
                if len(ready) == len(self._running) < len(self._judges):
                    self._start_another_judge()
                judge = min(ready, key=lambda each: len(each.waiting) / each.slots)
                if len(judge.waiting) >= WAITING_PER_SLOT * judge.slots:
                    return
            if pending := self._pending.get(number := heapq.heappop(self._unsent)):
                judge.give(Request(number=number, job=pending.job))

    def _start_another_judge(self) -> None:
        judge = self._judges[len(self._running)]
        self._running[judge] = asyncio.create_task(judge.run(patient=self.patient))

    def _on_job(self, notice: Started | Finished) -> None:
        if isinstance(notice, Finished):
            self._finish(notice.number, notice.report)
        elif pending := self._pending.get(notice.number):
            pending.starts += 1
            if pending.on_start:
                pending.on_start()
        self._hand_out()

    def _on_change(self, lost: set[int]) -> None:
        for number in lost & self._pending.keys():
            # A job that keeps killing its judge is given up. The jobs that only waited behind it are not.
            if self._pending[number].starts >= MOST_STARTS:
                self._finish(number, Report(grader_error="The judge stopped each time that it tried this run."))
            else:
                heapq.heappush(self._unsent, number)
        if self.fault and not self.patient:
            for number in list(self._pending):
                self._finish(number, Report(grader_error=self.fault))
        self._hand_out()

    def _finish(self, number: int, report: Report) -> None:
        if (pending := self._pending.pop(number, None)) and not pending.report.done():
            pending.report.set_result(report)
