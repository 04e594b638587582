"""Turns the judge's verdicts into what the learner reads: each check's result, and one problem for each cause."""

import itertools
from collections.abc import Callable
from typing import Protocol

from grader.checks.plan import PlannedCase
from grader.explain.advice import explain_exception, explain_missing
from grader.explain.causes import Cause, Inquiry
from grader.explain.failure import Response, Verdict
from grader.explain.mistake_index import MistakeIndex
from grader.explain.wording import Source, word_problem, word_result
from grader.locate.observe import observe
from grader.report import CheckResult, Outcome, Problem
from grader.sandbox import wire


class Witness(Protocol):
    """The learner's code, after its verdict is settled."""

    async def read(self, request: wire.Read) -> wire.Reading: ...

    async def respond(self, cases: list[PlannedCase]) -> list[Response]:
        """To as many as it answers, each in a new module."""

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
        elif absence := _absence(name, group, source):
            checks += [_absent_result(each, absence, source) for each in group]
            problems.append(absence)
        # Of two that use each other, the later one waits.
        elif used := [
            each for each in wrong if each in reading.uses.get(name, []) and _is_below(each, name, reading, wrong)
        ]:
            checks += [word_result(each, source) for each in group]
            problems.append(_waiting(name, used[0], failing[name]))
        else:
            ordinary = [each for each in group if not _is_rule(each)]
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
    problems = []
    if inquiry:
        # A function that has been stopped once would only be stopped again.
        responses = await witness.respond(inquiry.questions) if all(each.ran for each in group) else []
        for cause in await inquiry.causes(responses):
            problem = word_problem(cause, source, inquiry.cases_before(cause.smallest), unused)
            seen = await observe(cause.smallest, source.provided, witness.watch) if responses else None
            problems.append(_placed(problem, source, *seen) if seen else problem)
    for each in filter(_is_rule, group):
        problems += [word_problem(Cause(failure, [each.planned.check.id]), source) for failure in each.failures[:1]]
    function, unrun = group[0].planned.function, [each.planned.check.id for each in group if not each.ran]
    for each in group:
        if each.stop:
            problem = Problem(title=f"`{function}` was stopped", function=function, message=each.stop[1], checks=unrun)
            problems.append(_placed(problem, source, each.running_line, "This line was running near the limit."))
    return problems


def _placed(problem: Problem, source: Source, line: int, note: str) -> Problem:
    return problem.model_copy(update={"line": line, "line_note": note}) if source.has(line) else problem


def _is_rule(verdict: Verdict) -> bool:
    return any(each.case.watcher for each in verdict.planned.cases)


def _spoils_callers(verdict: Verdict) -> bool:
    """Breaking a rule, or taking invalid input, does no harm to a function that calls this one."""
    return not verdict.ran or any(each.expected.value is not None for each in verdict.failures)


def _is_below(used: str, user: str, reading: wire.Reading, order: list[str]) -> bool:
    mutual = user in reading.uses.get(used, []) and user in order
    return used != user and (not mutual or order.index(used) < order.index(user))


def _waiting(function: str, used: str, verdicts: list[Verdict]) -> Problem:
    return Problem(
        title=f"`{function}` waits for `{used}`",
        function=function,
        waiting=True,
        message=f"`{function}` calls `{used}`, which is not right yet. "
        f"It may have no fault of its own, so mend `{used}` first.",
        checks=[each.planned.check.id for each in verdicts],
    )


def _absence(function: str, verdicts: list[Verdict], source: Source) -> Problem | None:
    """The function is missing, or it or one of the class's methods is still the starter's stub."""
    if function not in source.functions:
        missing, checks = explain_missing(function, source.functions), [each.planned.check.id for each in verdicts]
        problem = Problem(title=f"`{function}` is missing", function=function, checks=checks, message=missing.message)
        return _placed(problem, source, missing.line or 0, "This line defines a function of a similar name.")
    valid = [each for verdict in verdicts for each in verdict.responses if each.case.expected[-1].value is not None]
    raised = [each.failure.fault.raised for each in valid if each.failure]
    if not raised or not all(each and each.types[0] == "NotImplementedError" for each in raised):
        return None
    assert raised[0] is not None
    stub = explain_exception(raised[0], source.code, source.provided)
    if not stub.frames or not stub.frames[-1].source.startswith("raise"):
        return None
    method, whole = stub.frames[-1].function, len(raised) == len(valid)
    # A function's stub raises in every call, from the function itself.
    if len(stub.frames) > 1 or (method == function and not whole):
        return None
    title = f"`{function if method == function else f'{function}.{method}'}` is not written yet"
    checks = [each.planned.check.id for each in verdicts if whole or not each.passed or _is_rule(each)]
    problem = Problem(title=title, function=function, unwritten=True, message=f"{title}.", checks=checks)
    return _placed(problem, source, stub.line or 0, "This line still raises NotImplementedError.")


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
