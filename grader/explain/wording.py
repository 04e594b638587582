"""Puts one failure into words, with its evidence and its counterexample."""

from collections.abc import Collection
from dataclasses import dataclass

from grader.checks.fault import Aspect, Symptom
from grader.checks.plan import PlannedCase
from grader.explain.advice import explain_exception
from grader.explain.causes import Cause, Inquiry
from grader.explain.evidence import gather_evidence
from grader.explain.failure import Failure, Verdict, smallest
from grader.explain.observation import describe_fault, headline
from grader.explain.snippet import write_snippet
from grader.report import CheckResult, CodeError, Outcome, Problem, Tier

# A failed check's own case is written out only if that stays short. A problem's smallest case always is.
_MOST_ENTRIES, _MOST_CHARACTERS = 20_000, 12_000


@dataclass(frozen=True)
class Source:
    code: str
    functions: dict[str, int]
    """Each function and class that the module defines, with its line."""
    provided: Collection[str]
    """The helpers that the starter provides, which are not the learner's work."""

    def has(self, line: int) -> bool:
        return 0 < line <= self.code.count("\n") + 1


def word_problem(
    cause: Cause, source: Source, after: Collection[PlannedCase] = (), unused: Collection[str] = ()
) -> Problem:
    """The failure shows only `after` those cases have run. `unused` are parameters that the code never reads."""
    failure, mistake = cause.smallest, cause.mistake
    told, function = _tell(failure, source), failure.case.case.function
    message = told.message
    if after:
        message += " The same call is right when it comes first, so some state carries over."
    elif unused and (failure.fault.aspect in (Aspect.VALUE, Aspect.CLAIM) or failure.fault.symptom is Symptom.MISSING):
        message += f" `{function}` never uses {' or '.join(f'`{name}`' for name in unused)}."
    if cause.together_with:
        # Behaviour cannot tell two mistakes from one slip that amounts to both, such as `N * x` where `E * x` belongs.
        others = " and ".join(f"“{each.title}”" for each in cause.together_with)
        message += f" Your results match this mistake together with {others}. One slip can have the same joint effect."
    return Problem(
        title=mistake.title if mistake else headline(failure),
        function=function,
        mistake=mistake,
        breaks_rule=failure.fault.aspect is Aspect.RULE,
        message=message,
        line=told.line,
        line_note=_line_note(failure) if told.line else "",
        frames=told.frames,
        evidence=gather_evidence(failure),
        counterexample=write_snippet(failure, after),
        checks=cause.checks,
    )


def word_result(verdict: Verdict, source: Source, inquiry: Inquiry | None = None) -> CheckResult:
    planned = verdict.planned
    if verdict.stop:
        return verdict.result(verdict.stop[0], message=verdict.stop[1])
    if not verdict.ran:
        return verdict.result(Outcome.SKIPPED, message=f"Not run, because `{planned.function}` had been stopped.")
    if verdict.passed:
        workings = dict.fromkeys(each.working for case in planned.cases for each in case.expected if each.working)
        return verdict.result(Outcome.PASSED, message=" ".join(workings) if planned.check.tier is Tier.T1 else "")
    failure = smallest(verdict.failures)
    after = inquiry.cases_before(failure) if inquiry else []
    snippet = write_snippet(failure, after) if sum(each.size for each in (failure.case, *after)) < _MOST_ENTRIES else ""
    return verdict.result(
        Outcome.ERROR if failure.fault.raised and failure.expected.value is not None else Outcome.FAILED,
        evidence=gather_evidence(failure),
        counterexample=snippet if 0 < len(snippet) < _MOST_CHARACTERS else None,
        **dict(_tell(failure, source)),
    )


def with_line(problem: Problem, source: Source, line: int, note: str) -> Problem:
    """The line's number comes from the sandbox, so it is used only if the code has such a line."""
    return problem.model_copy(update={"line": line, "line_note": note}) if source.has(line) else problem


def _line_note(failure: Failure) -> str:
    if failure.fault.aspect is Aspect.RULE:
        return "This line breaks the rule."
    if failure.fault.raised:
        return "The exception came from this line."
    return "The function that returned None begins on this line."


def _tell(failure: Failure, source: Source) -> CodeError:
    fault = failure.fault
    if fault.raised is None:
        returned_none = fault.detail == "None" and not fault.name and not failure.call.scenario
        line = source.functions.get(failure.case.case.function) if returned_none else None
        return CodeError(message=describe_fault(failure), line=line if line and source.has(line) else None)
    error = explain_exception(fault.raised, source.code, source.provided)
    if fault.aspect is Aspect.RULE:
        return error.model_copy(update={"message": describe_fault(failure)})
    if fault.symptom is Symptom.NOT_REFUSED:
        return error.model_copy(update={"message": f"{describe_fault(failure)} {error.message}"})
    if fault.aspect is Aspect.GRADIENT:
        return error.model_copy(update={"message": f"The result's `backward()` raised {error.message}"})
    return error
