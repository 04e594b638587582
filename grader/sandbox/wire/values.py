"""The plain forms in which tensors and Python's values travel."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal, Self, get_args

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from grader.sandbox.wire.limits import (
    MAX_ENTRIES,
    MAX_NODES,
    MAX_RANK,
    MAX_TEXT,
)

Dtype = Literal["bool", "uint8", "int8", "int16", "int32", "int64", "bfloat16", "float16", "float32", "float64"]
# NumPy has no bfloat16, so that travels as its bits.
DTYPES: dict[str, np.dtype[np.generic]] = {
    name: np.dtype("uint16" if name == "bfloat16" else name) for name in get_args(Dtype)
}
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Short = Annotated[str, Meta(max_length=80)]
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]


class Message(msgspec.Struct, frozen=True, array_like=True, tag=True, forbid_unknown_fields=True):
    pass


class Array(Message, frozen=True):
    """A dense tensor's entries, in row-major order."""

    dtype: Dtype
    shape: Annotated[tuple[Count, ...], Meta(max_length=MAX_RANK)]
    data: bytes

    def __post_init__(self) -> None:
        if not fits(self.shape) or len(self.data) != math.prod(self.shape) * DTYPES[self.dtype].itemsize:
            raise ValueError(f"a tensor must fill its shape, and hold at most {MAX_ENTRIES} entries")

    @classmethod
    def of(cls, values: NDArray[np.generic]) -> Self:
        return cls(_NAMES[values.dtype], values.shape, values.tobytes())

    def numpy(self) -> NDArray[np.generic]:
        return as_numbers(np.ndarray(self.shape, DTYPES[self.dtype], self.data))


class Bytes(Message, frozen=True):
    data: bytes


class Items(Message, frozen=True):
    kind: Literal["list", "tuple"]
    items: Annotated[tuple["Value", ...], Meta(max_length=MAX_NODES)]


class Entries(Message, frozen=True):
    """A dict."""

    pairs: Annotated[tuple[tuple["Value", "Value"], ...], Meta(max_length=MAX_NODES)]


class Other(Message, frozen=True):
    """Anything that cannot travel, for its type or its size."""

    description: Text


Value = Array | Bytes | Items | Entries | Other | bool | int | float | str | None

_NAMES: dict[np.dtype[np.generic], Dtype] = {DTYPES[name]: name for name in get_args(Dtype)}


def fits(shape: tuple[int, ...]) -> bool:
    return len(shape) <= MAX_RANK and math.prod(filter(None, shape)) <= MAX_ENTRIES


def children(value: object) -> Sequence[Value]:
    if isinstance(value, Entries):
        return [each for pair in value.pairs for each in pair]
    return value.items if isinstance(value, Items) else ()


def as_numbers(stored: NDArray[np.generic]) -> NDArray[np.generic]:
    """Widens bfloat16, which is the upper half of a float32, and leaves the other dtypes as they are."""
    return np.asarray(stored.astype(np.uint32) << 16).view(np.float32) if stored.dtype == np.uint16 else stored
