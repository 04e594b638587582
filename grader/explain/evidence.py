"""Lays a failed call out for reading: its inputs, and the expected and actual values with their differences marked."""

import math
import re
import reprlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from grader.checks.compare import errors, kind_of
from grader.checks.expected import Plain, Target, targets_in
from grader.checks.fault import Aspect, Fault, Symptom
from grader.explain.failure import Failure
from grader.explain.names import name_inputs, name_result
from grader.report import Evidence, Shown
from grader.sandbox import wire
from grader.sandbox.calls import upstream_for
from grader.sandbox.values import unpack
from grader.sandbox.variables import show_form

_MOST = 8
_LONGEST = 400
# In a container's source: a string, a number, a constant or a variable.
_WORD = re.compile(r"""'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\w+""")


class _ShortRepr(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxdict = 24
        self.maxstring = 80

    def repr_Array(self, array: wire.Array, _: int) -> str:
        return f"<{kind_of(array)}>"

    def repr_Other(self, other: wire.Other, _: int) -> str:
        return f"<{other.description}>"


def gather_evidence(failure: Failure) -> Evidence:
    call, step = failure.call, failure.expected
    inputs = list(_inputs(failure))
    if failure.fault.aspect is Aspect.GRADIENT:
        for path, _, upstream in upstreams(failure):
            if (upstream != 1).any():
                of = f" of {name_result(step, path)}" if path else ""
                inputs.append(_show(f"upstream gradient{of}", "", upstream))
    expected, actual = _results(failure)
    working = step.working if step.value is not None else ""
    return Evidence(
        call=call.source, scenario=call.scenario, inputs=inputs, expected=expected, actual=actual, working=working
    )


def upstreams(failure: Failure) -> list[tuple[str, Target, NDArray[np.float64]]]:
    """Each tensor of the result, with its path and the upstream gradient that it was given."""
    return [
        (path, target, upstream_for(failure.call.upstream, index, target.values.shape))
        for index, (path, target) in enumerate(targets_in(failure.expected.value))
    ]


def show_plain(value: object) -> str:
    return _cut(_ShortRepr().repr(value))


def _inputs(failure: Failure) -> Iterator[Shown]:
    """The call's arguments, as they stood when it was made."""
    case = failure.case.case
    edits = {name: edit for call in case.calls[: failure.expected.call + 1] for name, edit in call.edits.items()}
    names = name_inputs(case, failure.call)
    for variable, name in names.items():
        if spec := case.inputs.get(variable):
            yield _show(name, _form(spec), edits.get(variable, spec).numpy())
            continue
        # A list of nothing but tensors needs no line of its own, since their names tell its structure.
        source = case.containers[variable]
        if set(words := _WORD.findall(source)) - case.inputs.keys() or len(set(words)) != len(words) or not words:
            yield _cell(name, _WORD.sub(lambda word: names.get(word[0], word[0]), source))


def _results(failure: Failure) -> tuple[Shown | None, Shown | None]:
    """What was expected, and what came."""
    fault, target = failure.fault, failure.fault.target
    subject = f"{failure.subject}.grad" if fault.aspect is Aspect.GRADIENT else failure.subject
    if claim := fault.claim:
        allowed = f"{claim.low:.4g} to {claim.high:.4g}" if claim.low < claim.high else f"{claim.low:.4g}"
        actual = Shown(name="value", form=claim.label, rows=[[f"{claim.value:.4g}"]], marked=[(0, 0)])
        return Shown(name="value", form=claim.label, rows=[[allowed]]), actual
    result, marked, expected = fault.actual, None, None
    if isinstance(target, Plain):
        expected = _cell(subject, show_plain(target.value))
    elif isinstance(target, Target):
        if isinstance(result, wire.Array) and result.shape == target.values.shape and not failure.expected.only_form:
            marked = errors(result, target) > target.tolerance
        form = show_form(target.dtype, target.values.shape)
        shown = _show(subject, form, target.values, marked, fault)
        # Where only the form is judged, the reference's values may be one random draw of many, and would mislead.
        expected = Shown(name=subject, form=form, note="values not compared") if failure.expected.only_form else shown
    if target is None or isinstance(result, wire.Raised):
        return expected, None
    if isinstance(result, wire.Array):
        return expected, _show(subject, show_form(result.dtype, result.shape), result.numpy(), marked, fault)
    return expected, _cell(subject, show_plain(unpack(result, lambda each: each)))


def _cell(name: str, text: str) -> Shown:
    return Shown(name=name, rows=[[_cut(text)]])


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def show_number(number: object, fault: Fault | None = None) -> str:
    """Six digits, or as many as it takes to see a tiny error."""
    digits = 14 if fault and fault.symptom is Symptom.NEAR else 6
    return f"{number + 0.0:.{digits}g}" if isinstance(number, float) else str(number)


def _form(spec: wire.Input) -> str:
    layout = "" if spec.over(spec.storage).flags.c_contiguous else f", strides {list(spec.strides)}"
    return show_form(spec.dtype, spec.shape) + layout


def _show(
    name: str,
    form: str,
    values: NDArray[np.generic],
    marked: NDArray[np.bool_] | None = None,
    fault: Fault | None = None,
) -> Shown:
    """As a table whose columns are the last axis, cut to a window around the first marked cell."""
    if not values.size:
        return Shown(name=name, form=form, note="empty")
    table = values.reshape(-1, values.shape[-1] if values.ndim else 1)
    marks = np.zeros(table.shape, bool) if marked is None else marked.reshape(table.shape)
    first = np.unravel_index(marks.argmax(), table.shape)
    window = tuple(slice(start := int(at) // _MOST * _MOST, start + _MOST) for at in first)
    notes = ["one row for each index of the leading axes"] if math.prod(values.shape[:-2]) > 1 else []
    notes += [
        f"{axis} {part.start} to {min(part.stop, size) - 1}"
        for axis, part, size in zip(("rows", "columns"), window, table.shape, strict=True)
        if size > _MOST
    ]
    rows = [[show_number(each, fault) for each in row] for row in table[window].tolist()]
    return Shown(name=name, form=form, rows=rows, marked=np.argwhere(marks[window]).tolist(), note=", ".join(notes))
