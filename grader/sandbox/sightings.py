"""Runs a failing case again, to see on which line its symptom starts. It is told the symptom, and no expected value."""

import sys
from collections.abc import Iterator
from types import FrameType, ModuleType
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

from grader.sandbox import wire
from grader.sandbox.calls import Step, take_steps
from grader.sandbox.inputs import Inputs
from grader.sandbox.values import tensors_in
from grader.sandbox.variables import innermost_frame, is_own
from grader.sandbox.wire import Sighting, Sign

# These give a tensor whose entries owe nothing to their arguments' entries.
_FRESH = ("empty", "_like", "new_")
_LEAVING_THE_GRAPH = ("item", "tolist", "numpy", "__float__", "__array__")


def watch(module: ModuleType, request: wire.Watch) -> Sighting:
    try:
        if request.sign is Sign.WRITE:
            return Sighting(_first_write(module, request))
        with _WATCHERS[request.sign](request) as watcher:
            steps = take_steps(module, request.case)
        return Sighting(watcher.line_for(steps[request.step]))
    except Exception:
        return Sighting()


def _first_write(module: ModuleType, request: wire.Watch) -> int:
    inputs = Inputs(request.case)
    written: list[int] = []

    def on_call(frame: FrameType, *_: object) -> Any:
        line = 0

        def on_event(frame: FrameType, *_: object) -> Any:
            nonlocal line
            if not written and request.name in inputs.changes():
                written.append(line)
                sys.settrace(None)
            line = frame.f_lineno
            return on_event

        return on_event if is_own(frame, request.provided) else None

    sys.settrace(on_call)
    try:
        take_steps(module, request.case, inputs)
    finally:
        sys.settrace(None)
    return written[0] if written else 0


class _Watcher(TorchFunctionMode):
    """Sees each torch function that the learner's lines call."""

    def __init__(self, request: wire.Watch) -> None:
        super().__init__()
        self.request = request
        self.origins: dict[Tensor, int] = {}
        """For each tensor that has the symptom, the line where that began."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        given = tree_leaves((args, kwargs))
        before = self.look(given)
        result = func(*args, **kwargs or {})
        frame, name = innermost_frame(sys._getframe()), getattr(func, "__name__", "")
        # A scenario's lines, and provided ones, pass a symptom on, but are never pointed to.
        line = frame.f_lineno if frame and is_own(frame, self.request.provided) else 0
        if any(each in name for each in _FRESH):
            given = []
        if "empty" not in name or self.request.sign is Sign.DTYPE:
            self.see(line, name, _tensors(given), _tensors(args[0] if name == "__setitem__" else result), before)
        return result

    def look(self, given: list[object]) -> Any:
        """Looks at the arguments before the function can change them. What it returns is passed on as `before`."""

    def see(self, line: int, name: str, given: list[Tensor], made: list[Tensor], before: Any) -> None:
        """The torch function `name` has made these tensors from the given ones."""
        inherited = next((self.origins[each] for each in given if each in self.origins), None)
        for each in made:
            if (origin := self.origin(each, inherited, line, before)) is not None:
                self.origins[each] = origin

    def origin(self, tensor: Tensor, inherited: int | None, line: int, before: Any) -> int | None:
        """The line where this tensor's symptom began, or None if it has none. `inherited` is an argument's line."""
        raise NotImplementedError

    def line_for(self, step: Step) -> int:
        return next((self.origins[each] for each in _tensors(step.result) if each in self.origins), 0)


class _NotFinite(_Watcher):
    """Finds the first NaN or infinity. An infinity that is asked for, as in a mask, counts only once it is NaN."""

    def look(self, given: list[object]) -> bool:
        return all(_is_finite(each) for each in given if isinstance(each, Tensor | float))

    def origin(self, tensor: Tensor, inherited: int | None, line: int, before: bool) -> int | None:
        if _is_finite(tensor):
            return None
        return inherited if inherited is not None else line if before or tensor.isnan().any() else None


class _Dtype(_Watcher):
    """Finds where the wrong dtype first appears."""

    def origin(self, tensor: Tensor, inherited: int | None, line: int, before: None) -> int | None:
        if str(tensor.dtype) != f"torch.{self.request.name}":
            return None
        return line if inherited is None else inherited


class _Rounding(_Watcher):
    """Finds where a value is first rounded to float32."""

    def origin(self, tensor: Tensor, inherited: int | None, line: int, before: None) -> int | None:
        # A scenario loads values of its own into the parameters.
        if isinstance(tensor, torch.nn.Parameter) or not tensor.is_floating_point():
            return None
        # Masks and counts lose nothing in float32.
        rounded = tensor.dtype is torch.float32 and not tensor.half().float().equal(tensor)
        return inherited or (line if rounded else None)


class _Backward(_Watcher):
    """Finds the operation whose backward pass turns a finite gradient into NaN or infinity."""

    line = 0

    def see(self, line: int, name: str, given: list[Tensor], made: list[Tensor], before: None) -> None:
        def on_backward(passed_on: tuple[Tensor, ...], received: tuple[Tensor, ...]) -> None:
            if all(map(_is_finite, _tensors(received))) and not all(map(_is_finite, _tensors(passed_on))):
                self.line = self.line or line

        for each in made:
            if each.grad_fn:
                each.grad_fn.register_hook(on_backward)

    def line_for(self, step: Step) -> int:
        return self.line


class _Cut(_Watcher):
    """Finds where an input's gradient is cut off. Right code detaches too, so there must be only one such line."""

    def __init__(self, request: wire.Watch) -> None:
        super().__init__(request)
        self.cuts: list[tuple[int, Tensor]] = []

    def see(self, line: int, name: str, given: list[Tensor], made: list[Tensor], before: None) -> None:
        lost = name in _LEAVING_THE_GRAPH or any(each.is_floating_point() and not each.requires_grad for each in made)
        # Gradients are off inside an `autograd.Function`, which cuts nothing.
        if line and lost and torch.is_grad_enabled():
            self.cuts += [(line, each) for each in given[:1] if each.requires_grad]

    def line_for(self, step: Step) -> int:
        leaf = step.leaves[self.request.name]
        lines = {line for line, tensor in self.cuts if any(each is leaf for each in _leaves(tensor))}
        return lines.pop() if len(lines) == 1 else 0


_WATCHERS: dict[Sign, type[_Watcher]] = {
    Sign.NOT_FINITE: _NotFinite,
    Sign.DTYPE: _Dtype,
    Sign.ROUNDING: _Rounding,
    Sign.BACKWARD: _Backward,
    Sign.CUT: _Cut,
}


def _tensors(value: object) -> list[Tensor]:
    return [each for _, each in tensors_in(value) if each.layout is torch.strided]


def _is_finite(value: Tensor | float) -> bool:
    return bool(torch.as_tensor(value).isfinite().all()) if isinstance(value, Tensor) else abs(value) < torch.inf


def _leaves(tensor: Tensor) -> Iterator[object]:
    """The tensor, and all that its gradient would reach."""
    yield tensor
    waiting, seen = [tensor.grad_fn], set()
    while waiting:
        if (node := waiting.pop()) and node not in seen:
            seen.add(node)
            yield getattr(node, "variable", None)
            waiting += [each for each, _ in node.next_functions]
