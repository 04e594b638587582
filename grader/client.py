"""The way in for the app: starts the judge's process, hands it jobs, and replaces it when it dies."""

import asyncio
import contextlib
import itertools
import logging
import socket
import sys
from asyncio.subprocess import Process
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from grader.host import find_missing_feature
from grader.job import Job
from grader.judge_process import StartError, explain_failed_start, relay_output, start_judge
from grader.limits import Limits
from grader.messages import Finished, Notice, Prepare, Ready, Refused, Request, Setup, Started, receive, send
from grader.process import hide_memory
from grader.report import Report

log = logging.getLogger(__name__)

ATTEMPTS = 3
LONGEST_PAUSE_SECONDS = 30
USE_THE_IMAGE = "Paperkata grades only inside its sandbox. If that cannot be mended here, try the Docker image."


class CannotGradeError(Exception):
    """This host cannot confine code. The message says why, and what to do."""


@dataclass
class _Pending:
    job: Job
    report: asyncio.Future[Report]
    on_start: Callable[[], object] | None
    starts: int = 0


class Grader:
    """Use as `async with Grader(limits) as grader`. Entering returns at once; jobs wait for the judge.

    Jobs start in the order given, as slots come free. `warm` names the exercises to prepare ahead of time;
    by default, the featured ones.
    """

    patient = False
    """Whether jobs wait for as long as no judge will start. Otherwise they end in a grader error."""

    def __init__(self, limits: Limits, exercises_dir: Path | None = None, warm: list[str] | None = None) -> None:
        self.restarts = 0
        self.fault: str | None = None
        """Why no judge will start."""
        self.refusal: str | None = None
        """The same, but None if the fault is likely to pass by itself, as a shortage of memory is."""
        self._setup = Setup(limits=limits, exercises_dir=exercises_dir, warm=warm)
        self._pending: dict[int, _Pending] = {}
        self._stale: list[str] = []
        self._numbers = itertools.count()
        self._settled = asyncio.Event()
        self._writer: asyncio.StreamWriter | None = None

    async def __aenter__(self) -> Self:
        if sys.platform == "linux":
            hide_memory()
        self._supervisor = asyncio.create_task(self._supervise())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._supervisor.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._supervisor

    @property
    def ready(self) -> bool:
        return self._writer is not None

    async def wait_until_ready(self) -> None:
        """Raises CannotGradeError where the sandbox fails its self-test, or the judge keeps dying as it starts."""
        await self._settled.wait()
        if self.fault:
            raise CannotGradeError(self.fault)

    async def grade(self, job: Job, on_start: Callable[[], object] | None = None) -> Report:
        """Always gives a report: a fault of ours is its `grader_error`. Calls `on_start` as the wait ends."""
        if self.fault and not self.patient:
            return Report(grader_error=self.fault)
        number = next(self._numbers)
        pending = self._pending[number] = _Pending(job, asyncio.get_running_loop().create_future(), on_start)
        try:
            self._send(Request(number=number, job=job))
            return await pending.report
        finally:
            self._pending.pop(number, None)

    def prepare(self, slug: str) -> None:
        """Tells the judge that a run of this exercise is likely, as when someone has opened its page."""
        self._send(Prepare(slugs=[slug]))

    def reload(self, slugs: list[str]) -> None:
        """Has the judge read these exercises again, before any later job."""
        self._stale += slugs
        if self.ready:
            self._send(Prepare(slugs=self._stale, changed=True))
            self._stale = []

    async def _supervise(self) -> None:
        if missing := find_missing_feature():
            return self._give_up_for_now(missing)
        failures, has_worked = 0, False
        while self.patient or not self.fault:
            try:
                await self._serve_one_judge()
            except CannotGradeError as error:
                failures += 1
                log.error("%s", error)
                self._give_up_for_now(str(error))
            except StartError as error:
                failures += 1
                log.error("%s", error)
                if failures >= ATTEMPTS:
                    self._give_up_for_now(str(error), passing=error.passing or has_worked)
            else:
                failures, has_worked = 0, True
                log.error("The judge stopped, and is being replaced.")
            self.restarts += 1
            # A job that keeps killing its judge is given up. The jobs that only waited behind it are not.
            for number in [number for number, each in self._pending.items() if each.starts >= ATTEMPTS]:
                self._finish(number, Report(grader_error="The judge stopped each time that it tried this run."))
            await asyncio.sleep(min(2**failures // 4, LONGEST_PAUSE_SECONDS))
        return None

    def _give_up_for_now(self, cause: str, *, passing: bool = False) -> None:
        self.fault = cause if passing else f"{cause} {USE_THE_IMAGE}"
        self.refusal = None if passing else self.fault
        self._settled.set()
        for number in [] if self.patient else list(self._pending):
            self._finish(number, Report(grader_error=self.fault))

    async def _serve_one_judge(self) -> None:
        """Returns when a judge that was ready has died."""
        async with contextlib.AsyncExitStack() as stack:
            try:
                ours, theirs = socket.socketpair()
                with theirs:
                    reader, writer = await asyncio.open_connection(sock=ours)
                    stack.callback(writer.close)
                    judge = await start_judge(theirs)
            except OSError as error:
                raise StartError(f"The judge could not be started: {error}.", passing=True) from error
            last_words = asyncio.create_task(relay_output(judge))
            stack.push_async_callback(self._end_judge, judge)
            send(writer, self._setup)
            while notice := await receive(reader, Notice):
                self._handle(notice, writer)
            if not self.ready:
                raise await explain_failed_start(judge, last_words)

    async def _end_judge(self, judge: Process) -> None:
        if self.ready:
            self._writer = None
            self._settled.clear()
        with contextlib.suppress(ProcessLookupError):
            judge.kill()
        await judge.wait()

    def _handle(self, notice: Notice, writer: asyncio.StreamWriter) -> None:
        match notice.root:
            case Ready():
                self._writer = writer
                self.fault = self.refusal = None
                self._settled.set()
                if self._stale:
                    self.reload([])
                for number, each in self._pending.items():
                    self._send(Request(number=number, job=each.job))
            case Refused(reason=reason):
                raise CannotGradeError(reason)
            case Started(number=number) if pending := self._pending.get(number):
                pending.starts += 1
                if pending.on_start:
                    pending.on_start()
            case Finished(number=number, report=report):
                self._finish(number, report)

    def _send(self, message: BaseModel) -> None:
        if self._writer and not self._writer.is_closing():
            send(self._writer, message)

    def _finish(self, number: int, report: Report) -> None:
        if (pending := self._pending.pop(number, None)) and not pending.report.done():
            pending.report.set_result(report)
