"""What `check` and `submit` share: reading a learner's file, and printing its report."""

import json
from importlib.util import decode_source
from pathlib import Path

from rich.console import Console

from app.errors import RefusedError, TooLargeError
from app.notebooks import cells_of
from app.runs.report_text import describe
from app.runs.run import RunView

SOLVED, NOT_SOLVED, NOT_GRADED = range(3)
# A notebook holds its pictures too.
MOST_MIB = 64
_RESAVE = "Save it as UTF-8, with no `coding:` comment. (Windows PowerShell's `>` writes UTF-16.)"


class NotTextError(RefusedError):
    """Python itself would not load the file."""

    def __init__(self, error: Exception) -> None:
        super().__init__(f"Python cannot read the file as text ({error}). {_RESAVE}")
        self.line = error.object.count(b"\n", 0, error.start) + 1 if isinstance(error, UnicodeDecodeError) else None


def read(path: Path) -> str | list[str]:
    """A module's code, or a notebook's code cells. Raises RefusedError."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_MIB * 2**20 + 1)
    except OSError as error:
        raise RefusedError(f"Cannot read the file: {error.strerror}.") from error
    if len(content) > MOST_MIB * 2**20:
        raise TooLargeError(f"The file is too large: the limit is {MOST_MIB} MiB. Clear a notebook's outputs.")
    if path.suffix.lower() == ".ipynb":
        return cells_of(content)
    try:
        # A `coding:` comment can yield lone surrogates, which cannot be sent to the judge.
        return decode_source(content).encode().decode()
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise NotTextError(error) from error


def print_report(console: Console, path: Path, run: RunView, *, as_json: bool) -> int:
    """Prints the report, and gives its exit code."""
    if as_json:
        print(json.dumps({"file": str(path)} | run.model_dump(mode="json")), flush=True)
    else:
        console.print(describe(str(path), run, run.code))
    if run.grader_error is not None:
        return NOT_GRADED
    return SOLVED if run.solved else NOT_SOLVED
