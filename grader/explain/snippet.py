"""Writes a failure as Python that fails on the learner's code and passes on any right solution."""

import textwrap
from collections.abc import Iterable, Iterator

from grader.checks.claims import all_claims
from grader.checks.excerpt import excerpt
from grader.checks.expected import Target, Test
from grader.checks.fault import Aspect, Symptom
from grader.checks.literal import tensor_literal
from grader.checks.plan import PlannedCase
from grader.explain.assertions import write_assertions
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
    if failure.expected.rule:
        _watch(failure.case.case, script)
    elif failure.expected.test and failure.fault.claim:
        _apply(failure.expected.test, failure, script)
    else:
        _reproduce(failure, script)
    # One function keeps the snippet's names from hiding the learner's. A second keeps its inputs' names from hiding
    # those that its definitions use.
    body = "\n".join(script.lines)
    if script.definitions:
        body = "\n\n".join([*script.definitions, f"def run():\n{textwrap.indent(body, '    ')}", "run()"])
    return f"import torch\n\n\ndef counterexample():\n{textwrap.indent(body, '    ')}\n\n\ncounterexample()\n"


class _Script:
    """The snippet so far: the definitions that it needs, and its lines."""

    def __init__(self) -> None:
        self.definitions: dict[str, None] = {}
        self.lines: list[str] = []

    def add(self, *lines: str) -> None:
        self.lines += lines

    def define(self, *sources: str) -> None:
        self.definitions |= dict.fromkeys(sources)

    def build(self, case: wire.Case) -> None:
        """Adds the lines that make the case's inputs."""
        for name, spec in case.inputs.items():
            self.add(f"{name} = {_input(spec)}{'.requires_grad_()' if spec.requires_grad else ''}")
            if spec.has_grad:
                self.add(f"{name}.grad = torch.ones_like({name})")
        self.add(*(f"{name} = {source}" for name, source in case.containers.items()))
        if scenarios := [each.scenario for each in case.calls if each.scenario]:
            self.define("import inspect, types", *scenarios)
            self.add("learner = types.SimpleNamespace(**globals())")

    def run(self, planned: PlannedCase, steps: Iterable[int]) -> None:
        """Adds the lines that take these steps. Each step ends with one line, which assigns its result."""
        for step in steps:
            expected = planned.expected[step]
            call = planned.case.calls[expected.call]
            if not step or planned.expected[step - 1].call != expected.call:
                for name, values in call.edits.items():
                    self.add(f"{name}.detach().copy_({tensor_literal(values.numpy(), values.dtype)})")
                if call.scenario:
                    self.add(f"steps = {call.source}")
            value = f"next(steps)[1]  # {' '.join(expected.name.split())}" if call.scenario else call.source
            line = f"{_result(planned, step)} = {value}"
            self.add(f"with torch.no_grad(): {line}" if call.backward is wire.Backward.NEVER else line)


def _reproduce(failure: Failure, script: _Script) -> None:
    """Adds the calls up to the fault, and the assertion that it breaks."""
    planned, fault, expected = failure.case, failure.fault, failure.expected
    script.run(planned, range(fault.step + 1))
    result, call_at = _result(planned, fault.step), len(script.lines) - 1
    if expected.error:
        script.lines[call_at:] = ["try:", f"    {script.lines[call_at]}", f"except {expected.error}:", "    pass"]

    if fault.symptom is Symptom.NOT_REFUSED:
        script.add("else:", f"    raise AssertionError({f'expected {expected.error} for {expected.working}'!r})")
    elif fault.aspect in (Aspect.CHANGE, Aspect.OVERWRITE):
        state, what = _state(failure), fault.name or "an earlier result"
        # Compared as text, because an invalid input may hold NaN, which does not equal itself.
        script.lines.insert(call_at, f"before = repr([{state}])")
        script.add(f'assert repr([{state}]) == before, "{what} was changed"')
    elif fault.aspect is Aspect.GRADIENT:
        _differentiate(failure, result, script)
    elif fault.target is not None and not fault.raised:
        script.add(*write_assertions(f"{result}{fault.name}", fault.target, failure, script.define))
    elif fault.symptom is Symptom.MISSING:
        script.add('assert next(steps, None) is None, "the scenario gave more values than expected"')


def _state(failure: Failure) -> str:
    """Expressions for what the call should have left alone."""
    fault = failure.fault
    if fault.aspect is Aspect.OVERWRITE:
        earlier = [_result(failure.case, step) for step in range(fault.step)]
        return ", ".join(f"{each}.tolist()" if isinstance(failure.expected.value, Target) else each for each in earlier)
    if fault.name in failure.case.case.containers:
        return fault.name
    return _STATE[wire.Change(fault.detail)].format(_tensor(fault.name))


def _tensor(name: str) -> str:
    """The expression for an input, or for a parameter such as `norm.weight` of a module that the scenario holds."""
    owner, _, parameter = name.partition(".")
    return f"inspect.getgeneratorlocals(steps)[{owner!r}].get_parameter({parameter!r})" if parameter else name


def _watch(case: wire.Case, script: _Script) -> None:
    """Makes the calls under the rule's watcher, which raises at a breach."""
    script.define(excerpt(getattr(rules, case.watcher.partition("(")[0])))
    script.add(f"watcher = {case.watcher}")
    for call in case.calls:
        script.add("with watcher.watching():", f"    {f'list({call.source})' if call.scenario else call.source}")


def _apply(test: Test, failure: Failure, script: _Script) -> None:
    """Makes the call, and asserts each claim that the predicate makes of its result."""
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
    if whole != "result":
        script.add(f"result = {whole}")
    script.add("with torch.no_grad():")
    script.add(f"    for claim in all_claims({test.call}):", "        assert claim.holds, claim")


def _differentiate(failure: Failure, result: str, script: _Script) -> None:
    fault, case, leaf = failure.fault, failure.case.case, failure.fault.name
    if failure.call.backward is wire.Backward.LATER:
        script.add(*(later.source for later in case.calls[failure.expected.call + 1 :]))
    if "." in fault.name:
        script.add(f"parameter = {_tensor(fault.name)}", "parameter.grad = None")
        leaf = "parameter"
    script.add(*_backward(failure, result))
    began_with_ones = fault.name in case.inputs and case.inputs[fault.name].has_grad
    gradient = f"{leaf}.grad - 1" if began_with_ones else f"{leaf}.grad"
    if fault.symptom is Symptom.LEAKED:
        script.add(f'assert {leaf}.grad is None or not ({gradient}).any(), "a gradient reached {fault.name}"')
    elif fault.target is not None and not fault.raised:
        script.add(f'assert {leaf}.grad is not None, "{fault.name} got no gradient"')
        script.add(*write_assertions(gradient, fault.target, failure, script.define))


def _backward(failure: Failure, result: str) -> Iterator[str]:
    tensors = upstreams(failure)
    for path, target, upstream in tensors:
        if target.tolerance:
            arguments = [] if upstream.shape == () and upstream == 1 else [tensor_literal(upstream, target.dtype)]
            if len(tensors) > 1:
                arguments.append("retain_graph=True")
            yield f"if {result}{path}.requires_grad:"
            yield f"    {result}{path}.backward({', '.join(arguments)})"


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
