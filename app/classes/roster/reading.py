"""Reads a roster as far as it can be read, so that a preview can show how, and ask for the rest."""

from dataclasses import dataclass, field

from app.classes.roster import encodings
from app.classes.roster.choices import NO_COLUMN, Choices, Field, OpenQuestionError
from app.classes.roster.columns import Columns, find_columns
from app.classes.roster.entries import Roster, read_entries
from app.classes.roster.files import read_rows
from app.classes.roster.tables import Table, find_table
from app.classes.roster.workbooks import is_workbook
from app.errors import RefusedError, TooLargeError


@dataclass(frozen=True)
class Reading:
    """How a file was read. It gives a roster, or else has a problem that other choices may solve."""

    samples: list[encodings.Sample]
    table: Table | None = None
    columns: Columns = field(default_factory=dict)
    roster: Roster | None = None
    problem: RefusedError | None = None

    def settled(self, choices: Choices) -> Choices:
        """`choices`, with a number or NO_COLUMN for every field, as the preview's menus show them."""
        numbers = {each: str(self.columns[each] + 1) if each in self.columns else NO_COLUMN for each in Field}
        return choices.model_copy(update={"columns": numbers}) if self.table else choices

    def uses(self) -> str:
        """Which column is taken for what, in a line."""
        taken = [(each, self.columns[each]) for each in Field if each in self.columns]
        return "; ".join(f"{each.label} from {self.table.title(column)}" for each, column in taken if self.table)


def examine(data: bytes, choices: Choices) -> Reading:
    """Raises RefusedError only where no choice would help."""
    try:
        table = find_table(read_rows(data, choices.encoding))
    except OpenQuestionError as question:
        return Reading(encodings.samples(data), problem=question)
    samples = encodings.samples(data) if choices.encoding and not is_workbook(data) else []
    columns, problem = find_columns(table, choices)
    if problem:
        return Reading(samples, table, columns, problem=problem)
    try:
        return Reading(samples, table, columns, read_entries(table, columns, choices.domain))
    except TooLargeError:
        raise
    except RefusedError as refusal:
        return Reading(samples, table, columns, problem=refusal)
