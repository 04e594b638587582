"""The single trials that a proof is made of."""

import ast
import itertools
from collections.abc import Iterator

import msgspec

from grader.checks.compare import compare, errors, parts
from grader.checks.expected import Target
from grader.checks.plan import PlannedCheck
from grader.explain.failure import Response
from grader.explain.mistakes import edited
from grader.explain.program import Program
from grader.job import Job, Mode
from grader.judge.checking import Examination
from grader.judge.grading import examine, load
from grader.judge.judge import Judge
from grader.judge.suite import Suite
from grader.report import CodeError, Outcome, Problem, Report
from grader.sandbox.reading import definitions_in
from grader.sandbox.wire import Array, Raised
from grader.verify.lint import find_chart_slips


class TrialResult(msgspec.Struct):
    """Its fields are gathered into those of `Proof` that have the same names."""

    faults: list[str] = []
    gaps: list[str] = []
    failed: list[str] = []
    """The checks that the code failed."""
    closeness: dict[str, float] = {}


class Trials:
    def __init__(self, judge: Judge, suite: Suite) -> None:
        self._judge, self._suite, self._exercise = judge, suite, suite.exercise

    async def draws_charts(self) -> TrialResult:
        """In this process, so that a slip in experiment.py is told with its line and cause."""
        experiment = self._suite.experiment
        charts = experiment.assess(experiment.trained).charts if experiment else []
        return TrialResult([fault for each in charts for fault in find_chart_slips(each)])

    async def solves(self, name: str, code: str) -> TrialResult:
        """A whole run, and the probes too: a probe that right code fails would give a false counterexample."""
        if not (report := await self._grade(code)).solved:
            failed = ", ".join(each.id for each in report.checks if each.outcome in (Outcome.FAILED, Outcome.ERROR))
            return TrialResult([f"{name} is not solved{failed and f' (it fails {failed})'}: {_summary(report)}"])
        failing = ", ".join(_failed(Program(code), self._suite.probes))
        advice = "Its small numbers may break a promise of the statement, such as that there are no ties."
        return TrialResult(gaps=[f"{name} is right, but fails the probe {failing}. {advice}"] if failing else [])

    async def reads_as_unwritten(self, starter: str) -> TrialResult:
        report = await self._grade(starter)
        if [each.unwritten for each in report.problems] != [True] * len(self._exercise.functions):
            return TrialResult([f"starter.py must load, and leave each function unwritten: {_summary(report)}"])
        if error := (await self._grade(_filled_in(starter, self._exercise.reference), Mode.SCRIPT)).error:
            return TrialResult([f"The `__main__` block of starter.py fails with the reference: {error.message}"])
        return TrialResult()

    async def is_named(self, plan: list[PlannedCheck], name: str) -> TrialResult:
        """The mistake is named as itself, with a counterexample that holds. The experiment plays no part in that."""
        reference, variant = self._exercise.reference, self._suite.mistakes[name][0]
        code = edited(reference, [variant]) or ""
        # Seeded, so that a proof comes out the same each time.
        async with self._judge.attempt(
            f"{code}\nimport torch\ntorch.default_generator.manual_seed(12345)\n"
        ) as attempt:
            loading = await load(attempt, self._suite)
            if isinstance(loading, CodeError):
                return TrialResult([f"The mistake {name} does not load: {loading.message}"])
            _, _, problems = await examine(attempt, self._suite, *loading, plan)
        snippets = {each.counterexample for each in problems if each.counterexample}
        faults = [*_misnamed(name, problems), *_false_counterexamples(name, snippets, code, reference)]
        return TrialResult(faults, gaps=list(self._generic_mistakes_outranked_by(name)))

    async def passes(self, plan: list[PlannedCheck], name: str, code: str, seed: int) -> TrialResult:
        async with self._judge.attempt(code) as attempt:
            loading = await load(attempt, self._suite)
            if isinstance(loading, CodeError):
                return TrialResult([f"{name} does not load: {loading.message}"])
            verdicts = await Examination(attempt, loading[0]).run_checks(plan, loading[1])
        if failed := [each.planned.check.id for each in verdicts if not each.passed]:
            return TrialResult([f"{name} fails {', '.join(failed)} with --seed {seed}"])
        shares = {
            each.planned.check.id: [share for one in each.responses for share in _shares(one)] for each in verdicts
        }
        return TrialResult(closeness={check: max(each, default=0.0) for check, each in shares.items()})

    def fails(self, plan: list[PlannedCheck], name: str, function: str, code: str, seed: int) -> TrialResult:
        failed = list(_failed(Program(code), [each for each in plan if each.function == function]))
        return TrialResult(
            [] if failed else [f"The mistake {name} passes every check with --seed {seed}"], failed=failed
        )

    async def kills(self, plan: list[PlannedCheck], mutant: str) -> TrialResult:
        return TrialResult(failed=list(itertools.islice(_failed(Program(mutant), plan), 1)))

    def _generic_mistakes_outranked_by(self, name: str) -> Iterator[str]:
        for variant in self._suite.mistakes[name]:
            if generic := self._suite.index.functions[variant.function].generic_like(variant):
                yield (
                    f"The mistake {name} answers every probe like the generic “{generic.mistake.title}”, and is named "
                    "in its place. Its words must be true of any code with that fault."
                )

    async def _grade(self, code: str, mode: Mode = Mode.TESTS) -> Report:
        return await self._judge.grade(Job(exercise=self._exercise.slug, code=code, mode=mode, seed=0))


