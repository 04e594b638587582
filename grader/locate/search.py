"""Searches for the one line on which a small edit makes all of a function's checks pass.

A sandbox makes the variants and runs them, and the judge compares their answers. The edit itself never leaves the
sandbox: it may pass by luck, and would do the learner's thinking.
"""

import asyncio
import contextlib
import math
import secrets

from grader.checks.compare import compare
from grader.checks.plan import PlannedCase
from grader.judge.attempt import Attempt
from grader.judge.sandbox import Sandbox, StoppedError
from grader.judge.suite import Suite
from grader.limits import Limits
from grader.report import Outcome
from grader.sandbox import wire

SECONDS = 10.0
"""The sandboxes' processor time for all of a run's functions. A search that is cut short points to no line."""
_CALL_SECONDS = 0.5
_SMALLEST_CASE_SECONDS = 0.02


def search_limits(limits: Limits) -> Limits:
    seconds = {"run_seconds": min(limits.run_seconds, SECONDS), "call_seconds": min(limits.call_seconds, _CALL_SECONDS)}
    return limits.model_copy(update=seconds)


async def find_lines(attempt: Attempt, suite: Suite, functions: list[str], seed: int | None) -> dict[str, int]:
    """The line of each of these functions for which the search finds one."""
    seed = secrets.randbits(128) if seed is None else seed
    lines = {}
    with contextlib.suppress(StoppedError):
        for function in functions:
            if line := await _Search(attempt, suite, function).run(seed):
                lines[function] = line
    return lines


class _Search:
    def __init__(self, attempt: Attempt, suite: Suite, function: str) -> None:
        self._attempt, self._suite, self._function = attempt, suite, function
        self._sandbox: Sandbox | None = None
        self._lines: list[int] = []
        """For each variant, the line that it edits."""

    async def run(self, seed: int) -> int | None:
        try:
            return await self._search(seed)
        finally:
            if self._sandbox:
                self._sandbox.end()

    async def _search(self, seed: int) -> int | None:
        cases = await self._draw(seed)
        sandbox = await self._open()
        sandbox.send(*(each.request for each in cases))
        failing = [each for each in cases if not await _passes(sandbox, each)]
        if not failing:
            return None
        # Few variants get even the smallest failing case right. Those that do so by luck mostly fail a middling one.
        failing.sort(key=lambda each: (bool(each.expected[-1].error), each.size))
        survivors = await self._passing(list(range(len(self._lines))), failing[0], _SMALLEST_CASE_SECONDS)
        fresh = await self._draw(seed + 1) if survivors else []
        cases = list(dict.fromkeys([*failing[len(failing) // 2 :], *cases, *fresh]))

        repaired = None
        for variant in survivors:
            if self._lines[variant] != repaired and await self._passes_all(variant, cases):
                # Two lines can each be edited to pass, so neither is proved to be the faulty one.
                if repaired is not None:
                    return None
                repaired = self._lines[variant]
        is_a_line = repaired and repaired <= self._attempt.code.count("\n") + 1
        return repaired if is_a_line and not self._attempt.is_spent else None

    async def _draw(self, seed: int) -> list[PlannedCase]:
        return [case for each in await self._suite.plan(seed) if each.function == self._function for case in each.cases]

    async def _passes_all(self, variant: int, cases: list[PlannedCase]) -> bool:
        for case in cases:
            if not await self._passing([variant], case):
                # The next variant is likely to fail the same case.
                cases.insert(0, cases.pop(cases.index(case)))
                return False
        return True

    async def _passing(self, variants: list[int], case: PlannedCase, seconds: float = math.inf) -> list[int]:
        """A variant that hangs or crashes has failed, and the others go on in a new sandbox."""
        passing, waiting = [], variants[::-1]
        while waiting:
            sandbox = await self._open()
            sandbox.send(wire.Try(waiting[::-1], case.case, seconds))
            with contextlib.suppress(StoppedError):
                while waiting:
                    variant = waiting.pop()
                    if await _passes(sandbox, case):
                        passing.append(variant)
        return passing

    async def _open(self) -> Sandbox:
        if self._attempt.is_spent:
            raise StoppedError(Outcome.LIMIT, "The search has used up its time.")
        if self._sandbox is None or self._sandbox.stopped:
            self._sandbox, _ = await self._attempt.open(quiet=True)
            suite = self._suite
            spared = {*suite.provided, *suite.functions} - {self._function}
            self._sandbox.send(wire.Vary(self._function, sorted(spared), suite.exercise.starter))
            lines = (await self._sandbox.receive(wire.Varied)).lines
            self._lines = self._lines or lines
        return self._sandbox


async def _passes(sandbox: Sandbox, case: PlannedCase) -> bool:
    answers = (await sandbox.receive(wire.Answers, case.case.room)).answers
    # Replies that have piled up would otherwise keep the judge from its verdicts.
    await asyncio.sleep(0)
    return not compare(case, answers)
