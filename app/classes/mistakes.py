"""What a class is getting wrong on one exercise, from the last attempt of each learner who has not solved it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import msgspec
from sqlalchemy import Connection

from app.classes import grades, memberships, work
from app.classes.assignments import Assignment
from app.classes.excerpts import Excerpt, cut
from app.classes.memberships import Group, Seat
from app.classes.work import Work
from grader.report import Evidence, Outcome, Tier

EXAMPLES = 3
# Examples that differ are looked for only among this many runs, the newest.
LOOKED_AT = 30
_NULL = msgspec.Raw(b"null")


class Sighting(NamedTuple):
    """The run in which a learner showed a mistake, or failed a check."""

    seat: Seat
    run_id: UUID
    at: datetime


@dataclass(frozen=True)
class Example:
    sighting: Sighting
    message: str
    excerpt: Excerpt
    evidence: Evidence | None


@dataclass
class Finding:
    """One mistake or one check, and who is stuck on it."""

    title: str
    function: str | None = None
    explanation: str = ""
    """Only a named mistake has one."""
    tier: Tier | None = None
    """Only a check has one."""
    stuck: dict[int, Sighting] = field(default_factory=dict)
    """By seat, the most recent first."""
    examples: list[Example] = field(default_factory=list)

    def add(self, run: Work, message: str, line: int | None, evidence: msgspec.Raw = _NULL) -> None:
        if run.seat.id in self.stuck:
            return
        sighting = self.stuck[run.seat.id] = Sighting(run.seat, run.id, run.created_at)
        if len(self.examples) < EXAMPLES and len(self.stuck) <= LOOKED_AT:
            excerpt = cut(run.code, self.function, line)
            # The same code twice shows nothing new.
            if all(each.excerpt != excerpt for each in self.examples):
                case = None if evidence == _NULL else Evidence.model_validate_json(bytes(evidence))
                self.examples.append(Example(sighting, message, excerpt, case))


Findings = dict[tuple[str | None, str], Finding]
"""By function, and the id of the mistake or check."""


@dataclass(frozen=True)
class Ranking:
    mistakes: list[Finding]
    checks: list[Finding]
    unwritten: list[tuple[str, int]]
    """Functions that are still the starter's, and for how many learners. These are no mistake."""
    versions: Counter[str]
    """How many of the runs each version of the exercise graded."""
    learners: int
    late: int
    """How many of the learners solved the exercise after their deadline."""


class _Fault(msgspec.Struct, kw_only=True):
    function: str | None = None
    message: str = ""
    line: int | None = None


class _Check(_Fault, kw_only=True):
    id: str
    tier: Tier
    label: str
    outcome: Outcome


class _Mistake(msgspec.Struct):
    id: str
    explanation: str


class _Problem(_Fault, kw_only=True):
    title: str
    mistake: _Mistake | None = None
    unwritten: bool = False
    evidence: msgspec.Raw = _NULL


class _Report(msgspec.Struct):
    """The part of a grader.report.Report that is needed here. Most of a report is evidence, which msgspec skips."""

    error: _Fault | None = None
    problems: list[_Problem] = []
    checks: list[_Check] = []


def rank(connection: Connection, group: Group, assignment: Assignment) -> Ranking:
    mistakes: Findings = {}
    checks: Findings = {}
    unwritten: Counter[str] = Counter()
    versions: Counter[str] = Counter()
    book = grades.gradebook(connection, group, [assignment])
    standing = [(seat, book.grade(seat, assignment)) for seat in memberships.of_group(connection, group)]
    for run in work.last_runs(connection, group, [seat for seat, grade in standing if not grade.solved_at], assignment):
        report = msgspec.json.decode(run.report, type=_Report)
        versions[run.version] += 1
        unwritten.update(each.function for each in report.problems if each.unwritten and each.function)
        _count_mistakes(mistakes, run, report)
        _count_checks(checks, run, report)
    late = sum(grade.late for _, grade in standing)
    return Ranking(_ranked(mistakes), _ranked(checks), unwritten.most_common(), versions, len(standing), late)


def _count_mistakes(findings: Findings, run: Work, report: _Report) -> None:
    if error := report.error:
        kind = re.match(r"\w{1,40}Error\b", error.message)
        title = f"The code does not load: {kind[0]}" if kind else "The code does not load"
        findings.setdefault((None, title), Finding(title)).add(run, error.message, error.line)
    for problem in report.problems:
        if not problem.unwritten:
            mistake = problem.mistake
            new = Finding(problem.title, problem.function, mistake.explanation if mistake else "")
            finding = findings.setdefault((problem.function, mistake.id if mistake else problem.title), new)
            finding.add(run, problem.message, problem.line, problem.evidence)


def _count_checks(findings: Findings, run: Work, report: _Report) -> None:
    unwritten = {each.function for each in report.problems if each.unwritten}
    for check in report.checks:
        # The experiment calls every function, so one that is not written fails it too.
        excused = check.function in unwritten or (unwritten and check.function is None)
        if check.outcome not in (Outcome.PASSED, Outcome.SKIPPED) and not excused:
            if (key := (check.function, check.id)) not in findings:
                findings[key] = Finding(check.label, check.function, tier=check.tier)
            findings[key].add(run, check.message, check.line)


def _ranked(findings: Findings) -> list[Finding]:
    """Of two that hold up as many learners, the named mistake comes first, or the more basic check."""
    tiers = [None, *Tier]
    return sorted(
        findings.values(), key=lambda each: (-len(each.stuck), not each.explanation, tiers.index(each.tier), each.title)
    )
