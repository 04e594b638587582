"""The live inputs of one case, and whether the learner's code has changed them."""

import functools
from types import CodeType

import torch

from grader.sandbox import wire
from grader.sandbox.values import Packer, from_numpy, to_tensor
from grader.sandbox.wire import Array, Change


class Inputs:
    def __init__(self, case: wire.Case) -> None:
        self.tensors = {name: _LiveInput(spec) for name, spec in case.inputs.items()}
        self.namespace = build_namespace(case, {name: each.tensor for name, each in self.tensors.items()})
        self._containers = {name: _outline(self.namespace[name]) for name in case.containers}

    def changes(self) -> dict[str, Change]:
        changes = {name: change for name, live in self.tensors.items() if (change := live.change())}
        for name, before in self._containers.items():
            if _outline(self.namespace[name]) != before:
                changes[name] = Change.VALUES
        return changes


def build_namespace(case: wire.Case, tensors: dict[str, object]) -> dict[str, object]:
    """What a call's source can name, given what stands for each input."""
    namespace = {"__name__": "case", "torch": torch, **tensors}
    for name, source in case.containers.items():
        namespace[name] = eval(compiled(source), namespace)
    return namespace


@functools.lru_cache(maxsize=1024)
def compiled(source: str, mode: str = "eval") -> CodeType:
    return compile(source, "scenario.py", mode, dont_inherit=True)


def _outline(value: object, depth: int = 0) -> object:
    """Changes when the container's contents do. A tensor counts by identity, as its entries are watched separately."""
    if isinstance(value, list | tuple | dict) and depth <= wire.MAX_DEPTH:
        return [_outline(each, depth + 1) for each in (value.items() if isinstance(value, dict) else value)]
    return id(value) if isinstance(value, torch.Tensor) else repr(Packer().value(value))


class _LiveInput:
    """An input tensor, and how it looked before the learner's code saw it."""

    def __init__(self, spec: wire.Input) -> None:
        self._spec = spec
        self._storage = bytearray(spec.storage)
        self._before = spec.storage
        self.tensor = from_numpy(spec.over(self._storage)).requires_grad_(spec.requires_grad)
        self._layout = self._read_layout()
        self._address = self.tensor.data_ptr()
        if spec.has_grad:
            self.tensor.grad = torch.ones_like(self.tensor)

    def edit(self, values: Array) -> None:
        if self._read_layout() == self._layout:
            self.tensor.detach().copy_(to_tensor(values))
            self._before = bytes(self._storage)

    def change(self) -> Change | None:
        tensor, spec = self.tensor, self._spec
        if self._read_layout() != self._layout:
            return Change.LAYOUT
        # Assigning to `.data` moves the tensor to other memory, and leaves ours as it was.
        moved = tensor.data_ptr() != self._address and Packer().tensor(tensor) != Array.of(spec.over(self._before))
        if moved or self._storage != self._before:
            return Change.VALUES
        if tensor.requires_grad != spec.requires_grad or not tensor.is_leaf:
            return Change.REQUIRES_GRAD
        grad = tensor.grad
        kept = grad is not None and bool((grad == 1).all()) if spec.has_grad else grad is None
        return None if kept else Change.GRAD

    def _read_layout(self) -> tuple[object, ...]:
        return self.tensor.shape, self.tensor.stride(), self.tensor.dtype