def _misnamed(name: str, problems: list[Problem]) -> Iterator[str]:
    named = [each.mistake.id for each in problems if each.mistake]
    # A broken rule is explained by the rule's own text, and needs no name.
    if named == [name] or all(each.breaks_rule for each in problems):
        return
    if named:
        yield f"The mistake {name} is named as {', '.join(named)}. Add a probe that tells them apart."
    else:
        yield (
            f"The mistake {name} is not recognized. That happens if it always raises, or is random where no predicate "
            f"judges it. A learner would read: {_summary(Report(problems=problems))}"
        )


def _false_counterexamples(name: str, snippets: set[str], code: str, reference: str) -> Iterator[str]:
    for snippet in snippets:
        if not Program(code).raised_by(snippet):
            yield f"The mistake {name} passes its own counterexample:\n{snippet}"
        if raised := Program(reference).raised_by(snippet):
            yield f"reference.py fails {name}'s counterexample: {raised.types[0]}: {raised.text}\n{snippet}"


def _failed(program: Program, plan: list[PlannedCheck]) -> Iterator[str]:
    """The checks that the author's own code fails. That needs no sandbox, and is several times faster without."""
    answers = program.answers([case for each in plan for case in each.cases])
    for each in plan:
        if sum(len(compare(case, next(answers))) for case in each.cases):
            yield each.check.id


def _shares(response: Response) -> Iterator[float]:
    """How much of each tolerance right answers use."""
    for claim in response.claims:
        # Only a bound on an error is a tolerance. Right code may well reach the bounds of a frequency or a count.
        if claim.low == 0 < claim.high and not claim.noise and not float(claim.value).is_integer():
            yield claim.value / claim.high
    for expected, answer in zip(response.case.expected, response.answers, strict=True):
        if expected.value is None or expected.only_form or isinstance(answer.result, Raised):
            continue
        gradients = answer.gradients if isinstance(answer.gradients, dict) else {}
        pairs = [each[1:] for each in parts(expected.value, answer.result)]
        for target, actual in (*pairs, *((each, gradients.get(name)) for name, each in expected.gradients.items())):
            if isinstance(actual, Array) and isinstance(target, Target) and target.tolerance:
                yield float(errors(actual, target).max(initial=0)) / target.tolerance


def _filled_in(starter: str, reference: str) -> str:
    """The starter with its stubs solved: the reference, followed by whatever only the starter has."""
    written = definitions_in(ast.parse(reference))
    rest = (ast.unparse(each) for each in ast.parse(starter).body if getattr(each, "name", None) not in written)
    return "\n".join([reference, *(each for each in rest if not each.startswith("from __future__"))])


def _summary(report: Report) -> str:
    told = report.grader_error or (report.error and report.error.message)
    return told or " ".join(each.message for each in report.problems) or "solved"
