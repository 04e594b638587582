"""Turns the judge's verdicts into what the learner reads: each check's result, and one problem for each cause."""

import itertools
from collections.abc import Callable
from typing import Protocol

from grader.checks.plan import PlannedCase
from grader.explain.absence import find_absence
from grader.explain.causes import Cause, Inquiry
from grader.explain.failure import Response, Verdict
from grader.explain.mistake_index import MistakeIndex
from grader.explain.wording import Source, with_line, word_problem, word_result
from grader.locate.observe import observe
from grader.report import CheckResult, Outcome, Problem
from grader.sandbox import wire


class Witness(Protocol):
    """Answers further questions about the learner's code, once its verdict is settled."""

    async def read(self, request: wire.Read) -> wire.Reading: ...

    async def respond(self, cases: list[PlannedCase]) -> list[Response]:
        """Runs each case in a new module. If the code is stopped, there are fewer responses than cases."""

    async def watch(self, request: wire.Watch) -> wire.Sighting: ...


async def explain(
    verdicts: list[Verdict], source: Source, open_index: Callable[[], MistakeIndex], witness: Witness
) -> tuple[list[CheckResult], list[Problem]]:
    groups = {name: list(group) for name, group in itertools.groupby(verdicts, lambda each: each.planned.function)}
    failing = {name: [each for each in group if not each.passed] for name, group in groups.items()}
    reading = await witness.read(wire.Read(list(groups), list(source.provided))) if any(failing.values()) else None
    wrong = [name for name, group in failing.items() if any(map(_spoils_callers, group))]

    checks, problems = [], []
    for name, group in groups.items():
        if not failing[name] or reading is None:
            checks += [word_result(each, source) for each in group]
        elif absence := find_absence(name, group, source):
            checks += [_absent_result(each, absence, source) for each in group]
            problems.append(absence)
        elif callee := _wrong_callee(name, wrong, reading):
            checks += [word_result(each, source) for each in group]
            problems.append(_waiting(name, callee, failing[name]))
        else:
            ordinary = [each for each in group if not each.is_rule]
            inquiry = Inquiry(ordinary, open_index()) if any(each.failures for each in ordinary) else None
            problems += await _problems(inquiry, group, source, witness, reading.unused.get(name, []))
            checks += [word_result(each, source, inquiry) for each in group]
    return checks, _without_repeated_breaches(problems)


def with_experiment(problems: list[Problem], experiment: CheckResult) -> list[Problem]:
    """A failed experiment is a problem of its own only where nothing else accounts for it."""
    if experiment.outcome is Outcome.PASSED or problems:
        return problems
    details = experiment.model_dump(include={"message", "line", "frames"})
    note = "The exception came from this line." if experiment.line else ""
    return [Problem(title="The experiment did not pass", checks=[experiment.id], line_note=note, **details)]


async def _problems(
    inquiry: Inquiry | None, group: list[Verdict], source: Source, witness: Witness, unused: list[str]
) -> list[Problem]:
    """Those of one function: the causes of its failed checks, then the rules that it breaks, then a stop."""
    problems = []
    if inquiry:
        # A function that has been stopped once would only be stopped again.
        responses = await witness.respond(inquiry.questions) if all(each.ran for each in group) else []
        for cause in await inquiry.causes(responses):
            problem = word_problem(cause, source, inquiry.cases_before(cause.smallest), unused)
            seen = await observe(cause.smallest, source.provided, witness.watch) if responses else None
            problems.append(with_line(problem, source, *seen) if seen else problem)
    for each in group:
        if each.is_rule and each.failures:
            problems.append(word_problem(Cause(each.failures[0], [each.planned.check.id]), source))
    function, unrun = group[0].planned.function, [each.planned.check.id for each in group if not each.ran]
    for each in group:
        if each.stop:
            problem = Problem(title=f"`{function}` was stopped", function=function, message=each.stop[1], checks=unrun)
            problems.append(with_line(problem, source, each.running_line, "This line was running near the limit."))
    return problems


def _spoils_callers(verdict: Verdict) -> bool:
    """Breaking a rule, or taking invalid input, does no harm to a function that calls this one."""
    return not verdict.ran or any(each.expected.value is not None for each in verdict.failures)


def _wrong_callee(function: str, wrong: list[str], reading: wire.Reading) -> str | None:
    """The first wrong function that this one calls. If two call each other, only the later one waits for the other."""
    for callee in wrong:
        if callee != function and callee in reading.uses.get(function, []):
            mutual = function in reading.uses.get(callee, []) and function in wrong
            if not mutual or wrong.index(callee) < wrong.index(function):
                return callee
    return None


def _waiting(function: str, used: str, verdicts: list[Verdict]) -> Problem:
    return Problem(
        title=f"`{function}` waits for `{used}`",
        function=function,
        waiting=True,
        message=f"`{function}` calls `{used}`, which is not right yet. "
        f"It may have no fault of its own, so mend `{used}` first.",
        checks=[each.planned.check.id for each in verdicts],
    )


def _absent_result(verdict: Verdict, absence: Problem, source: Source) -> CheckResult:
    if verdict.planned.check.id not in absence.checks:
        return word_result(verdict, source)
    return verdict.result(Outcome.FAILED, message=absence.message, line=absence.line)


def _without_repeated_breaches(problems: list[Problem]) -> list[Problem]:
    """A line that breaks a rule does so for every function that reaches it, but is one problem."""
    kept: dict[object, Problem] = {}
    for each in problems:
        key = each.line if each.line and each.breaks_rule else id(each)
        first = kept.setdefault(key, each)
        kept[key] = first.model_copy(update={"checks": list(dict.fromkeys(first.checks + each.checks))})
    return list(kept.values())
