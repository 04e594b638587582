"""Turns the calls that a check has noted into the case that a sandbox is sent."""

from msgspec.structs import replace

from grader.checks.check import happening_at
from grader.checks.draw import Draw
from grader.checks.excerpt import excerpt
from grader.checks.expectation import Expectation
from grader.checks.expected import TOLERANCES
from grader.checks.sketch import Sketch
from grader.metadata import Function
from grader.sandbox import wire

# The upstream gradient of a fixed case, which a learner will read. Few rows have a length that lines up with seven.
_ROUND_UPSTREAM = [1.0, 2.0, 3.0, -1.0, -2.0, 4.0, -3.0]


def make_case(sketch: Sketch, function: Function, draw: Draw | None = None) -> wire.Case:
    """The first call that gets an input decides whether that input requires a gradient."""
    inputs: dict[str, wire.Input] = {}
    for expectation in sketch.calls:
        with happening_at(expectation.place):
            inputs |= _inputs(sketch, expectation, function.differentiable, inputs)
    calls = [
        wire.Call(
            each.source,
            list(each.names),
            each.weights or _upstream(draw),
            each.backward,
            each.edits,
            excerpt(each.scenario) if each.scenario else "",
        )
        for each in sketch.calls
    ]
    return wire.Case(sketch.function, inputs, calls, sketch.containers)


def _inputs(
    sketch: Sketch, expectation: Expectation, differentiable: list[str], live: dict[str, wire.Input]
) -> dict[str, wire.Input]:
    frozen = () if expectation.frozen_names is None else expectation.frozen_names or differentiable
    if unknown := set(frozen) - set(differentiable):
        raise ValueError(f"it freezes {unknown.pop()}, which exercise.toml does not list as differentiable")
    inputs = {}
    for name, parameter in expectation.names.items():
        if (spec := sketch.inputs.get(name)) is None:
            continue
        if parameter in differentiable and parameter not in frozen and spec.dtype in TOLERANCES:
            spec = replace(spec, requires_grad=True, has_grad=expectation.has_grad)
        inputs[name] = earlier = live.get(name, spec)
        if (parameter in frozen and earlier.requires_grad) or (spec.has_grad and not earlier.has_grad):
            raise ValueError(f"{name} is live from an earlier call, so say there how it arrives")
    return inputs


def _upstream(draw: Draw | None) -> list[float]:
    if draw is None:
        return _ROUND_UPSTREAM
    # From ½ to 2 in size: a weight near 0 would hide a wrong gradient.
    return [each + (0.5 if each > 0 else -0.5) for each in draw.rng.uniform(-1.5, 1.5, len(_ROUND_UPSTREAM)).tolist()]
