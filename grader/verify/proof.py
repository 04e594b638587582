"""Grades an exercise's own submissions over many seeds. Right ones, and each diagnosis, use the real sandbox."""

import ast
import asyncio
import symtable
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from grader.cache import CacheFile, digest
from grader.catalog import BrokenExerciseError, Exercise, read_text
from grader.checks.excerpt import globals_of
from grader.checks.plan import PlannedCheck
from grader.explain.mistakes import edited
from grader.judge.judge import Judge
from grader.sandbox.reading import definitions_in
from grader.verify.lint import find_gaps, find_slips
from grader.verify.mutants import Mutant, mutate
from grader.verify.trials import TrialResult, Trials


@dataclass
class Proof:
    right_submissions: int = 0
    mistakes: int = 0
    mutants: int = 0
    faults: list[str] = field(default_factory=list)
    """Each way in which the exercise is unfair."""
    gaps: list[str] = field(default_factory=list)
    """What is left unproved, and other advice."""
    catches: dict[str, set[str]] = field(default_factory=dict)
    """For each check, the mistakes that it catches on every seed."""
    closeness: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """For each check, the largest share of its tolerance that a right submission used."""
    survivors: list[Mutant] = field(default_factory=list)
    """The mutants that pass every check."""
    trials: int = 0
    remembered: int = 0
    """How many of the trials an earlier run had made."""


class Prover:
    """Proves one exercise. Only the checks depend on the seed, so everything else is tried once."""

    def __init__(self, judge: Judge, slug: str) -> None:
        self._suite = suite = judge.suites.load(slug)
        self._trials = Trials(judge, suite)
        self._right = right_submissions(suite.exercise)
        self._proof = Proof(right_submissions=len(self._right) - 1, faults=list(find_slips(suite.exercise)))
        self._cache = CacheFile(f"{slug}.verify", dict[str, TrialResult], suite.exercise.version, judge.limits)
        self._results = self._cache.read() or {}
        self._plans: dict[int, asyncio.Task[list[PlannedCheck]]] = {}

    async def prove(self, seeds: int, on_progress: Callable[..., object] = lambda **_: None) -> Proof:
        try:
            await self._prove(seeds, on_progress)
        finally:
            self._cache.write(self._results)
        return self._proof

    async def _prove(self, seeds: int, on_progress: Callable[..., object]) -> None:
        suite, trials, proof = self._suite, self._trials, self._proof
        exercise = suite.exercise
        on_progress(completed=0, total=seeds + 2)
        plan = await self._plan(0)
        probes = digest([case.request for each in suite.probes for case in each.cases])
        await self._try(trials.draws_charts)
        # With a wrong reference every submission would fail too, and bury the cause.
        await self._try(trials.solves, "reference.py", exercise.reference, also=probes)
        if proof.faults:
            return
        proof.mistakes, proof.gaps = len(suite.mistakes), [*proof.gaps, *find_gaps(exercise)]
        # Whether a mistake is named depends on all the others.
        known = digest(probes, [(each.mistake.id, each.edits) for each in suite.index.variants])
        await asyncio.gather(
            self._try(trials.reads_as_unwritten, exercise.starter),
            *(self._try(trials.solves, *each, also=probes) for each in list(self._right.items())[1:]),
            *(self._try(partial(trials.is_named, plan), name, also=known) for name in suite.mistakes),
        )
        proof.catches = {each.check.id: set(suite.mistakes) for each in plan}
        for seed in range(seeds):
            on_progress(completed=seed + 1)
            await self._try_seed(seed)
        on_progress(completed=seeds + 1)
        mutants = list(mutate(exercise.reference, exercise.starter, suite.provided))
        proof.mutants = len(mutants)
        proof.survivors = [
            each for each in mutants if not (await self._try(partial(trials.kills, plan), each.source)).failed
        ]

    async def _try_seed(self, seed: int) -> None:
        suite, proof = self._suite, self._proof

        async def passes(name: str, code: str, seed: int) -> TrialResult:
            return await self._trials.passes(await self._plan(seed), name, code, seed)

        async def fails(name: str, function: str, code: str, seed: int) -> TrialResult:
            return self._trials.fails(await self._plan(seed), name, function, code, seed)

        for result in await asyncio.gather(*(self._try(passes, *each, seed) for each in self._right.items())):
            for check, share in result.closeness.items():
                proof.closeness[check] = max(proof.closeness[check], share)
        for name, (first, *_) in suite.mistakes.items():
            result = await self._try(fails, name, first.function, edited(suite.exercise.reference, [first]), seed)
            for check in proof.catches.keys() - result.failed:
                proof.catches[check].discard(name)
        self._plans.pop(seed, None)

    async def _try(
        self, trial: Callable[..., Awaitable[TrialResult]], *arguments: object, also: str = ""
    ) -> TrialResult:
        """Makes the trial, unless an earlier run passed it. `also` is what else it depends on, beside its arguments."""
        key = digest(getattr(trial, "func", trial).__name__, arguments, also)
        self._proof.trials += 1
        self._proof.remembered += key in self._results
        result = self._results.get(key) or await trial(*arguments)
        if not result.faults:
            self._results[key] = result
        self._proof.faults += result.faults
        self._proof.gaps += result.gaps
        return result

    def _plan(self, seed: int) -> asyncio.Task[list[PlannedCheck]]:
        if seed not in self._plans:
            self._plans[seed] = asyncio.create_task(self._suite.plan(seed))
        return self._plans[seed]


def right_submissions(exercise: Exercise) -> dict[str, str]:
    """Whole solutions by file name, the reference first. A file that leaves a definition out is appended to it."""
    ours, needed = definitions_in(ast.parse(exercise.reference)), {each.name for each in exercise.functions}
    submissions = {"reference.py": exercise.reference}
    for path in sorted(exercise.folder.glob("submissions/right/*.py")):
        text = read_text(path)
        try:
            table = symtable.symtable(text, path.name, "exec")
        except SyntaxError as error:
            raise BrokenExerciseError(path, f"line {error.lineno}: SyntaxError: {error.msg}") from error
        defined = {each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()}
        whole = not (needed | (set(globals_of(table)) & ours.keys())) - defined
        submissions[f"right/{path.name}"] = text if whole else f"{exercise.reference}\n\n{text}"
    return submissions
