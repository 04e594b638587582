"""What the judge says about a run. Any string in here may hold the learner's text."""

from enum import StrEnum

from pydantic import BaseModel
from pydantic_core import to_json

from grader.charts import Chart


class Tier(StrEnum):
    T0 = "T0"
    T1 = "T1"
    T2 = "T2"
    EXPERIMENT = "experiment"


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"
    LIMIT = "limit"
    SKIPPED = "skipped"


class Frame(BaseModel, frozen=True):
    """One step of a traceback, in the learner's code."""

    line: int
    function: str
    source: str
    shapes: dict[str, str] = {}
    """In the last frame, the tensors that the line names, each with its form, such as `float64 [2, 3]`."""


class CodeError(BaseModel, frozen=True):
    """Why the module did not load, or why a script stopped."""

    message: str
    line: int | None = None
    frames: list[Frame] = []


class Shown(BaseModel, frozen=True):
    """A value laid out for reading. A scalar is one row of one cell."""

    name: str
    form: str = ""
    """Such as `float64 [2, 3]`."""
    rows: list[list[str]] = []
    marked: list[tuple[int, int]] = []
    """The cells that differ, as (row, column) in `rows`."""
    note: str = ""
    """Which part is shown, where the value is too large to show whole."""


class Evidence(BaseModel, frozen=True):
    """One call that went wrong."""

    call: str
    scenario: str = ""
    """The source of the scenario that `call` runs, if it is one."""
    inputs: list[Shown]
    expected: Shown | None = None
    actual: Shown | None = None
    working: str = ""
    """The arithmetic behind the expected value, where it was worked out by hand."""


class CheckResult(BaseModel, frozen=True):
    id: str
    tier: Tier
    label: str
    function: str | None = None
    """None for the experiment."""
    outcome: Outcome
    message: str = ""
    """What went wrong. On a passed T1 check, the arithmetic."""
    line: int | None = None
    frames: list[Frame] = []
    evidence: Evidence | None = None
    counterexample: str | None = None
    """Python source. Appended to the learner's module it fails; appended to a right solution it passes."""


class Mistake(BaseModel, frozen=True):
    id: str
    title: str
    explanation: str
    """Plain text, with `backticks` around code."""


class Problem(BaseModel, frozen=True):
    """One cause, with its smallest case and all the checks that it keeps from passing."""

    title: str
    function: str | None = None
    mistake: Mistake | None = None
    """None where no known mistake fits. The title then says only what was observed."""
    unwritten: bool = False
    """The function is still the starter's stub."""
    waiting: bool = False
    """The function calls one that is wrong, and may have no fault of its own."""
    breaks_rule: bool = False
    """The code does something that the exercise does not allow."""
    message: str
    line: int | None = None
    line_note: str = ""
    """One sentence on what was seen of that line."""
    frames: list[Frame] = []
    evidence: Evidence | None = None
    counterexample: str | None = None
    checks: list[str] = []


class Made(BaseModel, frozen=True):
    """A value that a line made or changed."""

    name: str
    form: str
    text: str
    gradient: str
    """From the first backward pass that reached it, if any did."""


class ScriptStep(BaseModel, frozen=True):
    """One pass through a line of a script. On a `def` line, the arguments."""

    line: int
    function: str
    made: list[Made]


class ExperimentResult(BaseModel, frozen=True):
    metrics: dict[str, float | None]
    """None stands for a figure that is not finite."""
    labels: dict[str, str]
    """What to call each metric on the page."""


class Report(BaseModel, frozen=True):
    version: str = ""
    """The version of the exercise that graded the run."""
    grader_error: str | None = None
    """Set where the fault is ours. The run then says nothing about the learner's code."""
    solved: bool = False
    error: CodeError | None = None
    checks: list[CheckResult] = []
    problems: list[Problem] = []
    """The most basic first."""
    mistakes: list[Mistake] = []
    """The named mistakes among the problems."""
    experiment: ExperimentResult | None = None
    charts: list[Chart] = []
    output: str = ""
    output_cut: bool = False
    steps: list[ScriptStep] = []
    steps_cut: bool = False
    locating: bool = False
    """A search is under way, which may yet give the problems their lines."""

    def compact_json(self) -> str:
        """For storing. Fields that have their default are left out, so a default above must never change."""
        # A chart stays whole, because its `kind` is a default too, and tells which class reads it.
        return to_json(self.model_dump(exclude={"charts"}, exclude_defaults=True) | {"charts": self.charts}).decode()
