"""Says what was seen to be wrong, as exactly as it can, and guesses at no cause."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from grader.checks.compare import errors, same
from grader.checks.expected import Plain, Target, Wanted
from grader.checks.fault import Aspect, Fault, Symptom
from grader.explain.evidence import show_number, show_plain
from grader.explain.failure import Failure
from grader.sandbox.values import unpack
from grader.sandbox.variables import show_form
from grader.sandbox.wire import Array, Raised

# Fewer entries than this can have a simple ratio to the right ones by chance.
_ENOUGH_FOR_A_RATIO = 3


class _Verbs(NamedTuple):
    """The words that come before a value, before a shape, and before what is wrong with a tensor."""

    value: str
    shape: str
    tensor: str


_OF_THE_RESULT = _Verbs("returned", "returned shape", "returned a tensor that is")
_OF_A_PART = _Verbs("is", "has shape", "is")


def headline(failure: Failure) -> str:
    """Names the kind of fault. Failures that get the same headline are reported as one problem."""
    fault, function = failure.fault, f"`{failure.case.case.function}`"
    gives = "gives" if failure.call.scenario else "returns"
    match fault.aspect, fault.symptom:
        case Aspect.RULE, _:
            return f"{function} breaks a rule"
        case _, Symptom.NOT_REFUSED:
            return f"{function} does not refuse invalid input"
        case aspect, Symptom.RAISED if fault.raised:
            where = "The backward pass of " if aspect is Aspect.GRADIENT else ""
            return f"{where}{function} raises {fault.raised.types[0][:80]}"
        case Aspect.FORM, symptom:
            what = {Symptom.SHAPE: "the wrong shape", Symptom.DTYPE: "the wrong dtype"}
            return f"{function} {gives} {what.get(symptom, 'nothing' if fault.detail == 'None' else 'the wrong type')}"
        case Aspect.CHANGE, _:
            return f"{function} changes its {'parameter' if '.' in fault.name else 'input'}"
        case Aspect.OVERWRITE, _:
            return f"{function} changes an earlier result"
        case Aspect.GRADIENT, _:
            return f"{function} gives a wrong gradient"
    return f"{function} {gives} a wrong value"


def describe_fault(failure: Failure) -> str:
    """One or two sentences, for any fault but an exception from valid input."""
    fault, expected, function = failure.fault, failure.expected, f"`{failure.case.case.function}`"
    scenario, step = bool(failure.call.scenario), expected.name
    if expected.rule:
        return f"{function} {fault.detail}. Not allowed: {expected.rule.rstrip('.')}."
    with_ = f"With {function}"
    if expected.call:
        call = "second" if expected.call == 1 else "later"
        function, with_ = f"On its {call} call, {function}", f"On a {call} call of {function}"
    if fault.symptom is Symptom.NOT_REFUSED:
        did = f"raised {fault.raised.types[0][:80]}" if fault.raised else "returned a result"
        return f"Given {expected.working}, {function} {did}; expected {expected.error}."
    if fault.aspect is Aspect.CHANGE:
        rule = "That is for an optimizer to do." if "." in fault.name else "Inputs must come back as they were."
        return f"{function} changed the {fault.detail} of `{failure.subject}`. {rule}"
    if fault.aspect is Aspect.OVERWRITE:
        return f"{function} changed what an earlier call had returned."
    if claim := fault.claim:
        allowed = f"at most {claim.high:.3g}" if claim.low == 0 else f"between {claim.low:.4g} and {claim.high:.4g}"
        right = f"{claim.low:.4g}" if claim.low == claim.high else allowed
        return f"{with_}, {claim.label} is {claim.value:.4g}; a right solution gives {right}."
    if fault.target is None:
        return f"{with_}, the scenario gave {fault.detail}."
    if fault.aspect is Aspect.GRADIENT:
        assert isinstance(fault.target, Target)
        if scenario:
            return f"Backward from “{step}”, {function} left `{failure.subject}` with {_gradient(fault, fault.target)}"
        value = "" if expected.only_form else " returned the right value, but"
        return f"{function}{value} left `{failure.subject}` with {_gradient(fault, fault.target)}"
    if scenario:
        return f"{with_}, “{failure.subject}” {_value(fault, fault.target, _OF_A_PART)}"
    if fault.name:
        return f"{function} returned a result in which `{failure.subject}` {_value(fault, fault.target, _OF_A_PART)}"
    told = _value(fault, fault.target, _OF_THE_RESULT)
    if expected.part_names:
        told = f"returned {fault.detail}; expected the tuple `({', '.join(expected.part_names)})`."
    return f"{function} {told}" + (" Is a `return` missing?" if fault.detail == "None" else "")


def _value(fault: Fault, target: Wanted, verbs: _Verbs) -> str:
    if fault.symptom is Symptom.TYPE or isinstance(target, list | dict):
        return f"{verbs.value} {fault.detail}; expected {_form(target)}."
    if isinstance(target, Plain):
        assert not isinstance(fault.actual, Raised)
        actual = unpack(fault.actual, lambda each: each)
        told = f"{verbs.value} `{show_plain(actual)}`; expected `{show_plain(target.value)}`."
        return told + _first_difference(actual, target)
    assert isinstance(fault.actual, Array)
    if fault.symptom is Symptom.SHAPE:
        came = f"{verbs.shape} {fault.detail}" if fault.actual.shape else f"{verbs.value} a scalar"
        return f"{came}; expected {f'shape {list(target.values.shape)}' if target.values.ndim else 'a scalar'}."
    if fault.symptom is Symptom.DTYPE:
        return f"{verbs.value} {fault.detail}; expected {target.dtype}."
    if target.values.size == 1:
        number, wanted = (show_number(each.item(), fault) for each in (fault.actual.numpy(), target.values))
        relation = _relation(fault.actual, target, fault)
        return f"{verbs.value} {number}; expected {wanted}." + (f" That is {relation}." if relation else "")
    return f"{verbs.tensor} {_difference(fault.actual, target, fault)}."


def _form(target: Wanted) -> str:
    if isinstance(target, Target):
        tensor = f"tensor of shape {list(target.values.shape)}" if target.values.ndim else "scalar tensor"
        return f"{'an' if target.dtype.startswith('int') else 'a'} {target.dtype} {tensor}"
    if isinstance(target, Plain):
        return f"`{show_plain(target.value)}`"
    return (
        f"a tuple of {len(target)}"
        if isinstance(target, list)
        else f"a dict with the keys {', '.join(map(repr, target))}"
    )


def _first_difference(actual: object, target: Plain) -> str:
    if isinstance(actual, list | tuple) and isinstance(target.value, list | tuple) and len(target.value) > 3:
        for index, pair in enumerate(zip(actual, target.value, strict=False)):
            if not same(*pair, target.tolerance):
                return f" They first differ at index {index}."
    return ""


def _gradient(fault: Fault, target: Target) -> str:
    if fault.symptom is Symptom.MISSING:
        return "no gradient: its `.grad` is None."
    if fault.symptom is Symptom.LEAKED:
        return "a gradient, where none may flow."
    if fault.symptom is Symptom.TYPE:
        return f"a gradient that is {fault.detail}; expected a dense one."
    if fault.symptom in (Symptom.SHAPE, Symptom.DTYPE) or not isinstance(fault.actual, Array):
        return f"a gradient that is {fault.detail}; expected {show_form(target.dtype, target.values.shape)}."
    return f"a gradient that is {_difference(fault.actual, target, fault)}."


def _difference(actual: Array, target: Target, fault: Fault) -> str:
    wrong = errors(actual, target) > target.tolerance
    values = actual.numpy().reshape(wrong.shape)[wrong]
    where = ""
    if not wrong.all():
        rows = sorted(set(np.nonzero(wrong)[0].tolist()))
        unit = ("row", "rows") if wrong.ndim > 1 else ("entry", "entries")
        where = f" in {unit[len(rows) > 1]} {', '.join(map(str, rows[:6]))}{' and more' if len(rows) > 6 else ''}"
    if fault.symptom is Symptom.NOT_FINITE:
        return ("NaN" if np.isnan(values).any() else "infinite") + where
    if target.tolerance and not values.any():
        return f"zero{where}, where it should not be"
    return (_relation(actual, target, fault) or "wrong") + (
        " in every entry" if wrong.size > 1 and not where else where
    )


def _relation(actual: Array, target: Target, fault: Fault) -> str | None:
    """How the wrong entries relate to the right ones, if that is simple: say, "2 times what it should be"."""
    gaps = errors(actual, target)
    if fault.symptom is Symptom.NEAR:
        return f"off by {gaps.max():.1e}, where {target.dtype} allows {target.tolerance:.1e}"
    wrong = gaps > target.tolerance
    wanted = target.values[wrong].astype(np.float64)
    if fault.symptom is not Symptom.NUMBERS or not target.tolerance or (np.abs(wanted) < 1e-6).any():
        return None
    if len(np.unique(np.abs(wanted))) < _ENOUGH_FOR_A_RATIO:
        return None
    with np.errstate(all="ignore"):
        ratios = actual.numpy().reshape(wrong.shape)[wrong].astype(np.float64) / wanted
    if not 0 < abs(ratios[0]) < 100:
        return None
    ratio = Fraction(ratios[0]).limit_denominator(12)
    if ratio == 1 or not np.allclose(ratios, float(ratio), rtol=1e-6, atol=0):
        return None
    return "of the opposite sign" if ratio == -1 else f"{ratio} times what it should be"
