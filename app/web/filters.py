"""Jinja filters. None lets its input through as HTML."""

import re

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

# Colouring takes about a millisecond for each few hundred characters.
LONGEST_COLOURED = 20_000


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def number(value: float) -> str:
    """Points or a percentage: 7.5, and not 7.50."""
    return f"{round(value, 2):.10g}"


def points(value: float) -> str:
    return f"{number(value)} point{'' if value == 1 else 's'}"


def with_code(text: str) -> Markup:
    """Plain text in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def python(code: str, marked: int | None = None) -> Markup:
    if len(code) > LONGEST_COLOURED:
        return escape(code)
    lines = highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")
    return Markup("\n".join(f"<mark>{line}</mark>" if at == marked else line for at, line in enumerate(lines, 1)))
