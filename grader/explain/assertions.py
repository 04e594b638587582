"""Writes the last lines of a counterexample, which assert that a value is what was expected."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from grader.checks.compare import errors, same
from grader.checks.excerpt import excerpt
from grader.checks.expected import Plain, Target, Wanted
from grader.checks.fault import Fault, Symptom
from grader.checks.literal import literal, tensor_literal
from grader.explain.failure import Failure
from grader.sandbox import wire


def write_assertions(actual: str, wanted: Wanted, failure: Failure, define: Callable[[str], None]) -> Iterator[str]:
    """`actual` is the expression to test. `define` is given the source of any function that the lines call."""
    if isinstance(wanted, list):
        yield f"assert isinstance({actual}, (list, tuple)) and len({actual}) == {len(wanted)}, {actual}"
    elif isinstance(wanted, dict):
        yield f"assert isinstance({actual}, dict) and set({actual}) == set({literal(list(wanted))}), {actual}"
    elif isinstance(wanted, Plain) and failure.expected.only_form:
        kind = "(list, tuple)" if isinstance(wanted.value, list | tuple) else f"type({literal(wanted.value)})"
        yield f"assert isinstance({actual}, {kind}), {actual}"
    elif isinstance(wanted, Plain) and (wanted.value is None or isinstance(wanted.value, bool)):
        yield f"assert {actual} is {wanted.value}, {actual}"
    elif isinstance(wanted, Plain):
        define(excerpt(same))
        yield f"expected = {literal(wanted.value)}"
        yield f"assert same({actual}, expected, {wanted.tolerance:.3g}), {actual}"
    elif failure.expected.only_form:
        form = f"({wanted.values.shape}, torch.{wanted.dtype}, torch.strided)"
        yield f'assert torch.is_tensor({actual}), "expected a tensor"'
        yield f"form = {actual}"
        yield f"assert (form.shape, form.dtype, form.layout) == {form}, (form.shape, form.dtype)"
    else:
        values, tolerance = _readable(wanted, failure.fault)
        yield f"expected = {tensor_literal(values, wanted.dtype)}"
        yield f"torch.testing.assert_close({actual}, expected{f', rtol=0, atol={tolerance:.3g}' if tolerance else ''})"


def _readable(target: Target, fault: Fault) -> tuple[NDArray[np.generic], float]:
    """The values rounded to six decimals, and a tolerance that allows for it, unless that could hide the error."""
    values, tolerance = target.values, target.tolerance
    error = math.inf
    if fault.symptom in (Symptom.NEAR, Symptom.NUMBERS) and isinstance(fault.actual, wire.Array):
        error = errors(fault.actual, target).max()
    if not tolerance or error < max(1e-4, 2 * tolerance):
        return values, tolerance
    with np.errstate(over="ignore"):
        rounded = np.where(np.abs(values) < 1e9, np.round(values.astype(np.float64), 6) + 0.0, values)
    return rounded, max(1.01 * tolerance + 5e-7, 1e-5)
