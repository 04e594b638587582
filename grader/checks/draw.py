"""Inputs for checks: drawn afresh, or written out."""

import copy
import math
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

FLOATS = (torch.float64, torch.float32)


class Draw:
    def __init__(self, seed: int) -> None:
        self._size_seed, value_seed = np.random.SeedSequence(seed).spawn(2)
        self._sizes, self.rng = np.random.default_rng(self._size_seed), np.random.default_rng(value_seed)

    def size(self, low: int, high: int, name: str = "") -> int:
        """From `low` to `high`, both included. A rule can refer to the size by its `name`."""
        return int(self._sizes.integers(low, high + 1))

    def floats(self, *shape: int, dtype: torch.dtype = torch.float64, scale: float = 1.0) -> Tensor:
        """Uniform within ±`scale`. Being bounded, they let a check promise how large its results can get."""
        return torch.from_numpy(self.rng.uniform(-scale, scale, shape)).to(dtype)

    def number(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def ids(self, count: int, *shape: int) -> Tensor:
        """From 0 to `count` − 1, with repeats."""
        return torch.from_numpy(self.rng.integers(0, count, shape))

    def bools(self, *shape: int, share: float = 0.5) -> Tensor:
        return torch.from_numpy(self.rng.random(shape) < share)

    def permutation(self, count: int) -> Tensor:
        return torch.from_numpy(self.rng.permutation(count))

    def twin(self) -> Self:
        """A draw for a second sample: it repeats this one's sizes from the first, but with other values."""
        twin = copy.copy(self)
        twin._sizes = np.random.default_rng(self._size_seed)
        return twin


class SmallDraw(Draw):
    """For probes and rules: round numbers, and the lowest sizes or up to `spread` more.

    `sizes` fixes some sizes by their names.
    """

    def __init__(self, seed: int, spread: int = 0, sizes: dict[str, int] | None = None) -> None:
        super().__init__(seed)
        self._spread = spread
        self.sizes = dict(sizes or {})
        self.named: set[str] = set()

    def size(self, low: int, high: int, name: str = "") -> int:
        size = super().size(low, min(high, low + self._spread))
        self.named.add(name)
        return self.sizes.setdefault(name, size) if name else size

    def floats(self, *shape: int, dtype: torch.dtype = torch.float64, scale: float = 1.0) -> Tensor:
        """Never 0 and all different, since a sample may count on having no ties."""
        count = math.prod(shape)
        choices = _round_numbers(-scale, scale, max(8, count + 1))
        return torch.from_numpy(self.rng.choice(choices, shape, replace=len(choices) < count)).to(dtype)

    def number(self, low: float, high: float) -> float:
        return float(self.rng.choice(_round_numbers(low, high, 3)))


def _round_numbers(low: float, high: float, count: int) -> NDArray[np.float64]:
    """About `count` or more evenly spaced numbers from `low` to `high`, in steps such as 0.2 or 5, and without 0."""
    if low == high:
        return np.array([low], np.float64)
    exponent = math.floor(math.log10((high - low) / count))
    step = max(each for each in (1, 2, 5) if each == 1 or each * 10.0**exponent <= (high - low) / count)
    multiples = np.arange(math.ceil(low / step / 10.0**exponent), math.floor(high / step / 10.0**exponent) + 1)
    return np.array([float(f"{each * step}e{exponent}") for each in multiples if each]).clip(low, high)


def floats(values: object, dtype: torch.dtype = torch.float64) -> Tensor:
    return torch.tensor(values, dtype=dtype)


def ids(values: object) -> Tensor:
    return torch.tensor(values, dtype=torch.int64)
