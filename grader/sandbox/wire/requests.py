"""What the judge can ask of a sandbox."""

from enum import IntEnum, StrEnum, auto

import numpy as np
from numpy.typing import NDArray

from grader.sandbox.wire.limits import ROOM
from grader.sandbox.wire.values import DTYPES, Array, Dtype, Message, as_numbers


class Input(Message, frozen=True):
    """A tensor to pass, with its layout. Strides and the offset count entries."""

    dtype: Dtype
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int
    storage: bytes
    requires_grad: bool = False
    has_grad: bool = False

    def over(self, storage: bytes | bytearray) -> NDArray[np.generic]:
        dtype = DTYPES[self.dtype]
        strides = [stride * dtype.itemsize for stride in self.strides]
        return np.ndarray(self.shape, dtype, storage, self.offset * dtype.itemsize, strides)

    def numpy(self) -> NDArray[np.generic]:
        return as_numbers(self.over(self.storage))


class Backward(StrEnum):
    NOW = "now"
    LATER = "later"
    """After the case's other calls."""
    NEVER = "never"
    """The call runs under `torch.no_grad()`."""


class Call(Message, frozen=True):
    source: str
    """An expression, such as `swish(x, beta=2.0)`. The learner is shown the very same."""
    names: list[str]
    """The inputs and containers that it is given."""
    upstream: list[float]
    """Repeated to fill the result's shape."""
    backward: Backward = Backward.NOW
    edits: dict[str, Array] = {}
    """New values, written into live inputs before the call."""
    scenario: str = ""
    """The source of the generator that is called. A plain call has none, and one step."""


class Case(Message, frozen=True):
    """Calls that test one function or class, and share live inputs. Answered by Answers, one for each step."""

    function: str
    inputs: dict[str, Input]
    calls: list[Call]
    containers: dict[str, str] = {}
    """Lists, tuples and dicts to pass, each as an expression in the inputs."""
    watcher: str = ""
    """An expression for the watcher of a rule, under which the calls run."""
    room: int = ROOM


class Load(Message, frozen=True):
    """Answered by Loaded."""

    code: str
    main: bool = False
    quiet: bool = False


class Record(Message, frozen=True):
    """From here on, Loaded holds the steps that the code took outside these definitions. Has no answer."""

    provided: list[str]


class Isolate(Message, frozen=True):
    """From here on, print nothing and give each case a newly executed module. Has no answer."""


class Snippet(Message, frozen=True):
    """Executes source in the loaded module. Answered by Loaded."""

    source: str


class Train(Message, frozen=True):
    """Calls `train(module)` from this source. Answered by Trained."""

    source: str
    room: int = ROOM


class Read(Message, frozen=True):
    """Asks how these functions use each other and their parameters. Answered by Reading."""

    functions: list[str]
    provided: list[str]


class Sign(IntEnum):
    """A symptom whose line can be seen."""

    WRITE = auto()
    NOT_FINITE = auto()
    BACKWARD = auto()
    DTYPE = auto()
    ROUNDING = auto()
    CUT = auto()


class Watch(Message, frozen=True):
    """Runs the case to see where one step's symptom starts. Answered by Sighting."""

    case: Case
    step: int
    sign: Sign
    name: str
    """The input that the symptom concerns, or the wrong dtype."""
    provided: list[str]


class Vary(Message, frozen=True):
    """Makes variants of a function and its helpers. What is spared, or in the starter, stays. Answered by Varied."""

    function: str
    spared: list[str]
    starter: str


class Try(Message, frozen=True):
    """Runs the case with each of these variants. Answered by one Answers for each."""

    variants: list[int]
    case: Case
    seconds: float
    """How long a variant's `while` loop may run."""


Request = Load | Case | Isolate | Snippet | Train | Read | Record | Watch | Vary | Try
