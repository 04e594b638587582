"""Watchers that stop a call when it breaks a rule. They teach, and are no defence: code can switch them off.

A counterexample carries a watcher's source, so keep them short.
"""

import contextlib
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from grader.sandbox.patterns import matches

LIBRARIES = sys.stdlib_module_names | {"torch", "numpy", "einops", "jaxtyping", "grader"}
PRINTING = [torch.Tensor.__repr__.__code__, torch.Tensor.__format__.__code__, torch.nn.Module.__repr__.__code__]


class RuleBroken(BaseException):
    """No Exception, so that the learner's `except Exception` lets it through."""


class Watcher:
    broken: RuleBroken | None = None

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        try:
            with contextlib.ExitStack() as stack:
                self.start(stack)
                yield
        finally:
            # The code may have caught it all the same.
            if self.broken:
                raise self.broken

    def start(self, stack: contextlib.ExitStack) -> None:
        raise NotImplementedError

    def stop(self, what: str) -> None:
        # What torch does to print a tensor is not the learner's doing.
        if not any(frame.f_code in PRINTING for frame, _ in traceback.walk_stack(sys._getframe())):
            self.broken = self.broken or RuleBroken(what)
            raise self.broken


class Forbid(Watcher):
    """No one hook sees every spelling: operators miss `dropout`, functions miss TorchScript, and both miss `Adam`."""

    def __init__(self, patterns: list[str]) -> None:
        self.patterns = patterns
        self.allowed: set[str] = set()

    def start(self, stack: contextlib.ExitStack) -> None:
        stack.enter_context(OnFunction(self.see))
        stack.enter_context(OnOperator(lambda operator, _: self.see(operator.overloadpacket.__name__)))
        stack.callback(sys.settrace, sys.gettrace())
        sys.settrace(self.on_python_call)

    def on_python_call(self, frame: FrameType, *_: object) -> None:
        if (module := str(frame.f_globals.get("__name__"))).startswith("torch."):
            self.see(f"{module}.{frame.f_code.co_qualname}")

    def see(self, name: str) -> None:
        if name not in self.allowed and matches(name, self.patterns):
            self.stop(f"uses `{name}`")
        else:
            self.allowed.add(name)


class LimitTensors(Watcher):
    def __init__(self, most_entries: int) -> None:
        self.most_entries = most_entries

    def start(self, stack: contextlib.ExitStack) -> None:
        stack.enter_context(OnOperator(self.see))

    def see(self, _: object, result: object) -> None:
        for tensor in tree_leaves(result):
            if isinstance(tensor, torch.Tensor) and tensor.layout is torch.strided:
                # A view, such as `expand` makes, has no entries of its own.
                entries = min(tensor.numel(), tensor.untyped_storage().nbytes() // tensor.element_size())
                if entries > self.most_entries:
                    self.stop(
                        f"makes a tensor of shape {list(tensor.shape)}, where {self.most_entries} entries are allowed"
                    )


class ForbidLoop(Watcher):
    """Counts how often each line runs in a first call, and stops a second, larger call in which one runs more often."""

    def __init__(self, axis: str, slack: int) -> None:
        self.axis, self.slack = axis, slack
        self.calls: list[Counter[tuple[CodeType, int]]] = []

    def start(self, stack: contextlib.ExitStack) -> None:
        self.calls.append(Counter())
        stack.callback(sys.settrace, sys.gettrace())
        sys.settrace(self.count)

    def count(self, frame: FrameType, event: str, _: object) -> Any:
        # A library's own work, such as filling a cache for a new shape, is not the learner's loop.
        if str(frame.f_globals.get("__name__")).partition(".")[0] in LIBRARIES:
            return None
        if event == "line":
            line = frame.f_code, frame.f_lineno
            self.calls[-1][line] += 1
            if self.calls[-1][line] > self.calls[0][line] + self.slack:
                self.stop(f"repeats a line more often as {self.axis} grows")
        return self.count


class OnFunction(TorchFunctionMode):
    def __init__(self, see: Callable[[str], None]) -> None:
        super().__init__()
        self.see = see

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.see(getattr(getattr(func, "overloadpacket", func), "__name__", ""))
        return func(*args, **kwargs or {})


class OnOperator(TorchDispatchMode):
    def __init__(self, see: Callable[[Any, object], None]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.see = see

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        # Otherwise torch wraps each operator in the compiler's guards, which cost more than the operator.
        return False

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **kwargs or {})
        self.see(func, result)
        return result
