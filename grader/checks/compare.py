"""Sets answers against what was expected. This is the only place where a call is found right or wrong."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.checks.claims import Claim
from grader.checks.expected import Expected, Plain, Target, Test, Wanted
from grader.checks.fault import Aspect, Fault, Symptom
from grader.checks.plan import PlannedCase
from grader.sandbox import wire
from grader.sandbox.values import unpack, unpack_key
from grader.sandbox.wire import Answer, Array, Other, Raised, Value

# An error below this share of a tensor's size is of the order of float32's rounding.
_NEAR = 2e-6
_FEW_ENTRIES = 128
_KINDS = {bool: "bool", int: "int", float: "float", str: "str", wire.Bytes: "bytes", wire.Entries: "dict"}


class Comparison(NamedTuple):
    faults: list[Fault]
    """Every way in which the answers are wrong, step by step, and within a step the most basic first."""
    claims: list[Claim]
    """All that the case's predicates claimed, whether or not it holds."""


def compare(planned: PlannedCase, answers: list[Answer]) -> list[Fault]:
    return compare_in_full(planned, answers).faults


def compare_in_full(planned: PlannedCase, answers: list[Answer]) -> Comparison:
    faults: list[Fault] = []
    claims: list[Claim] = []
    for step, (expected, answer) in enumerate(zip(planned.expected, answers, strict=False)):
        faults += _faults(step, expected, answer)
        # A predicate is promised results of the right form.
        if expected.test and not any(each.aspect is Aspect.FORM for each in faults):
            made = _claims(expected.test, answers[: step + 1])
            claims += made
            if broken := next((each for each in made if not each.holds), None):
                faults.append(Fault(step, Aspect.CLAIM, "", Symptom.NUMBERS, actual=answer.result, claim=broken))
    if len(answers) != len(planned.expected) and not faults:
        detail = f"{len(answers)} values, where {len(planned.expected)} are expected"
        faults.append(Fault(min(len(answers), len(planned.expected) - 1), Aspect.FORM, "", Symptom.MISSING, detail))
    return Comparison(faults, claims)


def _claims(test: Test, answers: list[Answer]) -> list[Claim]:
    try:
        return test.claims(answers[-test.steps :])
    except Exception as error:
        # The predicate worked on the reference's answers, so the fault is in these: say, an id that is out of range.
        label = f"the result, on which the check's own arithmetic raised {type(error).__name__},"
        return [Claim(label, math.nan, 0, 0)]


def errors(actual: Array, target: Target) -> NDArray[np.float64]:
    """How far each entry is from its target. NaN counts as infinitely far."""
    values = actual.numpy().reshape(target.values.shape)
    if not target.tolerance:
        return np.asarray(values != target.values, np.float64)
    with np.errstate(all="ignore"):
        gaps = np.fmin(np.abs(np.subtract(values, target.values)), np.inf)
    return np.where(values == target.values, 0.0, gaps)


def same(actual: Any, expected: Any, tolerance: float) -> bool:
    """For values without tensors. A list and a tuple stand for each other."""
    if isinstance(expected, list | tuple):
        alike = isinstance(actual, list | tuple) and len(actual) == len(expected)
        return alike and all(same(one, other, tolerance) for one, other in zip(actual, expected, strict=True))
    if isinstance(expected, dict):
        alike = isinstance(actual, dict) and actual.keys() == expected.keys()
        return alike and all(same(actual[key], each, tolerance) for key, each in expected.items())
    if isinstance(expected, float) and math.isfinite(expected) and isinstance(actual, int | float):
        return not isinstance(actual, bool) and abs(actual - expected) <= tolerance * (1 + abs(expected))
    return isinstance(actual, bool) == isinstance(expected, bool) and not hasattr(actual, "dim") and actual == expected


def parts(wanted: Wanted, actual: Value, path: str = "") -> Iterator[tuple[str, Wanted, Value]]:
    """Pairs each wanted tensor or plain value with the learner's. Containers that differ in size or keys stay whole."""
    if isinstance(wanted, list) and isinstance(actual, wire.Items) and len(actual.items) == len(wanted):
        for index, pair in enumerate(zip(wanted, actual.items, strict=True)):
            yield from parts(*pair, f"{path}[{index}]")
    elif (
        isinstance(wanted, dict)
        and isinstance(actual, wire.Entries)
        and (found := _by_key(actual)).keys() == wanted.keys()
    ):
        for key, each in wanted.items():
            yield from parts(each, found[key], f"{path}[{key!r}]")
    else:
        yield path, wanted, actual


def kind_of(value: Value) -> str:
    match value:
        case None:
            return "None"
        case Other(description=description):
            return description
        case Array():
            return f"a tensor of shape {list(value.shape)}" if value.shape else "a scalar tensor"
        case wire.Items():
            return f"a {value.kind} of {len(value.items)}"
        case wire.Entries(pairs=pairs) if pairs:
            return f"a dict with the keys {', '.join(repr(unpack_key(key))[:40] for key, _ in pairs[:8])}"
    return f"a Python {_KINDS[type(value)]}"


def _by_key(entries: wire.Entries) -> dict[object, Value]:
    return {unpack_key(key): each for key, each in entries.pairs}


