"""Decides when a search for a faulty line may run. It takes no slot, and a background search gives way to runs."""

import asyncio
import contextlib

from grader.job import Job
from grader.judge.attempt import Attempt
from grader.judge.lanes import Lanes
from grader.judge.pool import Pool
from grader.judge.sandbox import SandboxLostError
from grader.judge.suites import Suites
from grader.locate.search import find_lines, search_limits

Lines = dict[str, int]
"""The faulty line of each function in which one was found."""


class Searches:
    def __init__(self, pool: Pool, lanes: Lanes, suites: Suites, at_once: int) -> None:
        self._pool, self._lanes, self._suites = pool, lanes, suites
        self._turns = asyncio.Semaphore(at_once)
        self._background: set[asyncio.Task[Lines]] = set()

    async def run(self, job: Job) -> Lines:
        """A background search finds nothing if the judge is busy, or if a run needs its memory."""
        if job.background and (self._lanes.is_busy or self._turns.locked() or self._lanes.is_short_of_memory):
            return {}
        search = asyncio.create_task(self._search(job))
        if job.background:
            self._background.add(search)
            search.add_done_callback(self._background.discard)
        await asyncio.wait([search])
        return {} if search.cancelled() else search.result()

    def cancel_background(self) -> None:
        for search in self._background:
            search.cancel()

    async def _search(self, job: Job) -> Lines:
        async with self._turns, self._lanes.memory:
            with contextlib.suppress(SandboxLostError), Attempt(self._pool, job.code) as attempt:
                attempt.limits = search_limits(self._pool.limits)
                attempt.fix_priority(idle=job.background)
                return await find_lines(attempt, self._suites.load(job.exercise), job.locate, job.seed)
        return {}
