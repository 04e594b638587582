"""Draws one exercise's plans ahead of need, and lets runs share one.

A report shows some of its plan's inputs. So a run may use a plan only if its code arrived before any such report left.
"""

import asyncio
import contextlib
import math
import secrets
import time
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass

from grader.checks.plan import PlannedCheck
from grader.judge.attempt import TIDY_AFTER
from grader.judge.suite import Suite


@dataclass
class _Plan:
    checks: asyncio.Task[list[PlannedCheck]]
    shown_at: float = math.inf
    """When the first report that used it was finished. Until then nobody outside the judge can know its inputs."""


class Plans:
    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._current: _Plan | None = None
        self._next: _Plan | None = None

    def draw_ahead(self) -> None:
        self._next = self._next or self._draw(None)

    @contextlib.contextmanager
    def secret_from(self, arrived_at: float, seed: int | None) -> Iterator[Awaitable[list[PlannedCheck]]]:
        """A plan that was still secret when the run's code arrived, so the code cannot have been fitted to it."""
        if seed is not None:
            plan = self._draw(seed)
        elif self._current and arrived_at < self._current.shown_at:
            plan = self._current
        else:
            plan = self._current = self._next or self._draw(None)
            self._next = None
        try:
            # One run's being cancelled must not cancel the plan of the others.
            yield asyncio.shield(plan.checks)
        finally:
            plan.shown_at = min(plan.shown_at, time.monotonic())
            asyncio.get_running_loop().call_later(TIDY_AFTER, self.draw_ahead)

    def _draw(self, seed: int | None) -> _Plan:
        return _Plan(asyncio.create_task(self.suite.plan(secrets.randbits(128) if seed is None else seed)))