def _faults(step: int, expected: Expected, answer: Answer) -> Iterator[Fault]:
    result = answer.result
    if expected.rule:
        if isinstance(result, Raised) and result.types[0] == "RuleBroken":
            yield Fault(step, Aspect.RULE, "", Symptom.RAISED, result.text, result)
        return
    found: list[tuple[str, Wanted, Value]] = []
    if expected.value is None:
        if not (isinstance(result, Raised) and expected.error in result.types):
            yield Fault(step, Aspect.FORM, "", Symptom.NOT_REFUSED, actual=result)
    elif isinstance(result, Raised):
        yield Fault(step, Aspect.FORM, "", Symptom.RAISED, "", result, expected.value)
    else:
        found = list(parts(expected.value, result))
    for path, wanted, actual in found:
        if flaw := _flaw_of_form(actual, wanted):
            yield Fault(step, Aspect.FORM, path, *flaw, actual, wanted)
    for name, change in answer.changes.items():
        if name in expected.watched:
            yield Fault(step, Aspect.CHANGE, name, Symptom.CHANGED, change)
    if answer.changed_earlier_result:
        yield Fault(step, Aspect.OVERWRITE, "", Symptom.CHANGED)

    readable = [each for each in found if _is_readable(*each[1:])]
    for path, wanted, actual in readable:
        if not expected.only_form and (symptom := _flaw_of_values(actual, wanted)):
            yield Fault(step, Aspect.VALUE, path, symptom, "", actual, wanted)
    if found and len(readable) == len(found):
        yield from _gradient_faults(step, expected, answer)


def _gradient_faults(step: int, expected: Expected, answer: Answer) -> Iterator[Fault]:
    for name, wanted in expected.gradients.items():
        if isinstance(answer.gradients, Raised):
            yield Fault(step, Aspect.GRADIENT, name, Symptom.RAISED, "", answer.gradients, wanted)
            return
        gradient = answer.gradients.get(name)
        if wanted is None:
            if isinstance(gradient, Other) or (gradient and gradient.numpy().any() and not expected.only_form):
                zeros = np.zeros(gradient.shape if isinstance(gradient, Array) else ())
                target = Target(getattr(gradient, "dtype", "float64"), zeros, np.finfo(float).tiny.item())
                yield Fault(step, Aspect.GRADIENT, name, Symptom.LEAKED, "", gradient, target)
        elif gradient is None:
            yield Fault(step, Aspect.GRADIENT, name, Symptom.MISSING, target=wanted)
        elif flaw := _flaw_of_form(gradient, wanted):
            yield Fault(step, Aspect.GRADIENT, name, *flaw, gradient, wanted)
        elif not expected.only_form and (symptom := _flaw_of_values(gradient, wanted)):
            yield Fault(step, Aspect.GRADIENT, name, symptom, "", gradient, wanted)


def _flaw_of_form(actual: Value, wanted: Wanted) -> tuple[Symptom, str] | None:
    if isinstance(wanted, Target) and isinstance(actual, Array):
        if actual.shape != wanted.values.shape:
            return Symptom.SHAPE, str(list(actual.shape))
        return None if actual.dtype == wanted.dtype else (Symptom.DTYPE, actual.dtype)
    return None if _is_readable(wanted, actual) else (Symptom.TYPE, kind_of(actual))


def _is_readable(wanted: Wanted, actual: Value) -> bool:
    """Whether their values can be compared. A tensor's can even with the wrong dtype or shape, if the size is right."""
    match wanted:
        case Target():
            return isinstance(actual, Array) and math.prod(actual.shape) == wanted.values.size
        case Plain(value=list() | tuple()):
            return isinstance(actual, wire.Items)
        case Plain(value=dict()):
            return isinstance(actual, wire.Entries)
        case Plain(value=bytes()):
            return isinstance(actual, wire.Bytes)
        case Plain(value=int() | float()):
            return isinstance(actual, int | float)
    return isinstance(wanted, Plain) and type(actual) is type(wanted.value)


def _flaw_of_values(actual: Value, wanted: Wanted) -> Symptom | None:
    if isinstance(wanted, Plain):
        return None if same(unpack(actual, lambda array: array), wanted.value, wanted.tolerance) else Symptom.NUMBERS
    assert isinstance(actual, Array)
    assert isinstance(wanted, Target)
    if _is_surely_right(actual, wanted):
        return None
    gaps = errors(actual, wanted)
    if (worst := gaps.max(initial=0)) <= wanted.tolerance:
        return None
    if worst == np.inf and not np.isfinite(actual.numpy().reshape(gaps.shape)[gaps == np.inf]).all():
        return Symptom.NOT_FINITE
    near = wanted.tolerance and worst < _NEAR * (1 + np.abs(wanted.values).max()) < np.inf
    return Symptom.NEAR if near else Symptom.NUMBERS


def _is_surely_right(actual: Array, target: Target) -> bool:
    """A shortcut for small tensors, on which NumPy's overhead is most of the cost. False leaves the question open."""
    if target.values.size > _FEW_ENTRIES:
        return False
    found, wanted = actual.numpy().ravel().tolist(), target.values.ravel().tolist()
    # No entry's error is larger than the Euclidean distance, and a NaN in either makes that NaN or infinite.
    return bool(math.dist(found, wanted) < target.tolerance if target.tolerance else found == wanted)
