"""Makes a check of each rule in exercise.toml. Its calls run under a watcher, and only a breach counts."""

import re
from collections.abc import Iterable
from types import ModuleType

from msgspec.structs import replace

from grader.checks.case import make_case
from grader.checks.check import Check
from grader.checks.draw import SmallDraw
from grader.checks.expected import Expected
from grader.checks.learner import Learner
from grader.checks.plan import PlannedCase, PlannedCheck
from grader.metadata import Function, Rule
from grader.report import Tier
from grader.sandbox import wire

_MOST_WATCHED = 8
# In a call's source: keywords, and numbers other than 0 and 1. Code hardly ever takes another path because of those.
_INCIDENTAL = re.compile(r"\w+=|(?<![\w.])(?![01](\.0)?[,)])\d[\d.e-]*")
# An axis grows by 48, and a line may then run 8 times more. Even a loop that takes four rows at a time exceeds that.
_GROWTH, _SLACK = 48, 8


def plan_rule(rule: Rule, id_: str, function: str, cases: Iterable[wire.Case]) -> PlannedCheck:
    label = f"Not allowed: {rule.text.rstrip('.')}."
    check = Check(id_, label, Tier.T2, lambda: None, False, ("", 0))
    return PlannedCheck(check, function, [PlannedCase(case, [Expected(0, rule=rule.text)]) for case in cases])


def forbidding(rule: Rule, planned: Iterable[PlannedCase]) -> list[wire.Case]:
    """The cases for a rule on operations. Watching is slow, so of calls that look alike only the smallest is used."""
    paths: dict[str, wire.Case] = {}
    for each in sorted(planned, key=lambda each: each.size):
        if len(each.case.calls) == 1 and not each.expected[-1].error:
            paths.setdefault(_INCIDENTAL.sub("", each.case.calls[0].source), each.case)
    return [replace(case, watcher=f"Forbid({rule.operations!r})") for case in list(paths.values())[:_MOST_WATCHED]]


def on_sample(rule: Rule, sample: Check, functions: dict[str, Function], reference: ModuleType) -> list[wire.Case]:
    """The cases for a rule on loops or on tensors' sizes."""

    def calls(*each_sizes: dict[str, int]) -> tuple[wire.Case, dict[str, int]]:
        """A case with one call for each dict of sizes, and all the named sizes of its last call."""
        learner = Learner(functions, reference)
        with learner.together():
            for sizes in each_sizes:
                sample.body(learner, draw := SmallDraw(0, sizes=sizes))
        if unknown := {*rule.sizes, *rule.loop_over} - draw.named:
            raise ValueError(
                f'the sample has no size named {min(unknown)}; write draw.size(low, high, "{min(unknown)}")'
            )
        (sketch,) = learner.sketches
        case = make_case(sketch, functions[sketch.function])
        return case, draw.sizes

    case, sizes = calls(rule.sizes)
    if rule.most_entries:
        return [replace(case, watcher=f"LimitTensors({int(eval(rule.most_entries, dict(sizes)))})")]
    return [
        replace(calls(sizes, sizes | {axis: sizes[axis] + _GROWTH})[0], watcher=f"ForbidLoop({axis!r}, {_SLACK})")
        for axis in rule.loop_over
    ]
