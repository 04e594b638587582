"""Writes down what each of the learner's lines makes, as a script runs."""

import contextlib
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from types import FrameType
from typing import Any

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from grader.sandbox import wire
from grader.sandbox.module import clean
from grader.sandbox.variables import form_of, is_own, named_on, text_of

PASSES = 3
"""How often one line is shown within one call."""
# Past this the script runs on untraced, so that tracing cannot bring it to a time limit.
_MOST_EVENTS = 20_000
_DATA = (Tensor, np.ndarray, np.generic, int, float, str, list, tuple, dict, set)


class Recorder:
    def __init__(self, provided: Collection[str]) -> None:
        self.steps: list[wire.ScriptStep] = []
        self.cut = False
        self._provided, self._events = provided, 0

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        name = frame.f_code.co_name
        if self._is_spent() or not is_own(frame, self._provided) or (name.startswith("<") and name != "<module>"):
            return None
        line, passes = frame.f_lineno, Counter[int]()
        known: dict[str, object] = {}

        def note(values: dict[str, object]) -> None:
            # The learner's code must run on as it would have, whatever cannot be described.
            with contextlib.suppress(Exception), torch._C.DisableTorchFunction():
                states = {name: _state(each) for name, each in values.items() if isinstance(each, _DATA)}
                new = {name: values[name] for name, state in states.items() if known.get(name) != state}
                known.update(states)
                self._add(line, name, new)

        def on_event(frame: FrameType, event: str, result: object) -> Any:
            nonlocal line
            if event != "exception" and not self._is_spent():
                passes[line] += 1
                if passes[line] <= PASSES:
                    note(dict(named_on(frame, line)) | ({"returns": result} if event == "return" else {}))
                elif event == "return":
                    note({"returns": result})
                line = frame.f_lineno
            return on_event

        if name != "<module>":
            note(frame.f_locals)
        return on_event

    def _is_spent(self) -> bool:
        self._events += 1
        if self._events > _MOST_EVENTS or len(self.steps) >= wire.MAX_ITEMS:
            self.cut = True
            sys.settrace(None)
        return self.cut

    def _add(self, line: int, function: str, values: dict[str, object]) -> None:
        made: list[wire.Made] = []
        for name, value in list(values.items())[: wire.MAX_FRAMES]:
            with contextlib.suppress(Exception):
                made.append(wire.Made(clean(name)[:80], form_of(value)[:80], clean(text_of(value))))
                if isinstance(value, Tensor) and value.requires_grad:
                    _await_gradient(value, made, len(made) - 1)
        if made:
            self.steps.append(wire.ScriptStep(line, clean(function)[:80], made))


def _await_gradient(tensor: Tensor, made: list[wire.Made], index: int) -> None:
    def keep(gradient: Tensor) -> None:
        if not made[index].gradient:
            with contextlib.suppress(Exception):
                made[index] = replace(made[index], gradient=text_of(gradient))

    tensor.register_hook(torch.utils.hooks.unserializable_hook(keep))  # type: ignore[no-untyped-call]


def _state(value: object) -> object:
    """It differs once a name has been given a new value, or its value has been changed in place."""
    if isinstance(value, Tensor):
        return id(value), value.shape, value.is_inference() or value._version
    return id(value), text_of(value), isinstance(value, Collection) and not isinstance(value, np.ndarray) and len(value)
