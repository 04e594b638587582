"""The search as a job of its own, which follows the verdict through any queue. It can change nothing but lines."""

from grader.job import Job
from grader.report import Outcome, Problem, Report


def search_job(job: Job, report: Report, *, background: bool) -> Job | None:
    """None where the report has no problem that a search could place."""
    unrun = {each.function for each in report.checks if each.outcome in (Outcome.LIMIT, Outcome.SKIPPED)}
    functions = {each.function: None for each in report.problems if each.function and _can_be_placed(each)}
    if wanted := [each for each in functions if each not in unrun]:
        return job.model_copy(update={"locate": wanted, "background": background})
    return None


def found(lines: dict[str, int]) -> Report:
    """The search's answer, as a report, since that is what a queue carries."""
    return Report(
        problems=[
            Problem(
                title="",
                message="",
                function=function,
                line=line,
                line_note=f"A small change to this line makes every check of `{function}` pass.",
            )
            for function, line in lines.items()
        ]
    )


def with_lines(report: Report, answer: Report) -> Report:
    """The search's line, where the fault can be mended, replaces a line on which its symptom was only seen."""
    lines = {each.function: each.model_dump(include={"line", "line_note"}) for each in answer.problems}
    problems = [
        each.model_copy(update=lines.get(each.function) if _can_be_placed(each) else None) for each in report.problems
    ]
    return report.model_copy(update={"problems": problems, "locating": False})


def _can_be_placed(problem: Problem) -> bool:
    """A broken rule has its line, and a problem with no failing case has nothing to search with."""
    return problem.evidence is not None and not problem.breaks_rule
