"""What a check can say about one call."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self

from grader.checks.check import Place
from grader.checks.claims import Claim
from grader.sandbox.wire import Array, Backward

SOFTPLUS_SLACK = 2.1e-9
"""How far torch's own softplus, and its slope, can be off beyond ±20."""

Oracle = Callable[..., object]
"""Takes a call's arguments with tensors as nested lists, and gives a number or nested lists. Uses no torch."""
Scenario = Callable[..., Iterable[tuple[str, object]]]
"""Takes the learner's module and a call's arguments, and yields named values."""
Predicate = Callable[..., Iterable[Claim | list[Claim]]]
"""Takes `result`, `gradients` and the call's arguments, as its parameters ask."""


@dataclass
class Expectation:
    """One call. Left as it is, it must give the reference's value and gradients, and change no input."""

    place: Place
    source: str
    arguments: dict[str, str]
    """The source of each parameter's argument, defaults included."""
    names: dict[str, str]
    """The variables that it is given, each with the parameter that it is passed to."""
    edits: dict[str, Array]
    scenario: Scenario | None = None
    predicate: Predicate | None = None
    value: object = None
    gradients: dict[str, object] = field(default_factory=dict)
    working: str = ""
    oracle: Oracle | None = None
    slopes: bool = False
    error: type[Exception] | None = None
    only_form: bool = False
    absolute: float = 0.0
    relative: float = 0.0
    frozen_names: tuple[str, ...] | None = None
    has_grad: bool = False
    backward: Backward = Backward.NOW
    weights: list[float] | None = None

    def matches(self, value: object, working: str = "") -> Self:
        """The result is this value; a scenario's are given by name. `working` shows the learner the arithmetic."""
        self.value, self.working = value, working
        return self

    def has_gradients(self, working: str = "", **gradients: object) -> Self:
        """These parameters get these gradients, for an upstream gradient of ones."""
        self.gradients, self.working = gradients, f"{self.working} {working}".strip()
        return self.upstream(1.0)

    def upstream(self, *weights: float) -> Self:
        """Differentiate with this upstream gradient, repeated to fill the result."""
        self.weights = list(weights)
        return self

    def follows(self, oracle: Oracle, *, slopes: bool = False) -> Self:
        """The result is the oracle's. With `slopes`, the gradients are its central differences."""
        self.oracle, self.slopes = oracle, slopes
        return self

    def satisfies(self, predicate: Predicate) -> Self:
        """The result has the reference's form, and each claim that the predicate yields of it holds."""
        self.predicate, self.weights = predicate, self.weights or [1.0]
        return self.has_form()

    def raises(self, error: type[Exception], because: str) -> Self:
        """`because` names what is invalid, such as "a negative id"."""
        self.error, self.working = error, because
        return self

    def has_form(self) -> Self:
        """Judge the type, shape and dtype, that gradients exist and that inputs are unchanged, but no number."""
        self.only_form = True
        return self

    def within(self, *, absolute: float = 0.0, relative: float = 0.0) -> Self:
        """Widens the tolerance: `absolute` is added, and `relative` replaces the function's own."""
        self.absolute, self.relative = absolute, relative or self.relative
        return self

    def frozen(self, *names: str) -> Self:
        """These differentiable parameters, or all of them, do not require a gradient in this call."""
        self.frozen_names = names
        return self

    def with_earlier_gradients(self) -> Self:
        """The differentiable inputs arrive with a `.grad`, as they do when gradients are accumulated."""
        self.has_grad = True
        return self

    def without_grad(self) -> Self:
        """The call runs under `torch.no_grad()`."""
        self.backward = Backward.NEVER
        return self

    def backward_later(self) -> Self:
        """Inside `together()`, differentiate this result only after the other calls."""
        self.backward = Backward.LATER
        return self
