"""The judge's exercises. Each is loaded when it is first needed, or earlier if a run of it is likely."""

import asyncio
import gc
import itertools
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

    async def prepare(self, slugs: list[str] | None) -> None:
        """Does, in the gaps between runs, the work that a first run or a first failure would have to wait for.

        With no slugs it prepares the featured exercises, and the operator's own, so that a broken one is logged early.
        """
        if slugs is None:
            slugs = [each.slug for each in self.exercises.values() if each.featured or not each.is_built_in]
        if not (slugs := [each for each in slugs if each not in self._prepared]):
            return
        self._prepared.update(slugs)
        for stage, slug in itertools.product((self._prepare_first_run, self._prepare_first_failure), slugs):
            if slug not in self.exercises or slug in self.broken:
                continue
            try:
                for _ in stage(slug):
                    await self._let_runs_go_first()
            except BrokenExerciseError as error:
                self.broken[slug] = error
                log.error("The exercise %s is broken: %s", slug, error)
        # What was just built lasts as long as the judge, so the garbage collector need never visit it.
        gc.freeze()

    def reload(self, catalog: Catalog, slugs: list[str]) -> None:
        """Forgets what was loaded of these exercises, whose folders have changed."""
        self.exercises, self.broken = catalog.exercises, dict(catalog.broken)
        self._prepared.difference_update(slugs)
        for slug in slugs:
            self._loaded.pop(slug, None)

    def _prepare_first_run(self, slug: str) -> Iterator[None]:
        """Yields wherever it can pause."""
        plans = self.plans(slug)
        yield
        if experiment := plans.suite.experiment:
            experiment.assess(experiment.trained)
        plans.draw_ahead()
        yield

    def _prepare_first_failure(self, slug: str) -> Iterator[None]:
        return self.load(slug).index.study()

    async def _let_runs_go_first(self) -> None:
        await asyncio.sleep(0)
        while self._is_grading():  # noqa: ASYNC110 (a pause after each run is wanted too)
            await asyncio.sleep(_PAUSE_SECONDS)
