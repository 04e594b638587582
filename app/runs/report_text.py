"""Lays a report out for a terminal or a notebook."""

import re
import textwrap
from collections.abc import Iterator

from rich.text import Text

from app.slicing import origin
from grader.report import CodeError, Evidence, Outcome, Problem, Report, Shown, Tier

CHECKS_NAMED = 3
OUTPUT_LINES = 20
CASE_LINES = 45
CASE_CHARACTERS = 4000
LONGEST_LINE = 200
# Control characters, which a terminal obeys, and the stand-ins for a file name's undecodable bytes.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def describe(name: str, report: Report, code: str = "") -> Text:
    """If `code` was taken from a notebook, a place in it is given as "code cell 3, line 2"."""
    return Text("\n").join(_lines(name, report, code))


def harmless(text: str) -> str:
    """Writes out each control character as an escape, so that the text cannot drive a terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def _lines(name: str, report: Report, code: str) -> Iterator[Text]:
    if report.grader_error is not None:
        yield _text(f"! {name}: not graded", "bold yellow")
        yield _text(report.grader_error, depth=1)
        return
    passed = sum(check.outcome is Outcome.PASSED for check in report.checks)
    count = f", {passed} of {len(report.checks)} checks passed" if report.checks else ""
    if report.solved:
        yield _text(f"✓ {name}: solved{count}", "bold green")
    else:
        yield _text(f"✗ {name}: not solved{count}", "bold red")
    if report.error:
        yield _text(report.error.message, depth=1)
        yield from _place(report.error, code, depth=1)
    else:
        for problem in report.problems:
            yield from _problem(problem, report, code)
        if _experiment_fails_too(report):
            yield _text("○ One more check, the experiment, has not passed. Fix the above first.", "yellow", depth=1)
    if report.experiment:
        yield _text("The experiment, run with your code:", depth=1)
        for metric, value in report.experiment.metrics.items():
            figure = "not finite" if value is None else f"{value:.10g}"
            yield _text(f"{report.experiment.labels.get(metric, metric)}: {figure}", "dim", depth=2)
    yield from _output(report)


def _experiment_fails_too(report: Report) -> bool:
    """The experiment is a problem of its own only when there is no other, so otherwise no problem counts it."""
    counted = {check for problem in report.problems for check in problem.checks}
    failed = {each.id for each in report.checks if each.tier is Tier.EXPERIMENT and each.outcome is not Outcome.PASSED}
    return bool(failed - counted) and not all(problem.unwritten for problem in report.problems)


def _problem(problem: Problem, report: Report, code: str) -> Iterator[Text]:
    if problem.unwritten:
        yield _text(f"○ {problem.title}", "yellow", depth=1)
        return
    if problem.waiting:
        yield _text(f"○ {problem.message}", "yellow", depth=1)
        return
    affected = [check for check in report.checks if check.id in problem.checks]
    affected.sort(key=lambda check: check.outcome is Outcome.SKIPPED)
    if problem.mistake:
        yield _text(f"✗ Likely mistake: {problem.title}", "bold", depth=1)
        yield _text(problem.mistake.explanation, "yellow", depth=2)
    else:
        yield _text(f"✗ {problem.title}", "bold", depth=1)
    yield _text(problem.message, depth=2)
    yield from _place(problem, code, depth=2)
    if problem.evidence:
        yield from _evidence(problem.evidence)
    for check in affected[:CHECKS_NAMED]:
        yield _text(f"✗ {check.tier}  {check.label}", "red", depth=2)
    if more := affected[CHECKS_NAMED:]:
        yield _text(f"and {len(more)} more", "red", depth=3)
    case = (problem.counterexample or "").rstrip()
    if len(case) > CASE_CHARACTERS or len(case.splitlines()) > CASE_LINES:
        yield _text("▸ This case is too long to print. It is in --json, and under History on the site.", depth=2)
    elif case:
        yield _text("▸ To run this case yourself, add it to the end of your file:", depth=2)
        yield _text(case, "cyan", depth=3)
    yield Text()


def _place(cause: CodeError | Problem, code: str, depth: int) -> Iterator[Text]:
    for frame in cause.frames:
        yield _text(f"{origin(code, frame.line)}, in {frame.function}: {frame.source.strip()}", "dim", depth)
        if frame.shapes:
            yield _text(", ".join(f"{name} is {form}" for name, form in frame.shapes.items()), "dim", depth + 1)
    note = cause.line_note if isinstance(cause, Problem) else ""
    if cause.line and (not cause.frames or (note and cause.frames[-1].line != cause.line)):
        source = "".join(re.split(r"\r\n?|\n", code)[cause.line - 1 : cause.line]).strip()[:LONGEST_LINE]
        yield _text(f"{origin(code, cause.line)}{source and ': '}{source}", "dim", depth)
    if note:
        yield _text(note, "yellow", depth + 1)


def _evidence(evidence: Evidence) -> Iterator[Text]:
    if evidence.scenario:
        yield _text("The check runs this. `learner` is your code, and each `yield` gives a value to check.", depth=2)
        yield _text(evidence.scenario.rstrip(), "dim", depth=3)
    yield _text(evidence.call, "dim", depth=2)
    for shown in evidence.inputs:
        yield from _value(shown)
    for role, result in (("expected", evidence.expected), ("your", evidence.actual)):
        if result:
            # A scenario may name a value with a phrase, such as "whether the result is the same tensor".
            yield from _value(result, f"{role} value of" if " " in result.name else role)
    if evidence.working:
        yield _text(f"Worked by hand: {evidence.working}", "dim", depth=2)


def _value(shown: Shown, role: str = "") -> Iterator[Text]:
    yield _text(f"{role} {shown.name}  {shown.form}  {shown.note}".strip(), "dim", depth=3)
    width = max((len(cell) for row in shown.rows for cell in row), default=0)
    for r, row in enumerate(shown.rows):
        cells = (_text(cell.rjust(width), "bold red" if (r, c) in shown.marked else "") for c, cell in enumerate(row))
        yield Text("  " * 4) + Text("  ").join(cells)


def _output(report: Report) -> Iterator[Text]:
    if lines := report.output.splitlines():
        cut = len(lines) > OUTPUT_LINES
        yield _text(f"Printed (the first {OUTPUT_LINES} lines; --json has more):" if cut else "Printed:", depth=1)
        yield _text("\n".join(lines[:OUTPUT_LINES]), "dim", depth=2)


def _text(text: str, style: str = "", depth: int = 0) -> Text:
    """Any string in a report may be the learner's, so none is read as markup or reaches the terminal raw."""
    return Text(textwrap.indent(harmless(text), "  " * depth), style)
