"""Finds the variables that a line of running code names, and describes their values briefly."""

import functools
import linecache
import re
import reprlib
from collections.abc import Collection, Iterator
from types import FrameType

import numpy as np
import torch
from torch import Tensor

FILENAME = "solution.py"
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.\w+)*")
_MOST_NAMES, _MOST_ENTRIES, _LONGEST = 32, 36, 600


def innermost_frame(frame: FrameType | None) -> FrameType | None:
    """The innermost frame, from this one outwards, that runs a line of the learner's module."""
    while frame and frame.f_code.co_filename != FILENAME:
        frame = frame.f_back
    return frame


def is_own(frame: FrameType, provided: Collection[str]) -> bool:
    return frame.f_code.co_filename == FILENAME and frame.f_code.co_qualname.partition(".")[0] not in provided


def named_on(frame: FrameType, line: int) -> Iterator[tuple[str, object]]:
    """Variables, and objects' attributes such as `self.weight`. No property is evaluated."""
    variables = frame.f_locals
    for first, *attributes in _names(linecache.getline(FILENAME, line)):
        if first in variables and first != "__name__":
            name, value = first, variables[first]
            for attribute in attributes:
                if attribute not in (held := _attributes(value)):
                    break
                name, value = f"{name}.{attribute}", held[attribute]
            yield name, value


def form_of(value: object) -> str:
    if isinstance(value, Tensor | np.ndarray):
        return show_form(str(value.dtype).removeprefix("torch."), value.shape)
    return ""


def show_form(dtype: str, shape: tuple[int, ...]) -> str:
    return f"{dtype} {list(shape) or 'scalar'}"


def text_of(value: object) -> str:
    if isinstance(value, Tensor):
        value = value.detach()
        few = value if value.numel() <= _MOST_ENTRIES else value[np.unravel_index(range(6), value.shape)]
        numbers = (few.float() if few.dtype is torch.bfloat16 else few).numpy(force=True)
        # NumPy would write every entry as 1.000e+00 as soon as one is a thousand times another.
        text = np.array2string(numbers, separator=", ", max_line_width=200, formatter={"float_kind": "{:.5g}".format})
        return (text if few is value else f"{text[:-1]}, …]")[:_LONGEST]
    return _ShortRepr().repr(value)[:_LONGEST]


class _ShortRepr(reprlib.Repr):
    """It calls no `__repr__` of the learner's."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxtuple, self.maxdict = 3, 8, 8, 8

    def repr_float(self, value: float, _: int) -> str:
        return f"{value:.6g}"

    def repr_instance(self, value: object, level: int) -> str:
        if isinstance(value, dict):
            return self.repr_dict(value, level)
        if isinstance(value, tuple):
            return self.repr_tuple(value, level)
        if value is None or isinstance(value, bool | np.generic):
            return str(value)
        return f"<{form_of(value) or type(value).__name__}>"


@functools.lru_cache(maxsize=256)
def _names(source: str) -> list[list[str]]:
    return [name.split(".") for name in dict.fromkeys(_NAME.findall(source.partition("#")[0][:1000]))][:_MOST_NAMES]


def _attributes(value: object) -> dict[str, object]:
    if isinstance(value, torch.nn.Module):
        held = vars(value)
        return held | held.get("_parameters", {}) | held.get("_buffers", {}) | held.get("_modules", {})  # type: ignore[no-any-return]
    return vars(value) if type(value).__module__ in ("solution", "__main__") and hasattr(value, "__dict__") else {}
