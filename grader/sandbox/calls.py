"""Makes a case's calls and writes down what happened. It knows no expected value.

A call has steps: a plain call has one, and a scenario has one for each value that it yields. The judge runs references
and known mistakes through the same code, so their answers compare like with like.
"""

import contextlib
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from unittest import mock

import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray
from torch import Tensor

from grader.sandbox import rules, wire
from grader.sandbox.inputs import Inputs, compiled
from grader.sandbox.module import clean, describe
from grader.sandbox.values import Packer, tensors_in
from grader.sandbox.wire import Answer, Array, Backward, Change, Other, Raised


@dataclass
class Step:
    call: int
    name: str
    result: object
    leaves: dict[str, Tensor]
    """The inputs and the module's parameters whose gradients are wanted."""
    answer: Answer


def perform(module: ModuleType, case: wire.Case) -> list[Answer]:
    return [_watch(module, case)] if case.watcher else [step.answer for step in take_steps(module, case)]


def take_steps(module: ModuleType, case: wire.Case, inputs: Inputs | None = None) -> list[Step]:
    inputs, packer = inputs or Inputs(case), Packer(case.room)
    steps: list[Step] = []
    for index, call in enumerate(case.calls):
        for name, values in call.edits.items():
            inputs.tensors[name].edit(values)
        wanted = [name for name in call.names if name in case.inputs and case.inputs[name].requires_grad]
        earlier = [Packer().value(each.result) for each in steps]
        seen: dict[str, wire.Value] = {}
        with torch.set_grad_enabled(call.backward is not Backward.NEVER):
            for name, result, parameters in _results(module, case, call, inputs):
                before, seen = seen, {name: Packer().tensor(each) for name, each in parameters.items()}
                changes = inputs.changes() | {
                    name: Change.VALUES for name in seen if before.get(name) not in (None, seen[name])
                }
                overwritten = earlier != [Packer().value(each.result) for each in steps if each.call < index]
                value = result if isinstance(result, Raised) else packer.value(result)
                leaves = {name: inputs.tensors[name].tensor for name in wanted} | parameters
                gradients = _gradients(result, leaves, call, packer) if call.backward is Backward.NOW else {}
                steps.append(Step(index, name, result, leaves, Answer(value, gradients, changes, overwritten)))
        if call.scenario and steps and isinstance(steps[-1].result, Raised):
            break
    for step in steps:
        if (call := case.calls[step.call]).backward is Backward.LATER:
            step.answer = replace(step.answer, gradients=_gradients(step.result, step.leaves, call, packer))
    return steps


def train(module: ModuleType, source: str, room: int = wire.MAX_ROOM) -> wire.Trained:
    loop, packer = ModuleType("training"), Packer(room)
    try:
        exec(compile(source, "training.py", "exec", dont_inherit=True), vars(loop))
        # An optimizer labels each step for the profiler, which takes a tenth of a small experiment's time.
        with mock.patch.object(torch.autograd.profiler, "record_function", _no_label):
            outputs = loop.train(module)
        return wire.Trained({name: packer.tensor(value) for name, value in outputs.items()})
    except BaseException as error:
        return wire.Trained(describe(error))


def upstream_for(weights: Sequence[float], index: int, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """The upstream gradient for a result's `index`th tensor. They differ, so that errors in two cannot cancel."""
    start = index % len(weights)
    return np.resize([*weights[start:], *weights[:start]], shape) if shape else np.array(weights[start], np.float64)


@contextlib.contextmanager
def _no_label(*_: object, **__: object) -> Iterator[None]:
    yield


def _results(
    module: ModuleType, case: wire.Case, call: wire.Call, inputs: Inputs
) -> Iterator[tuple[str, object, dict[str, Tensor]]]:
    """Each step's name and value, and the parameters of the tested modules that the scenario holds by then."""
    try:
        tested = getattr(module, case.function)
        if not call.scenario:
            yield "result", eval(compiled(call.source), inputs.namespace | {case.function: tested}), {}
            return
        definitions: dict[str, object] = {"__name__": "scenario"}
        exec(compiled(call.scenario, "exec"), definitions)
        scenario = eval(compiled(call.source), definitions | inputs.namespace | {"learner": module})
        for _, (name, value) in zip(range(wire.MAX_ITEMS // len(case.calls) - 1), scenario, strict=False):
            yield name, value, _parameters(tested, inspect.getgeneratorlocals(scenario))
    except BaseException as error:
        yield "result", describe(error), {}


def _parameters(tested: object, variables: dict[str, object]) -> dict[str, Tensor]:
    found = [
        (clean(name), parameter)
        for variable, value in variables.items()
        if isinstance(value, torch.nn.Module) and isinstance(tested, type) and isinstance(value, tested)
        for name, parameter in value.named_parameters(variable, remove_duplicate=False)
    ]
    return dict(found[: wire.MAX_ITEMS // 2])


def _gradients(
    result: object, leaves: dict[str, Tensor], call: wire.Call, packer: Packer
) -> dict[str, Array | Other] | Raised:
    leaves = {name: each for name, each in leaves.items() if each.requires_grad and each.is_leaf}
    outputs = [(index, each) for index, (_, each) in enumerate(tensors_in(result)) if each.requires_grad]
    if not (leaves and outputs):
        return {}
    earlier = [(each, each.grad) for each in leaves.values()]
    try:
        for each in leaves.values():
            each.grad = None
        torch.autograd.backward(
            [each for _, each in outputs],
            [torch.tensor(upstream_for(call.upstream, index, each.shape), dtype=each.dtype) for index, each in outputs],
            # A scenario goes on afterwards, and must find its graph and its own tensors' gradients as it left them.
            retain_graph=bool(call.scenario),
            inputs=list(leaves.values()) if call.scenario else None,
        )
        return {name: packer.tensor(each.grad) for name, each in leaves.items() if each.grad is not None}
    except BaseException as error:
        return describe(error)
    finally:
        for each, grad in earlier:
            with contextlib.suppress(RuntimeError):
                each.grad = grad


def _watch(module: ModuleType, case: wire.Case) -> Answer:
    """Makes the calls only to see whether they keep a rule. The answer is the first exception, or None."""
    inputs, watcher = Inputs(case), eval(compiled(case.watcher), vars(rules))
    try:
        for call in case.calls:
            with torch.set_grad_enabled(call.backward is not Backward.NEVER), watcher.watching():
                results = [result for _, result, _ in _results(module, case, call, inputs)]
            if results and isinstance(results[-1], Raised):
                return Answer(results[-1])
    except rules.RuleBroken as error:
        return Answer(describe(error))
    return Answer(None)
