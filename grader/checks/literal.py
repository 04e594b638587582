"""Writes values as Python source."""

import itertools
import math
from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from grader.sandbox import wire
from grader.sandbox.values import Packer

_LONG = 8
_FEW_RUNS = 4
_PERIODS = (2, 3, 4)


def literal(value: object, tensor: Callable[[Tensor], str] | None = None, depth: int = 0) -> str:
    """`tensor` gives the source for each tensor inside. By default its entries are written out."""
    match value.item() if isinstance(value, np.generic) else value:
        case Tensor() as each if tensor:
            return tensor(each)
        case Tensor() as each if isinstance(array := Packer().tensor(each), wire.Array):
            return tensor_literal(array.numpy(), array.dtype)
        case float(number) if not math.isfinite(number):
            return f'float("{number}")'
        case None | int() | float() | str() | bytes() | torch.dtype() as plain:
            return repr(plain)
        case list() | tuple() | dict() if depth >= wire.MAX_DEPTH:
            raise ValueError(f"a value may be {wire.MAX_DEPTH} levels deep")
        case dict(entries):
            pairs = (f"{literal(key)}: {literal(each, tensor, depth + 1)}" for key, each in entries.items())
            return f"{{{', '.join(pairs)}}}"
        case list(items):
            return f"[{', '.join(literal(each, tensor, depth + 1) for each in items)}]"
        case tuple(items):
            return f"({', '.join(literal(each, tensor, depth + 1) for each in items)}{',' * (len(items) == 1)})"
    raise TypeError(f"a {type(value).__name__} cannot be passed to the sandbox; build it inside a scenario")


def tensor_literal(values: NDArray[np.generic], dtype: wire.Dtype) -> str:
    if not values.size:
        return f"torch.zeros({values.shape}, dtype=torch.{dtype})"
    return f"torch.tensor({_entries(values)}{'' if dtype in ('int64', 'bool') else f', dtype=torch.{dtype}'})"


def _entries(values: NDArray[np.generic]) -> str:
    """Nested lists, in which a row that repeats, or a few rows that take turns, are written once."""
    if values.ndim and len(values) > _LONG:
        rows = values.reshape(len(values), -1)
        starts = [0, *(np.flatnonzero((rows[1:] != rows[:-1]).any(axis=1)) + 1).tolist(), len(rows)]
        if len(starts) - 1 <= _FEW_RUNS:
            runs = itertools.pairwise(starts)
            return " + ".join(f"[{_entries(values[a, ...])}]" + f" * {b - a}" * (b - a > 1) for a, b in runs)
        for period in _PERIODS:
            if len(rows) % period == 0 and (rows[period:] == rows[:-period]).all():
                return f"{_entries(values[:period])} * {len(rows) // period}"
    if values.ndim > 1 and values.size > _LONG**2:
        return f"[{', '.join(map(_entries, values))}]"
    return repr(values.tolist()).replace("inf", 'float("inf")').replace("nan", 'float("nan")')
