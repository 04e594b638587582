"""The judge's exercises. Each is loaded when it is first needed, or earlier if a run of it is likely."""

import asyncio
import gc
import logging
from collections.abc import Callable, Iterator

from grader.catalog import BrokenExerciseError, Catalog
from grader.judge.plans import Plans
from grader.judge.suite import Suite

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.05


class Suites:
    def __init__(self, catalog: Catalog, is_grading: Callable[[], bool]) -> None:
        self.exercises = catalog.exercises
        self.broken = dict(catalog.broken)
        self._is_grading = is_grading
        self._loaded: dict[str, Plans] = {}
        self._prepared: set[str] = set()

    def load(self, slug: str) -> Suite:
        """Raises BrokenExerciseError if the author's code fails."""
        return self.plans(slug).suite

    def plans(self, slug: str) -> Plans:
        if error := self.broken.get(slug):
            raise error.with_traceback(None)
        if slug not in self._loaded:
            self._loaded[slug] = Plans(Suite(self.exercises[slug]))
        return self._loaded[slug]

    async def prepare_defaults(self) -> None:
        """Prepares the featured exercises, and tries the operator's own, so that a broken one is logged early."""
        await self.prepare([slug for slug, each in self.exercises.items() if each.featured])
        await self._in_the_gaps(
            self._try_loading, [slug for slug, each in self.exercises.items() if not each.is_built_in]
        )

    async def prepare(self, slugs: list[str]) -> None:
        """Does the work that a first run or a first failure would otherwise wait for."""
        if not (slugs := [each for each in slugs if each not in self._prepared]):
            return
        self._prepared.update(slugs)
        await self._in_the_gaps(self._prepare_first_run, slugs)
        await self._in_the_gaps(self._prepare_first_failure, slugs)
        # What was just built lasts as long as the judge, so the garbage collector need never visit it.
        gc.freeze()

    def reload(self, catalog: Catalog, slugs: list[str]) -> None:
        """Forgets what was loaded of these exercises, whose folders have changed."""
        self.exercises, self.broken = catalog.exercises, dict(catalog.broken)
        self._prepared.difference_update(slugs)
        for slug in slugs:
            self._loaded.pop(slug, None)

    async def _in_the_gaps(self, work: Callable[[str], Iterator[None]], slugs: list[str]) -> None:
        """Does the work for each exercise. Wherever it yields, it pauses until no run is being graded."""
        for slug in slugs:
            if slug not in self.exercises or slug in self.broken:
                continue
            try:
                for _ in work(slug):
                    await asyncio.sleep(0)
                    while self._is_grading():  # noqa: ASYNC110 (a pause after each run is wanted too)
                        await asyncio.sleep(_PAUSE_SECONDS)
            except BrokenExerciseError as error:
                self.broken[slug] = error
                log.error("The exercise %s is broken: %s", slug, error)

    def _try_loading(self, slug: str) -> Iterator[None]:
        """Keeps nothing, so that exercises which nobody opens take no memory."""
        if slug not in self._loaded:
            Suite(self.exercises[slug])
            gc.collect()
        yield

    def _prepare_first_run(self, slug: str) -> Iterator[None]:
        plans = self.plans(slug)
        yield
        if experiment := plans.suite.experiment:
            experiment.assess(experiment.trained)
        plans.draw_ahead()
        yield

    def _prepare_first_failure(self, slug: str) -> Iterator[None]:
        return self.load(slug).index.study()
