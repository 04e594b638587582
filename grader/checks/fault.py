"""One way in which an answer is wrong."""

from dataclasses import dataclass
from enum import Enum, auto

from grader.checks.claims import Claim
from grader.checks.expected import Wanted
from grader.sandbox.wire import Raised, Value


class Aspect(Enum):
    """What is wrong."""

    FORM = auto()
    """The result's type, shape or dtype, or whether the call raises."""
    CHANGE = auto()
    """An input or a parameter was changed."""
    OVERWRITE = auto()
    """An earlier call's result was changed."""
    VALUE = auto()
    CLAIM = auto()
    GRADIENT = auto()
    RULE = auto()


class Symptom(Enum):
    """How it is wrong."""

    RAISED = auto()
    NOT_REFUSED = auto()
    """Invalid input did not raise the expected exception."""
    TYPE = auto()
    SHAPE = auto()
    DTYPE = auto()
    CHANGED = auto()
    MISSING = auto()
    LEAKED = auto()
    """A gradient flows where none may."""
    NOT_FINITE = auto()
    NEAR = auto()
    """The numbers are wrong only in their last digits."""
    NUMBERS = auto()


@dataclass(frozen=True)
class Fault:
    step: int
    aspect: Aspect
    name: str
    """The path into the result, such as `[1]`; or the input that was changed, or whose gradient is wrong."""
    symptom: Symptom
    detail: str = ""
    actual: Value | Raised = None
    target: Wanted | None = None
    claim: Claim | None = None

    @property
    def raised(self) -> Raised | None:
        return self.actual if isinstance(self.actual, Raised) else None
