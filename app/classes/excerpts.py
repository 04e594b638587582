"""Cuts from a learner's code the part that a problem is about. The code may not parse, so it is cut by its lines."""

import re
from dataclasses import dataclass

LONGEST = 30
WIDEST = 200
AROUND = 3

_STATEMENT = re.compile(r"[^\s#)\]}]")


@dataclass(frozen=True)
class Excerpt:
    code: str
    marked: int | None = None
    """The line at fault, counted from 1 within the excerpt."""


def cut(code: str, function: str | None, line: int | None) -> Excerpt:
    """The function or class. If the line at fault is outside it, or too far down in it, the lines around that one."""
    lines = re.split(r"\r\n?|\n", code)
    span = _definition(lines, function) if function else range(0)
    if line and line - 1 not in span[:LONGEST]:
        span = range(max(0, line - 1 - AROUND), min(len(lines), line + AROUND))
    shown = [lines[index][:WIDEST] for index in span[:LONGEST]]
    text = "\n".join(shown).rstrip() + ("\n    …" if "".join(lines[index] for index in span[LONGEST:]).strip() else "")
    return Excerpt(text, line - span.start if line else None)


def _definition(lines: list[str], function: str) -> range:
    """The lines of the last definition of that name, which is the one that Python keeps."""
    opening = re.compile(rf"(?:def|class)\s+{re.escape(function)}\b|{re.escape(function)}\s*=")
    start = next((index for index in reversed(range(len(lines))) if opening.match(lines[index])), None)
    if start is None:
        return range(0)
    end = next((index for index in range(start + 1, len(lines)) if _STATEMENT.match(lines[index])), len(lines))
    return range(start, end)
