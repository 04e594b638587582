"""Turns a Jupyter notebook into Python. Executes nothing, and needs neither IPython nor torch."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence

from pydantic import BaseModel, ValidationError

from app.errors import RefusedError, TooLargeError
from app.slicing import needed_for

ROOM_FOR_TRIES = 4
"""A notebook keeps earlier tries, so its cells together may hold this many times the limit for code."""
SENDING_CELL = "# Paperkata: run this cell to send your solution."
"""The first line of the last cell in the notebook that the site hands out."""

# Cell magics whose body is Python that the solution may need: it runs in the notebook, or is saved as a module.
_PYTHON_CELL = re.compile(r"%%(time\b|capture\b|prun\b|(writefile|file)\b.*\.py\s*$)")
_TIMED = re.compile(r"([ \t]*(?:\w+ *= *)?)%time +(?=\S)")
_NOT_PYTHON = re.compile(
    r"([ \t]*)((?:[%!?]|\w[\w, ]*= *[%!]|(?:pip3?|conda) +install\b|[\w.]+\?\??$).*(?:(?<=\\)\n.*)*)", re.M
)
# All that decides where a statement ends: comments, strings, brackets and line ends.
_LEXEME = re.compile(
    r"""\#[^\n]*
    | ("{3}|'{3}) (?:\\.|[^\\])*? (?:\1|\\?\Z)
    | (["']) (?:\\.|[^\\\n])*? (?:\2|$|\\\Z)
    | \\\n | [][(){}\n]""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class _Cell(BaseModel):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(BaseModel):
    cells: list[_Cell]


def code_of(text: str | bytes) -> str:
    """All of a notebook's Python, for someone to edit. Magics and shell commands become comments."""
    return "\n\n\n".join(code for cell in cells_of(text) if (code := _python(cell).strip("\n"))) + "\n"


def solution_in(cells: Sequence[str], names: Collection[str], code_kib: int) -> str:
    """The last definitions of `names`, and what they need. Earlier tries, plots and examples are left out."""
    if max(map(len, cells), default=0) > code_kib * 1024:
        raise TooLargeError(f"A cell is too large: the limit for code is {code_kib} KiB.")
    if len("\n".join(cells)) > ROOM_FOR_TRIES * code_kib * 1024:
        raise TooLargeError(
            f"The notebook has too much code: the limit is {ROOM_FOR_TRIES * code_kib} KiB. "
            "In a running notebook each run of a cell counts, until you restart the kernel."
        )
    return needed_for(names, [_python(cell) for cell in cells])


def cells_of(text: str | bytes) -> list[str]:
    """The code cells of a .ipynb file, as they were typed."""
    try:
        notebook = _Notebook.model_validate_json(text.decode("utf-8-sig") if isinstance(text, bytes) else text)
    except UnicodeDecodeError as error:
        raise RefusedError("The notebook is not UTF-8 text. Save it again from Jupyter.") from error
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        raise RefusedError(f"This is not a notebook in Jupyter's format 4 ({cause}).") from error
    return ["".join(cell.source) for cell in notebook.cells if cell.cell_type == "code"]


def _python(cell: str) -> str:
    """The cell with its magics and shell commands as comments. Each line keeps its number."""
    cell = textwrap.dedent(re.sub(r"\r\n?", "\n", cell))
    first = cell.lstrip().partition("\n")[0]
    if first == SENDING_CELL or (first.startswith("%%") and not _PYTHON_CELL.match(first)):
        return ""
    return "".join(_statements(cell))


def _statements(cell: str) -> Iterator[str]:
    """A magic can only stand where a statement begins. Inside brackets or a string, a leading % is Python."""
    start = 0
    while start < len(cell):
        if timed := _TIMED.match(cell, start):
            yield timed[1]
            start = timed.end()
        if magic := _NOT_PYTHON.match(cell, start):
            indent, line = magic.groups()
            # An indented magic may be the only statement in its block, which then needs a `pass`.
            yield f"{indent}{'pass  ' if indent else ''}# " + line.replace("\n", "\n# ")
            start = magic.end()
        end = _end_of_statement(cell, start)
        yield cell[start:end]
        start = end


def _end_of_statement(cell: str, start: int) -> int:
    depth = 0
    for lexeme in _LEXEME.finditer(cell, start):
        depth += (lexeme[0] in "([{") - (lexeme[0] in ")]}")
        if lexeme[0] == "\n" and depth <= 0:
            return lexeme.end()
    return len(cell)
