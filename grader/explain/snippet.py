"""Writes a failure as Python that fails on the learner's code and passes on any right solution."""

import textwrap
from collections.abc import Iterable, Iterator

import numpy as np

from grader.checks.claims import all_claims
from grader.checks.compare import errors, same
from grader.checks.excerpt import excerpt
from grader.checks.expected import Plain, Target, Test, Wanted
from grader.checks.fault import Aspect, Symptom
from grader.checks.literal import literal, tensor_literal
from grader.checks.plan import PlannedCase
from grader.explain.evidence import upstreams
from grader.explain.failure import Failure
from grader.sandbox import rules, wire

_STATE = {
    wire.Change.VALUES: "{0}.tolist()",
    wire.Change.LAYOUT: "{0}.shape, {0}.stride(), {0}.dtype",
    wire.Change.REQUIRES_GRAD: "{0}.requires_grad, {0}.is_leaf",
    wire.Change.GRAD: "{0}.grad is not None and {0}.grad.tolist()",
}


def write_snippet(failure: Failure, after: Iterable[PlannedCase] = ()) -> str:
    """`after` are cases to run first, for a failure that shows only once they have left some state behind."""
    script = _Script()
    for each in after:
        if not each.expected[-1].error:
            script.build(each.case)
            script.run(each, range(len(each.expected)))
    script.build(failure.case.case)
    _reproduce(failure, script)
    # Inside functions, its names hide neither the learner's own nor those that its definitions use.
    body = "\n".join(script.lines)
    if script.definitions:
        body = "\n\n".join([*script.definitions, f"def run():\n{textwrap.indent(body, '    ')}", "run()"])
    return f"import torch\n\n\ndef counterexample():\n{textwrap.indent(body, '    ')}\n\n\ncounterexample()\n"


class _Script:
    def __init__(self) -> None:
        self.definitions: dict[str, None] = {}
        self.lines: list[str] = []

    def add(self, *lines: str) -> None:
        self.lines += lines

    def define(self, *sources: str) -> None:
        self.definitions |= dict.fromkeys(sources)

    def build(self, case: wire.Case) -> None:
        for name, spec in case.inputs.items():
            self.add(f"{name} = {_input(spec)}{'.requires_grad_()' if spec.requires_grad else ''}")
            self.add(*[f"{name}.grad = torch.ones_like({name})"] * spec.has_grad)
        self.add(*(f"{name} = {source}" for name, source in case.containers.items()))
        if scenarios := [each.scenario for each in case.calls if each.scenario]:
            self.define("import inspect, types", *scenarios)
            self.add("learner = types.SimpleNamespace(**globals())")

    def run(self, planned: PlannedCase, steps: Iterable[int]) -> None:
        """Takes these steps. The last line is then the one that does the last of them."""
        for step in steps:
            expected = planned.expected[step]
            call = planned.case.calls[expected.call]
            if not step or planned.expected[step - 1].call != expected.call:
                for name, values in call.edits.items():
                    self.add(f"{name}.detach().copy_({tensor_literal(values.numpy(), values.dtype)})")
                self.add(*[f"steps = {call.source}"] * bool(call.scenario))
            value = f"next(steps)[1]  # {' '.join(expected.name.split())}" if call.scenario else call.source
            self.add(
                f"{'with torch.no_grad(): ' * (call.backward is wire.Backward.NEVER)}{_result(planned, step)} = {value}"
            )


def _reproduce(failure: Failure, script: _Script) -> None:
    planned, fault, expected = failure.case, failure.fault, failure.expected
    if expected.rule:
        return _watch(planned.case, script)
    if expected.test and fault.claim:
        return _apply(expected.test, failure, script)
    script.run(planned, range(fault.step + 1))
    result, name = _result(planned, fault.step), fault.name
    if "." in name and fault.aspect in (Aspect.CHANGE, Aspect.GRADIENT):
        owner, _, parameter = name.partition(".")
        name = f"inspect.getgeneratorlocals(steps)[{owner!r}].get_parameter({parameter!r})"
    if expected.error:
        script.lines[-1:] = ["try:", f"    {script.lines[-1]}", f"except {expected.error}:", "    pass"]
    last = len(script.lines) - (4 if expected.error else 1)

    if fault.symptom is Symptom.NOT_REFUSED:
        script.add("else:", f"    raise AssertionError({f'expected {expected.error} for {expected.working}'!r})")
    elif fault.aspect in (Aspect.CHANGE, Aspect.OVERWRITE):
        state, what = ", ".join(_result(planned, step) for step in range(fault.step)), "an earlier result"
        if fault.aspect is Aspect.CHANGE:
            plain = name in planned.case.containers
            state, what = name if plain else _STATE[wire.Change(fault.detail)].format(name), fault.name
        elif isinstance(expected.value, Target):
            state = ", ".join(f"{each}.tolist()" for each in state.split(", "))
        # As text, because an invalid input may hold NaN, which does not equal itself.
        script.lines.insert(last, f"before = repr([{state}])")
        script.add(f'assert repr([{state}]) == before, "{what} was changed"')
    elif fault.aspect is Aspect.GRADIENT:
        _differentiate(failure, result, name, script)
    elif fault.target is not None and not fault.raised:
        script.add(*_assertions(f"{result}{name}", fault.target, failure, script))
    elif fault.symptom is Symptom.MISSING:
        script.add('assert next(steps, None) is None, "the scenario gave more values than expected"')
    return None


