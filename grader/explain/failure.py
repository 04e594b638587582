"""What the judge found, before it is put into words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from grader.checks.compare import compare_in_full
from grader.checks.expected import Expected
from grader.checks.fault import Aspect, Fault, Symptom
from grader.checks.plan import PlannedCase, PlannedCheck
from grader.explain.names import name_inputs, name_result
from grader.explain.reaction import Reaction, react
from grader.report import CheckResult, Outcome
from grader.sandbox import wire


@dataclass(frozen=True)
class Failure:
    """A case, and the most basic fault in its answers."""

    case: PlannedCase
    fault: Fault

    @property
    def expected(self) -> Expected:
        return self.case.expected[self.fault.step]

    @property
    def call(self) -> wire.Call:
        return self.case.case.calls[self.expected.call]

    @property
    def subject(self) -> str:
        """What is wrong, as the learner would name it: a part of the result, an input, or a module's parameter."""
        if self.fault.aspect in (Aspect.CHANGE, Aspect.GRADIENT):
            return name_inputs(self.case.case, self.call).get(self.fault.name, self.fault.name)
        return name_result(self.expected, self.fault.name)


class Response:
    """A program's answers to one case, compared with what was expected."""

    def __init__(self, case: PlannedCase, answers: list[wire.Answer]) -> None:
        self.case, self.answers = case, answers
        self.faults, self.claims = compare_in_full(case, answers)
        self.failure = Failure(case, self.faults[0]) if self.faults else None

    @cached_property
    def reaction(self) -> Reaction:
        return react(self.case, self.faults, self.claims)


@dataclass
class Verdict:
    """How the learner's code did in one check."""

    planned: PlannedCheck
    responses: list[Response] = field(default_factory=list)
    stop: tuple[Outcome, str] | None = None
    """How the sandbox was stopped during this check."""
    running_line: int = 0
    """The line that was running as the time ran out, if that is known."""

    @property
    def is_rule(self) -> bool:
        return any(each.case.watcher for each in self.planned.cases)

    @property
    def ran(self) -> bool:
        return len(self.responses) == len(self.planned.cases)

    @property
    def failures(self) -> list[Failure]:
        return [each.failure for each in self.responses if each.failure]

    @property
    def passed(self) -> bool:
        return self.ran and not self.failures

    def result(self, outcome: Outcome, **details: object) -> CheckResult:
        check = self.planned.check
        fields = {"id": check.id, "tier": check.tier, "label": check.label, "function": self.planned.function}
        return CheckResult.model_validate({**fields, "outcome": outcome, **details})


def smallest(failures: Iterable[Failure]) -> Failure:
    """The one that is best to show: of the clearest kind, and then with the fewest entries in its inputs."""

    def rank(failure: Failure) -> tuple[bool, bool, bool, float]:
        fault, empty = failure.fault, any(not each.storage for each in failure.case.case.inputs.values())
        # The smallest invalid input is apt to be the oddest, and a wrong shape for an empty one says little.
        if failure.expected.error or (empty and fault.aspect is Aspect.FORM):
            return True, True, True, math.inf
        # Large numbers suggest an overflow. Unless it is one, a somewhat larger case of ordinary numbers is better.
        misleading = failure.case.is_extreme and fault.symptom is not Symptom.NOT_FINITE
        size = failure.case.size * (4 if misleading else 1)
        # An error in the last digits would lead away from a plain one. A value is easier to follow than a gradient.
        return False, fault.symptom is Symptom.NEAR, fault.aspect is Aspect.GRADIENT, size

    return min(failures, key=rank)
