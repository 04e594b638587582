"""How much of an exercise a run got right. Each function or class is one part, and so is the experiment."""

from dataclasses import dataclass

from grader.report import Outcome, Report

FULL = 1.0


@dataclass(frozen=True)
class Part:
    function: str | None
    """None for the experiment."""
    passed: int
    total: int
    """How many checks it has."""

    @property
    def counts(self) -> bool:
        return self.passed == self.total


def credit(report: Report) -> float:
    """From 0 to FULL, which only a solving run has."""
    if report.solved:
        return FULL
    counted = [part.counts for part in parts(report)]
    # An unsolved run whose parts all pass has a fault that belongs to no one part, so no part can be credited.
    if report.grader_error is not None or all(counted):
        return 0
    return sum(counted) / len(counted)


def parts(report: Report) -> list[Part]:
    outcomes: dict[str | None, list[Outcome]] = {}
    for check in report.checks:
        outcomes.setdefault(check.function, []).append(check.outcome)
    return [Part(function, each.count(Outcome.PASSED), len(each)) for function, each in outcomes.items()]