def _watch(case: wire.Case, script: _Script) -> None:
    script.define(excerpt(getattr(rules, case.watcher.partition("(")[0])))
    script.add(f"watcher = {case.watcher}")
    for call in case.calls:
        script.add("with watcher.watching():", f"    {f'list({call.source})' if call.scenario else call.source}")


def _apply(test: Test, failure: Failure, script: _Script) -> None:
    planned, last = failure.case, failure.fault.step
    script.define(test.definition, excerpt(all_claims))
    script.run(planned, range(last + 1 - test.steps))
    copies = []
    for step in range(last + 1 - test.steps, last + 1):
        script.run(planned, [step])
        result, expected = _result(planned, step), planned.expected[step]
        if failure.call.scenario and step < last and isinstance(expected.value, Target):
            script.add(f"{result} = {result}.clone()")
        copies.append(f"{expected.name!r}: {result}")
    if "gradients=" in test.call:
        script.add(*_backward(failure, _result(planned, last)))
        names = [name for name in failure.expected.gradients if name in planned.case.inputs]
        found = (f"{name!r}: torch.zeros_like({name}) if {name}.grad is None else {name}.grad" for name in names)
        script.add(f"gradients = {{{', '.join(found)}}}")
    whole = f"{{{', '.join(copies)}}}" if failure.call.scenario else _result(planned, last)
    script.add(*[f"result = {whole}"] * (whole != "result"), "with torch.no_grad():")
    script.add(f"    for claim in all_claims({test.call}):", "        assert claim.holds, claim")


def _differentiate(failure: Failure, result: str, leaf: str, script: _Script) -> None:
    fault, case = failure.fault, failure.case.case
    if failure.call.backward is wire.Backward.LATER:
        script.add(*(later.source for later in case.calls[failure.expected.call + 1 :]))
    if "." in fault.name:
        script.add(f"parameter = {leaf}", "parameter.grad = None")
        leaf = "parameter"
    script.add(*_backward(failure, result))
    gradient = f"{leaf}.grad" + " - 1" * (fault.name in case.inputs and case.inputs[fault.name].has_grad)
    if fault.symptom is Symptom.LEAKED:
        script.add(f'assert {leaf}.grad is None or not ({gradient}).any(), "a gradient reached {fault.name}"')
    elif fault.target is not None and not fault.raised:
        script.add(f'assert {leaf}.grad is not None, "{fault.name} got no gradient"')
        script.add(*_assertions(gradient, fault.target, failure, script))


def _backward(failure: Failure, result: str) -> Iterator[str]:
    tensors = upstreams(failure)
    for path, target, upstream in tensors:
        if target.tolerance:
            arguments = [] if upstream.shape == () and upstream == 1 else [tensor_literal(upstream, target.dtype)]
            arguments += ["retain_graph=True"] * (len(tensors) > 1)
            yield f"if {result}{path}.requires_grad:"
            yield f"    {result}{path}.backward({', '.join(arguments)})"


def _assertions(actual: str, wanted: Wanted, failure: Failure, script: _Script) -> Iterator[str]:
    fault = failure.fault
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
        script.define(excerpt(same))
        yield f"expected = {literal(wanted.value)}"
        yield f"assert same({actual}, expected, {wanted.tolerance:.3g}), {actual}"
    elif failure.expected.only_form:
        form = f"({wanted.values.shape}, torch.{wanted.dtype}, torch.strided)"
        yield f'assert torch.is_tensor({actual}), "expected a tensor"'
        yield f"form = {actual}"
        yield f"assert (form.shape, form.dtype, form.layout) == {form}, (form.shape, form.dtype)"
    else:
        values, tolerance = wanted.values, wanted.tolerance
        numbers = fault.symptom in (Symptom.NEAR, Symptom.NUMBERS) and isinstance(fault.actual, wire.Array)
        needs_every_digit = numbers and errors(fault.actual, wanted).max() < max(1e-4, 2 * tolerance)  # type: ignore[arg-type]
        if tolerance and not needs_every_digit:
            with np.errstate(over="ignore"):
                values = np.where(np.abs(values) < 1e9, np.round(values.astype(np.float64), 6) + 0.0, values)
            tolerance = max(1.01 * tolerance + 5e-7, 1e-5)
        yield f"expected = {tensor_literal(values, wanted.dtype)}"
        yield f"torch.testing.assert_close({actual}, expected{f', rtol=0, atol={tolerance:.3g}' if tolerance else ''})"


def _result(planned: PlannedCase, step: int) -> str:
    return "result" if len(planned.expected) == 1 else f"result_{step + 1}"


def _input(spec: wire.Input) -> str:
    layout, values = spec.over(spec.storage).flags, spec.numpy()
    if layout.c_contiguous:
        return tensor_literal(values, spec.dtype)
    if values.ndim == 2 and layout.f_contiguous:
        return f"{tensor_literal(values.T, spec.dtype)}.T"
    storage = wire.Array(spec.dtype, (len(spec.storage) // wire.DTYPES[spec.dtype].itemsize,), spec.storage).numpy()
    return f"{tensor_literal(storage, spec.dtype)}.as_strided({spec.shape}, {spec.strides}, {spec.offset})"
