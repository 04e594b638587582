"""What each step of a case must give, in the form that `compare` takes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from grader.checks.claims import Claim
from grader.sandbox import wire
from grader.sandbox.values import unpack, unpack_key

TOLERANCES = {"float64": 1e-12, "float32": 1e-5, "float16": 2e-3, "bfloat16": 2e-2}


@dataclass(frozen=True)
class Target:
    """A tensor to expect. Each entry may be off by `tolerance`."""

    dtype: wire.Dtype
    values: NDArray[np.generic]
    tolerance: float


@dataclass(frozen=True)
class Plain:
    """A value to expect that holds no tensor. Each float `x` in it may be off by `tolerance · (1 + |x|)`."""

    value: object
    tolerance: float


Wanted: TypeAlias = Target | Plain | list["Wanted"] | dict[object, "Wanted"]


@dataclass(frozen=True)
class Test:
    """A predicate, ready for the answers to one call."""

    definition: str
    call: str
    """The source that applies it, given `result` and `gradients`."""
    claims: Callable[[Sequence[wire.Answer]], list[Claim]]
    steps: int
    """How many answers it takes: one for a plain call, and one for each value that a scenario yields."""


@dataclass(frozen=True)
class Expected:
    """What one step must do: raise `error`, keep `rule`, or else give `value` and `gradients`."""

    call: int
    """The index of its call in the case."""
    name: str = "result"
    value: Wanted | None = None
    gradients: dict[str, Target | None] = field(default_factory=dict)
    """None where no gradient may flow."""
    watched: frozenset[str] = frozenset()
    """The inputs and parameters that must be as they were."""
    error: str | None = None
    rule: str | None = None
    only_form: bool = False
    working: str = ""
    """The arithmetic to show. With `error`, what is invalid about the input."""
    test: Test | None = None
    """The call's predicate, which is applied at its last step."""
    part_names: tuple[str, ...] = ()
    """What to call each value of a returned tuple, such as `output` and `weights`."""


def want(reference: wire.Value, given: Any, relative: float, absolute: float) -> Wanted:
    """What to expect: the values that the check has `given`, or else the reference's. Shapes and dtypes are its too."""
    if isinstance(reference, wire.Array):
        return want_tensor(reference, given, relative, absolute)
    if not _holds_tensors(reference):
        return Plain(unpack(reference, id) if given is None else given, max(TOLERANCES["float64"], relative) + absolute)
    if isinstance(reference, wire.Entries):
        parts = {unpack_key(key): each for key, each in reference.pairs}
        if unknown := (given or {}).keys() - parts.keys():
            raise ValueError(f"the reference's result has no key {unknown.pop()!r}")
        return {key: want(each, (given or {}).get(key), relative, absolute) for key, each in parts.items()}
    items = wire.children(reference)
    if given is not None and len(given) != len(items):
        raise ValueError(f"the reference gives {len(items)} values, and the check expects {len(given)}")
    return [want(each, None if given is None else given[at], relative, absolute) for at, each in enumerate(items)]


def want_tensor(reference: wire.Array, given: Any, relative: float, absolute: float) -> Target:
    values = reference.numpy() if given is None else np.asarray(given).reshape(reference.shape)
    if reference.dtype not in TOLERANCES:
        return Target(reference.dtype, values.astype(reference.dtype), 0.0)
    numbers = values.astype(np.float64)
    largest = float(np.abs(numbers).max(initial=0))
    if np.isnan(largest):
        raise ValueError("an expected value or gradient is NaN")
    if largest == np.inf:
        largest = float(np.abs(numbers[np.isfinite(numbers)]).max(initial=0))
    return Target(reference.dtype, numbers, max(TOLERANCES[reference.dtype], relative) * (1 + largest) + absolute)


def targets_in(wanted: Wanted | None, path: str = "") -> Iterator[tuple[str, Target]]:
    """Each tensor with its path, such as `[1]`, in the order in which the sandbox's `tensors_in` finds them."""
    if isinstance(wanted, Target):
        yield path, wanted
    elif isinstance(wanted, list):
        for index, each in enumerate(wanted):
            yield from targets_in(each, f"{path}[{index}]")
    elif isinstance(wanted, dict):
        for key in sorted(wanted, key=repr):
            yield from targets_in(wanted[key], f"{path}[{key!r}]")


def _holds_tensors(value: wire.Value) -> bool:
    if isinstance(value, wire.Other):
        raise ValueError(f"the reference gave {value.description}, which cannot be compared")
    return isinstance(value, wire.Array) or sum(map(_holds_tensors, wire.children(value))) > 0
