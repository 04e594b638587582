"""What a sandbox answers. Replies are hostile, so every field is bounded."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from grader.sandbox.wire.limits import MAX_DEPTH, MAX_FRAMES, MAX_ITEMS, MAX_NODES, MAX_VARIANTS, NAMES_ROOM
from grader.sandbox.wire.values import Array, Count, Entries, Items, Message, Other, Short, Text, Value, children


class Raised(Message, frozen=True):
    types: Annotated[list[Text], Meta(min_length=1, max_length=MAX_FRAMES)]
    """The exception's class, then its bases."""
    text: Text
    frames: Annotated[list[tuple[Count, Text]], Meta(max_length=MAX_FRAMES)]
    """The learner's own, as (line, function), outermost first."""
    out_of_memory: bool = False
    shapes: Annotated[dict[Short, Short], Meta(max_length=MAX_FRAMES)] = {}
    """The dtype and shape of each tensor that the last frame's line names."""


class Change(StrEnum):
    VALUES = "values"
    LAYOUT = "shape, strides or dtype"
    REQUIRES_GRAD = "`requires_grad`"
    GRAD = "`.grad`"


class Answer(Message, frozen=True):
    result: Value | Raised
    gradients: Annotated[dict[Text, Array | Other], Meta(max_length=MAX_ITEMS)] | Raised = {}
    """An input or a parameter whose `.grad` stayed None is left out."""
    changes: Annotated[dict[Text, Change], Meta(max_length=MAX_ITEMS)] = {}
    changed_earlier_result: bool = False

    def __post_init__(self) -> None:
        level, nodes = [self.result], 0
        for _ in range(MAX_DEPTH + 1):
            branches = [children(each) for each in level if type(each) in (Items, Entries)]
            if not (count := sum(map(len, branches))):
                return
            if (nodes := nodes + count) > MAX_NODES:
                break
            level = [child for each in branches for child in each]
        raise ValueError(f"a result may have {MAX_NODES} parts, {MAX_DEPTH} levels deep")


class Answers(Message, frozen=True):
    answers: Annotated[list[Answer], Meta(max_length=MAX_ITEMS)]


class Made(Message, frozen=True):
    name: Short
    form: Short
    text: Text
    gradient: Text = ""


class ScriptStep(Message, frozen=True):
    line: Count
    function: Short
    made: Annotated[list[Made], Meta(max_length=MAX_FRAMES)]


class Loaded(Message, frozen=True):
    raised: Raised | None = None
    functions: Annotated[dict[Text, Count], Meta(max_length=NAMES_ROOM // 32)] = {}
    """Each callable's name, with its line or 0."""
    steps: Annotated[list[ScriptStep], Meta(max_length=MAX_ITEMS)] = []
    steps_cut: bool = False


class Trained(Message, frozen=True):
    outputs: Annotated[dict[Text, Array | Other], Meta(max_length=MAX_ITEMS)] | Raised


Names = Annotated[dict[Text, Annotated[list[Text], Meta(max_length=MAX_ITEMS)]], Meta(max_length=MAX_ITEMS)]


class Reading(Message, frozen=True):
    uses: Names = {}
    """For each function, the others that it uses, itself or through helpers."""
    unused: Names = {}
    """For each function, the parameters that it never reads."""


class Sighting(Message, frozen=True):
    """Also sent in the middle of a call, when the judge signals to ask which line is running."""

    line: Count = 0


class Varied(Message, frozen=True):
    lines: Annotated[list[Count], Meta(max_length=MAX_VARIANTS)]
    """The line that each variant edits."""


Reply = Loaded | Answers | Trained | Reading | Sighting | Varied
