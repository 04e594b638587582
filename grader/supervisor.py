"""Keeps one judge running: starts its process, talks to it, and replaces it when it dies."""

import asyncio
import contextlib
import logging
import socket
from asyncio.subprocess import Process
from collections.abc import Callable

from pydantic import BaseModel

from grader.host import find_missing_feature
from grader.judge_process import StartError, explain_failed_start, relay_output, start_judge
from grader.messages import Finished, Notice, Prepare, Ready, Refused, Request, Setup, Started, receive, send

log = logging.getLogger(__name__)

FAILED_STARTS = 3
LONGEST_PAUSE_SECONDS = 30
USE_THE_IMAGE = "Paperkata grades only inside its sandbox. If that cannot be mended here, try the Docker image."


class CannotGradeError(Exception):
    """This host cannot confine code. The message says why, and what to do."""


class Supervisor:
    """`on_job` hears of each job that starts or ends.

    `on_change` is called when the judge becomes ready, dies or fails to start, with the numbers of any lost jobs.
    """

    def __init__(
        self, setup: Setup, on_job: Callable[[Started | Finished], None], on_change: Callable[[set[int]], None]
    ) -> None:
        self.slots = setup.share.slots
        self.restarts = 0
        self.fault: str | None = None
        """Why the judge will not start."""
        self.refusal: str | None = None
        """The same, but None if the fault is likely to pass by itself, as a shortage of memory is."""
        self.settled = asyncio.Event()
        """Set while the judge is ready or has a fault."""
        self.held: set[int] = set()
        """The numbers of the jobs that it has been given, and has not finished."""
        self.waiting: set[int] = set()
        """Those of them that it has not started."""
        self._setup, self._on_job, self._on_change = setup, on_job, on_change
        self._stale: list[str] = []
        self._writer: asyncio.StreamWriter | None = None

    @property
    def ready(self) -> bool:
        return self._writer is not None

    def give(self, request: Request) -> None:
        self.held.add(request.number)
        self.waiting.add(request.number)
        self._send(request)

    def prepare(self, slug: str) -> None:
        self._send(Prepare(slugs=[slug]))

    def reload(self, slugs: list[str]) -> None:
        """A judge that is starting may have read the old files already, so it is told once it is ready."""
        self._stale += slugs
        if self.ready and self._stale:
            self._send(Prepare(slugs=self._stale, changed=True))
            self._stale = []

    async def run(self, *, patient: bool) -> None:
        """Until it is cancelled. Unless it is `patient`, it also ends when there is a fault."""
        if missing := find_missing_feature():
            self._note_fault(missing)
            return self._on_change(set())
        failures, has_worked = 0, False
        while patient or not self.fault:
            try:
                await self._serve_one_judge()
            except CannotGradeError as error:
                failures += 1
                log.error("%s", error)
                self._note_fault(str(error))
            except StartError as error:
                failures += 1
                log.error("%s", error)
                if failures >= FAILED_STARTS:
                    self._note_fault(str(error), passing=error.passing or has_worked)
            else:
                failures, has_worked = 0, True
                log.error("The judge stopped, and is being replaced.")
            self.restarts += 1
            lost, self.held, self.waiting = self.held, set(), set()
            self._on_change(lost)
            await asyncio.sleep(min(2**failures // 4, LONGEST_PAUSE_SECONDS))
        return None

    def _note_fault(self, cause: str, *, passing: bool = False) -> None:
        self.fault = cause if passing else f"{cause} {USE_THE_IMAGE}"
        self.refusal = None if passing else self.fault
        self.settled.set()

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
            self.settled.clear()
        with contextlib.suppress(ProcessLookupError):
            judge.kill()
        await judge.wait()

    def _handle(self, notice: Notice, writer: asyncio.StreamWriter) -> None:
        match message := notice.root:
            case Ready():
                self._writer = writer
                self.fault = self.refusal = None
                self.settled.set()
                self.reload([])
                self._on_change(set())
            case Refused():
                raise CannotGradeError(message.reason)
            case Started() | Finished():
                self.waiting.discard(message.number)
                if isinstance(message, Finished):
                    self.held.discard(message.number)
                self._on_job(message)

    def _send(self, message: BaseModel) -> None:
        if self._writer and not self._writer.is_closing():
            send(self._writer, message)
