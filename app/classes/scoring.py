"""Turns a learner's runs and an assignment's terms into a score. Every page, export and gradebook uses `score`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from app.runs.credit import FULL

# A deadline of 23:59 lasts to the end of that minute.
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Terms:
    points: float = 10
    partial_credit: bool = True
    opens_at: datetime | None = None
    """Until then learners are not shown the assignment. An earlier run of a public exercise still counts."""
    due_at: datetime | None = None
    closes_at: datetime | None = None
    """A later run earns nothing."""
    late_penalty: float = 0
    """The percentage that a late run loses of what it earned."""
    penalty_per_day: bool = False
    """The penalty is for each day that has begun since the deadline."""
    hold_notes: bool = False
    """The notes and the reference stay shut until the assignment has ended for everyone."""

    def extended(self, to: datetime | None) -> Self:
        """The terms for a learner with this extension. It never makes anything earlier."""
        if to is None:
            return self
        due_at, closes_at = (moment and max(moment, to) for moment in (self.due_at, self.closes_at))
        return replace(self, due_at=due_at, closes_at=closes_at)

    @property
    def ends_at(self) -> datetime | None:
        return self.closes_at or self.due_at

    def is_open(self, at: datetime) -> bool:
        return self.opens_at is None or self.opens_at <= at

    def is_late(self, at: datetime | None) -> bool:
        return has_passed(self.due_at, at)

    def is_closed(self, at: datetime | None) -> bool:
        return has_passed(self.closes_at, at)

    def penalty(self, at: datetime) -> float:
        """In percent."""
        if not (self.due_at and has_passed(self.due_at, at)):
            return 0
        if not self.penalty_per_day:
            return self.late_penalty
        days = (at - self.due_at - MINUTE) // DAY + 1
        return min(100, self.late_penalty * days)


@dataclass(frozen=True)
class Adjustment:
    """What staff have set for one learner."""

    extended_to: datetime | None = None
    override: float | None = None
    note: str = ""
    """Why the score is overridden. The learner reads it."""


class Result(NamedTuple):
    """A run, with the verdict that is in force."""

    submitted_at: datetime
    credit: float


class Score(NamedTuple):
    points: float
    earned: float
    """What the counted run earns. It equals `points` unless a teacher has overridden the score."""
    counted: Result | None
    """None where no run came before the closing time."""
    penalty: float
    """In percent."""


_NO_SCORE = Score(0, 0, None, 0)


def score(terms: Terms, adjustment: Adjustment, results: Iterable[Result]) -> Score:
    """The run that earns most counts. Among equals it is the one with the most credit, and then the earliest."""
    terms = terms.extended(adjustment.extended_to)
    best = _NO_SCORE
    for result in sorted(results):
        if terms.is_closed(result.submitted_at):
            break
        share = result.credit if terms.partial_credit or result.credit == FULL else 0
        penalty = terms.penalty(result.submitted_at)
        earned = round(terms.points * share * (100 - penalty) / 100, 2)
        if best.counted is None or (earned, result.credit) > (best.earned, best.counted.credit):
            best = Score(earned, earned, result, penalty)
    return best if adjustment.override is None else best._replace(points=adjustment.override)


def has_passed(deadline: datetime | None, at: datetime | None) -> bool:
    return deadline is not None and at is not None and at - deadline >= MINUTE
