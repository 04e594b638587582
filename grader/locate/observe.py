"""Asks on which line a symptom starts, for the symptoms that can be seen as the code runs."""

from collections.abc import Awaitable, Callable, Collection

from grader.checks.expected import Target
from grader.checks.fault import Aspect, Symptom
from grader.explain.failure import Failure
from grader.explain.names import name_inputs
from grader.sandbox import wire
from grader.sandbox.wire import Sign

_NOTES = {
    Sign.WRITE: "This line changes `{name}`.",
    Sign.NOT_FINITE: "The NaN or infinity in the result starts on this line.",
    Sign.BACKWARD: "In the backward pass, this line turns a finite gradient into a NaN or an infinity.",
    Sign.DTYPE: "The result's {name} starts on this line.",
    Sign.ROUNDING: "This line rounds to float32 some numbers that go into the result. "
    "An error this small can also come from an added epsilon, or from a constant with too few digits.",
    Sign.CUT: "This line takes `{name}`, or a value made from it, out of the graph.",
}


async def observe(
    failure: Failure, provided: Collection[str], watch: Callable[[wire.Watch], Awaitable[wire.Sighting]]
) -> tuple[int, str] | None:
    """The line, and what was seen on it."""
    if (symptom := _sign(failure)) is None:
        return None
    sign, name = symptom
    sighting = await watch(wire.Watch(failure.case.case, failure.fault.step, sign, name, list(provided)))
    shown = name_inputs(failure.case.case, failure.call).get(name, name)
    return (sighting.line, _NOTES[sign].format(name=shown)) if sighting.line else None


def _sign(failure: Failure) -> tuple[Sign, str] | None:
    fault = failure.fault
    match fault.aspect, fault.symptom:
        case Aspect.CHANGE, _:
            return Sign.WRITE, fault.name
        case Aspect.VALUE, Symptom.NOT_FINITE:
            return Sign.NOT_FINITE, ""
        case Aspect.GRADIENT, Symptom.NOT_FINITE:
            return Sign.BACKWARD, ""
        case Aspect.FORM, Symptom.DTYPE:
            return Sign.DTYPE, fault.detail
        case Aspect.VALUE, Symptom.NEAR if isinstance(fault.target, Target) and fault.target.dtype == "float64":
            return Sign.ROUNDING, ""
        case Aspect.GRADIENT, Symptom.MISSING:
            return Sign.CUT, fault.name
        case Aspect.FORM, Symptom.TYPE if fault.detail == "a Python float" and failure.expected.gradients:
            return Sign.CUT, next(iter(failure.expected.gradients))
    return None
