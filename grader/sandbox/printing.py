"""Sends what the learner's code prints to the judge, up to a limit."""

import builtins
import io
import os
import sys
from typing import Any

_print = builtins.print


class Printed(io.RawIOBase):
    """Standard output and error. It has no buffer, so text that is printed just before a crash still arrives."""

    def __init__(self, limit: int) -> None:
        self.muted = False
        # One byte more than the limit tells the judge that the text was cut.
        self._room = limit + 1

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: bytes) -> int:  # type: ignore[override]
        if self._room > 0 and not self.muted:
            self._room -= os.write(1, data[: self._room])
            if self._room <= 0:
                vars(builtins)["print"] = _print_only_elsewhere
        return len(data)


def capture_printing(limit: int) -> Printed:
    printed = Printed(limit)
    sys.stdout = sys.stderr = io.TextIOWrapper(printed, "utf-8", "backslashreplace", write_through=True)
    sys.stdin = io.StringIO()
    return printed


def _print_only_elsewhere(*values: object, file: Any = None, **options: Any) -> None:
    """Formatting a tensor is slow, so a `print` left in a right solution could use up the experiment's time."""
    if not isinstance(getattr(file or sys.stdout, "buffer", None), Printed):
        _print(*values, file=file, **options)
