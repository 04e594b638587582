"""Writes a check's calls down as source, with a variable for each tensor and container."""

import inspect
import itertools
import re
from dataclasses import dataclass, field

from torch import Tensor

from grader.checks.check import Place
from grader.checks.expectation import Expectation, Scenario
from grader.checks.literal import literal
from grader.sandbox import wire
from grader.sandbox.values import Packer

# A call's source and its counterexample have other uses for these.
_RESERVED = {"learner", "torch", "float", "result", "expected", "before", "steps", "watcher"}


@dataclass
class Sketch:
    """A case as a check wrote it. Each tensor is copied as it is first passed, so the check may go on changing it."""

    function: str = ""
    inputs: dict[str, wire.Input] = field(default_factory=dict)
    containers: dict[str, str] = field(default_factory=dict)
    calls: list[Expectation] = field(default_factory=list)
    edits: dict[str, wire.Array] = field(default_factory=dict)
    """New values for inputs, to be written before the next call."""
    tensors: dict[Tensor, str] = field(default_factory=dict)
    """The variable of each tensor that has been passed."""

    def add(
        self,
        place: Place,
        function: str,
        callee: str | Scenario,
        parameters: list[inspect.Parameter],
        args: tuple[object, ...],
        kwargs: dict[str, object],
    ) -> Expectation:
        self.function = function
        name, scenario = (callee, None) if isinstance(callee, str) else (callee.__name__, callee)
        names: dict[str, str] = {}
        positional = [(parameters[min(index, len(parameters) - 1)].name, each) for index, each in enumerate(args)]
        given = [(key, self._argument(key, each, names, name)) for key, each in (*positional, *kwargs.items())]
        sources = [source if index < len(args) else f"{key}={source}" for index, (key, source) in enumerate(given)]
        defaults = {each.name: repr(each.default) for each in parameters if each.default is not each.empty}
        source = f"{name}({', '.join(['learner', *sources] if scenario else sources)})"
        self.calls.append(Expectation(place, source, defaults | dict(given), names, self.edits, scenario))
        self.edits = {}
        return self.calls[-1]

    def _argument(self, parameter: str, value: object, names: dict[str, str], callee: str) -> str:
        """The argument's source. Tensors and containers get a variable, which is added to `names`."""

        def variable(preferred: str) -> str:
            taken = {*self.inputs, *self.containers, *_RESERVED, callee}
            others = (f"{preferred}_{number}" for number in itertools.count(len(self.calls) + 1))
            return next(name for name in itertools.chain([preferred], others) if name not in taken)

        def tensor(each: Tensor) -> str:
            if each not in self.tensors:
                self.tensors[each] = variable(parameter if each is value else f"{parameter}_{next(numbers)}")
                self.inputs[self.tensors[each]] = _pack(each.detach())
            names.setdefault(self.tensors[each], parameter)
            return self.tensors[each]

        numbers = itertools.count()
        source = literal(value, tensor)
        # A variable is needed only to see whether the learner's code changes the value, which a flat tuple rules out.
        if not isinstance(value, list | dict) and not (isinstance(value, tuple) and re.search(r"[\[{]", source)):
            return source
        name = variable(parameter)
        self.containers[name], names[name] = source, parameter
        return name


def _pack(tensor: Tensor) -> wire.Input:
    strided = not (tensor.is_sparse or tensor.is_contiguous())
    whole = tensor.new_empty(0).set_(tensor.untyped_storage()) if strided else tensor
    if isinstance(stored := Packer().tensor(whole), wire.Other):
        raise ValueError(f"{stored.description} cannot be passed to the sandbox")
    offset = int(tensor.storage_offset()) if strided else 0
    return wire.Input(stored.dtype, tuple(tensor.shape), tensor.stride(), offset, stored.data)
