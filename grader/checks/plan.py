"""Turns a check into cases to send and answers to expect. None of this depends on the learner's code."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NoReturn

import numpy as np
from msgspec.structs import replace

from grader.checks.case import make_case
from grader.checks.check import Check, happening_at
from grader.checks.draw import Draw
from grader.checks.excerpt import returned_names
from grader.checks.expectation import Expectation
from grader.checks.expected import TOLERANCES, Expected, Target, Wanted, targets_in, want, want_tensor
from grader.checks.learner import Learner
from grader.checks.oracle import ask_oracle, central_differences
from grader.checks.predicate import prepare_test
from grader.checks.sketch import Sketch
from grader.metadata import Function
from grader.sandbox import wire
from grader.sandbox.calls import Step, take_steps
from grader.sandbox.inputs import Inputs

_LARGE = 10
_SLOPE_TOLERANCE = 1e-7


@dataclass(frozen=True, eq=False)
class PlannedCase:
    case: wire.Case
    expected: list[Expected]
    """One for each step."""

    @functools.cached_property
    def request(self) -> bytes:
        return wire.encode(self.case)

    @functools.cached_property
    def size(self) -> int:
        """About how much there is to read: the entries of its inputs, for each of its calls."""
        entries = sum(len(each.storage) // wire.DTYPES[each.dtype].itemsize for each in self.case.inputs.values())
        return (1 + entries + sum(map(len, self.case.containers.values())) // 4) * len(self.case.calls)

    @functools.cached_property
    def is_extreme(self) -> bool:
        """It holds a large float, as a case that tests for overflow does."""
        floating = (each.numpy() for each in self.case.inputs.values() if each.dtype in TOLERANCES)
        return any((np.abs(each) > _LARGE).any() for each in floating)


@dataclass(frozen=True)
class PlannedCheck:
    check: Check
    function: str
    cases: list[PlannedCase]


def plan_check(check: Check, functions: dict[str, Function], reference: ModuleType, draw: Draw) -> PlannedCheck:
    learner = Learner(functions, reference)
    if check.draws:
        check.body(learner, draw)
    else:
        check.body(learner)
    if not learner.sketches:
        raise ValueError("it calls none of the learner's functions")
    function = functions[learner.sketches[0].function]
    cases = [_plan_case(sketch, function, reference, draw if check.draws else None) for sketch in learner.sketches]
    for each in cases:
        # Encoded now, since plans are made while no run waits.
        each.request  # noqa: B018
    return PlannedCheck(check, function.name, cases)


def _plan_case(sketch: Sketch, function: Function, reference: ModuleType, draw: Draw | None) -> PlannedCase:
    case = make_case(sketch, function, draw)
    steps = take_steps(reference, replace(case, room=wire.MAX_ROOM))
    expected = []
    for index, expectation in enumerate(sketch.calls):
        with happening_at(expectation.place):
            expected += _expect(case, expectation, [step for step in steps if step.call == index], reference)
    return PlannedCase(replace(case, room=wire.room_for(wire.Answers([step.answer for step in steps]))), expected)


def _expect(case: wire.Case, expectation: Expectation, steps: list[Step], reference: ModuleType) -> list[Expected]:
    if not steps:
        raise ValueError("the scenario yields nothing")
    given = _given(case, expectation, steps)
    expected = []
    for step in steps:
        result, last = step.answer.result, step is steps[-1]
        # A scenario may well change a parameter itself, which the reference's answer then shows.
        watched = frozenset({*case.inputs, *case.containers, *(step.leaves.keys() - step.answer.changes.keys())})
        if expectation.error and last:
            expected.append(
                Expected(step.call, watched=watched, error=expectation.error.__name__, working=expectation.working)
            )
            break
        if isinstance(result, wire.Raised):
            _raise_again(case, expectation, reference, result)
        value = want(result, given.get(step.name), expectation.relative, expectation.absolute)
        floating = any(each.tolerance for _, each in targets_in(value))
        expected.append(
            Expected(
                step.call,
                step.name,
                value,
                _gradients(case, expectation, step, last)
                if floating and expectation.backward is not wire.Backward.NEVER
                else {},
                watched,
                only_form=expectation.only_form,
                working=expectation.working if step.name in given or (last and not given) else "",
                test=prepare_test(case, expectation, expectation.predicate, steps)
                if expectation.predicate and last
                else None,
                part_names=() if expectation.scenario else _part_names(getattr(reference, case.function), value),
            )
        )
    checked = expected[-1].gradients
    if expectation.gradients.keys() - checked.keys() or (expectation.slopes and not checked):
        asked, known = ", ".join(expectation.gradients) or "its inputs", ", ".join(checked) or "none of its inputs"
        raise ValueError(f"it checks the gradients of {asked}, but exercise.toml lists {known} as differentiable")
    return expected


def _part_names(function: Callable[..., object], value: Wanted) -> tuple[str, ...]:
    if not isinstance(value, list):
        return ()
    names = returned_names(function)
    return names if len(names) == len(value) else ()


def _given(case: wire.Case, expectation: Expectation, steps: list[Step]) -> dict[str, Any]:
    """The values that the check works out itself, by step."""
    value = ask_oracle(expectation.oracle, case, expectation.source) if expectation.oracle else expectation.value
    names = [step.name for step in steps]
    if len(set(names)) < len(names) or not all(isinstance(name, str) for name in names):
        raise ValueError("each value that a scenario yields needs a name of its own")
    if value is None or not expectation.scenario:
        return {} if value is None else {"result": value}
    if not isinstance(value, dict) or value.keys() - set(names):
        raise ValueError(f"a scenario's values are given as a dict, by these names: {', '.join(map(repr, names))}")
    return value


def _gradients(case: wire.Case, expectation: Expectation, step: Step, last: bool) -> dict[str, Target | None]:
    if isinstance(found := step.answer.gradients, wire.Raised):
        raise ValueError(f"the reference's backward for {step.name!r} raised {found.types[0]}: {found.text}")
    gradients: dict[str, Target | None] = dict.fromkeys(step.leaves)
    for name, gradient in found.items():
        if isinstance(gradient, wire.Other):
            raise ValueError(f"the reference gave {name} {gradient.description} as its gradient")
        if expectation.oracle and expectation.slopes:
            slopes = central_differences(expectation.oracle, case, case.calls[step.call], name, step.result)
            gradients[name] = want_tensor(
                gradient, slopes, max(expectation.relative, _SLOPE_TOLERANCE), expectation.absolute
            )
        else:
            given = expectation.gradients.get(name) if last else None
            gradients[name] = want_tensor(gradient, given, expectation.relative, expectation.absolute)
    for name in gradients.keys() - found.keys():
        if last and np.any(np.asarray(expectation.gradients.get(name, 0))):
            raise ValueError(f"it expects a gradient for {name}, and the reference gives none")
    return gradients


def _raise_again(case: wire.Case, expectation: Expectation, reference: ModuleType, raised: wire.Raised) -> NoReturn:
    """Makes the call unguarded, so that the traceback shows the author's line."""
    callee = {expectation.scenario.__name__: expectation.scenario} if expectation.scenario else vars(reference)
    result = eval(expectation.source, {**callee, **Inputs(case).namespace, "learner": reference})
    if expectation.scenario:
        dict(result)
    raise ValueError(f"the reference raised {raised.types[0]}: {raised.text}")
