"""A check is a function whose docstring is its label. A probe is a check that only helps to explain failures."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grader.report import Tier

Body = Callable[..., None]
Place = tuple[str, int]
"""A file and a line."""


@dataclass(frozen=True, eq=False)
class Check:
    id: str
    label: str
    tier: Tier | None
    """None for a probe."""
    body: Body
    draws: bool
    """The body takes a `Draw`, and so has new inputs in each run."""
    place: Place
    sample: bool = False
    """The body makes one ordinary call, of whatever sizes its `draw` gives. Rules are tried on that."""


def check(tier: Tier) -> Callable[[Body], Check]:
    """Decorates `def name(learner)`, or `def name(learner, draw)` for inputs that are new in each run."""
    if tier not in (Tier.T0, Tier.T1, Tier.T2):
        raise TypeError("check needs a tier, as in @check(Tier.T2)")
    return lambda body: _declare(body, Tier(tier))


def probe(body: Body) -> Check:
    """Decorates `def name(learner)`: tiny fixed calls that tell mistakes apart, and serve as counterexamples."""
    return _declare(body, None)


def caller() -> Place:
    """Where the function that calls this one was called."""
    frame = sys._getframe(2)
    return frame.f_code.co_filename, frame.f_lineno


@contextlib.contextmanager
def happening_at(place: Place) -> Iterator[None]:
    """Blames this line of the author's for any exception. For work that the line asked for, but that is done later."""
    try:
        yield
    except Exception as error:
        vars(error).setdefault("place", place)
        raise


def _declare(body: Body, tier: Tier | None) -> Check:
    label = " ".join((body.__doc__ or "").split())
    if tier and not label:
        raise ValueError(f"the check {body.__name__} needs a docstring, which is its label")
    place = body.__code__.co_filename, body.__code__.co_firstlineno
    return Check(body.__name__, label, tier, body, len(inspect.signature(body).parameters) > 1, place)
