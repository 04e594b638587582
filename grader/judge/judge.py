"""Takes a job from its arrival to its report, and turns every fault of ours into a grader error."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Callable

from grader.catalog import BrokenExerciseError, Catalog
from grader.job import Job, Mode
from grader.judge.attempt import Attempt
from grader.judge.grading import grade, run_script
from grader.judge.lanes import Lanes
from grader.judge.pool import Pool
from grader.judge.sandbox import SandboxLostError
from grader.judge.searches import Searches
from grader.judge.suites import Suites
from grader.limits import Share
from grader.locate.later import found
from grader.report import CodeError, Report

log = logging.getLogger(__name__)

_MOST_TRIES = 3


class Judge:
    def __init__(self, pool: Pool, catalog: Catalog, share: Share | None = None) -> None:
        """By default it has the whole host."""
        share = share or Share(slots=pool.limits.slot_count, live_runs=pool.limits.live_run_count)
        self.limits = pool.limits
        self._pool = pool
        self._lanes = Lanes(pool.limits, share)
        self.suites = Suites(catalog, is_grading=lambda: self._lanes.live_runs > 0)
        self._searches = Searches(pool, self._lanes, self.suites, share.slots)

    async def grade(self, job: Job, on_start: Callable[[], object] = lambda: None) -> Report:
        if refusal := self._refuse(job):
            return refusal
        version = self.suites.exercises[job.exercise].version
        try:
            if job.locate:
                on_start()
                return found(await self._searches.run(job))
            arrived_at = time.monotonic()
            for _ in range(_MOST_TRIES):
                with contextlib.suppress(SandboxLostError):
                    report = await self._run(job, arrived_at, on_start)
                    return report.model_copy(update={"version": version})
            fault = "The host killed this run's sandbox each time. It may be short of memory."
        except BrokenExerciseError as error:
            fault = _broken(job.exercise, error)
        except Exception:
            log.exception("The judge failed on a run of %s.", job.exercise)
            fault = "The judge failed; its log has the cause."
        return Report(version=version, grader_error=fault)

    @contextlib.asynccontextmanager
    async def attempt(
        self, code: str, *, slow: bool = False, on_no_place: Callable[[], object] | None = None
    ) -> AsyncIterator[Attempt]:
        """Waits until the code may run. See `Lanes.enter`."""
        if self._lanes.memory.locked():
            self._searches.cancel_background()
        async with self._lanes.enter(slow=slow, on_no_place=on_no_place) as place:
            with Attempt(self._pool, code, place) as attempt:
                if slow:
                    attempt.fix_priority(idle=True)
                yield attempt

    async def _run(self, job: Job, arrived_at: float, on_start: Callable[[], object]) -> Report:
        """A run that turns slow while the slow lane is full is ended, and starts again in that lane."""
        with contextlib.suppress(TimeoutError):
            async with (
                asyncio.timeout(None) as end,
                self.attempt(job.code, on_no_place=lambda: end.reschedule(0)) as attempt,
            ):
                on_start()
                return await self._report(job, arrived_at, attempt)
        async with self.attempt(job.code, slow=True) as attempt:
            return await self._report(job, arrived_at, attempt)

    async def _report(self, job: Job, arrived_at: float, attempt: Attempt) -> Report:
        plans = self.suites.plans(job.exercise)
        if job.mode is Mode.SCRIPT:
            report = await run_script(attempt, plans.suite, job.snippet)
        else:
            with plans.secret_from(arrived_at, job.seed) as planning:
                report = await grade(attempt, plans.suite, planning, side_by_side=not self._lanes.is_busy)
        output, cut = attempt.printed()
        return report.model_copy(update={"output": output, "output_cut": cut})

    def _refuse(self, job: Job) -> Report | None:
        exercise, limit = self.suites.exercises.get(job.exercise), self.limits.code_kib
        if broken := self.suites.broken.get(job.exercise):
            return Report(grader_error=_broken(job.exercise, broken))
        if exercise is None:
            return Report(grader_error=f"The judge has no exercise {job.exercise}.")
        if job.version not in (None, exercise.version):
            versions = f"version {exercise.version} of {job.exercise}, and the run asks for {job.version}"
            return Report(grader_error=f"The judge has {versions}. Give every node the same files, and restart it.")
        if len(job.code.encode()) > limit << 10:
            error = CodeError(message=f"The code is larger than the limit of {limit} KiB.")
            return Report(version=exercise.version, error=error)
        return None


def _broken(slug: str, error: BrokenExerciseError) -> str:
    # The cause may quote a check or the reference, so a report names only the file.
    log.error("The exercise %s is broken: %s", slug, error)
    return f"The exercise is broken, in {error.path.name}. `paperkata verify {slug}` and the log give the cause."
