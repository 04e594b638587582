"""Recognizes a function that is not there yet, which needs no diagnosis."""

from grader.explain.advice import explain_exception, explain_missing
from grader.explain.failure import Verdict
from grader.explain.wording import Source, with_line
from grader.report import Problem


def find_absence(function: str, verdicts: list[Verdict], source: Source) -> Problem | None:
    return (
        _unwritten(function, verdicts, source) if function in source.functions else _missing(function, verdicts, source)
    )


def _missing(function: str, verdicts: list[Verdict], source: Source) -> Problem:
    missing, checks = explain_missing(function, source.functions), [each.planned.check.id for each in verdicts]
    problem = Problem(title=f"`{function}` is missing", function=function, checks=checks, message=missing.message)
    return with_line(problem, source, missing.line or 0, "This line defines a function of a similar name.")


def _unwritten(function: str, verdicts: list[Verdict], source: Source) -> Problem | None:
    """The function, or one of the class's methods, is still the starter's `raise NotImplementedError`."""
    valid = [each for verdict in verdicts for each in verdict.responses if each.case.expected[-1].value is not None]
    raised = [each.failure.fault.raised for each in valid if each.failure]
    if not raised or not all(each and each.types[0] == "NotImplementedError" for each in raised):
        return None
    assert raised[0] is not None
    stub = explain_exception(raised[0], source.code, source.provided)
    # A stub raises by itself, and not through something that it calls.
    if len(stub.frames) != 1 or not stub.frames[0].source.startswith("raise"):
        return None
    method, always = stub.frames[0].function, len(raised) == len(valid)
    # A class may have other methods that work, but a function's stub raises in every call.
    if method == function and not always:
        return None
    title = f"`{function if method == function else f'{function}.{method}'}` is not written yet"
    checks = [each.planned.check.id for each in verdicts if always or not each.passed or each.is_rule]
    problem = Problem(title=title, function=function, unwritten=True, message=f"{title}.", checks=checks)
    return with_line(problem, source, stub.line or 0, "This line still raises NotImplementedError.")
