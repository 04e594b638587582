"""Finds what is sure to fail in a learner's code, by reading it. Nothing here executes that code.

Run as a program, it reads lines of JSON. The first is `Library.members`. Each later one is a learner's code, and is
answered with a line of marks. The program ends with its standard input, so it cannot outlive the server.
"""

import ast
import difflib
import json
import os
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

from pyflakes import checker, messages

MOST_MARKS = 50
# pyflakes' other findings are about style.
_UNDEFINED = (messages.UndefinedName, messages.UndefinedLocal)
_MISPLACED = (
    messages.BreakOutsideLoop,
    messages.ContinueOutsideLoop,
    messages.DefaultExceptNotLast,
    messages.DuplicateArgument,
    messages.ReturnOutsideFunction,
    messages.YieldOutsideFunction,
)

Members = Mapping[str, Sequence[str]]


@dataclass(frozen=True, order=True)
class Mark:
    line: int
    column: int
    """From 0, in Unicode code points. The mark covers the word that begins there."""
    message: str


def find_marks(code: str, members: Members) -> list[Mark]:
    # Python also ends a line at a lone carriage return.
    lines = code.encode().splitlines()
    try:
        reader = _Reader(ast.parse(code), members)
    except SyntaxError as error:
        return [Mark(error.lineno or 1, max(0, (error.offset or 1) - 1), f"{type(error).__name__}: {error.msg}")]
    except (RecursionError, MemoryError, ValueError):
        # Too deeply nested to read, or it holds NUL. A run will say so.
        return []
    faults = [*reader.misspelt, *_faults(reader.messages)]
    # The syntax tree counts columns in bytes.
    marks = {Mark(line, len(lines[line - 1][:byte].decode(errors="ignore")), text) for line, byte, text in faults}
    return sorted(marks)[:MOST_MARKS]


def _faults(findings: list[messages.Message]) -> Iterator[tuple[int, int, str]]:
    for each in findings[: MOST_MARKS * 20]:
        if isinstance(each, _UNDEFINED):
            state = "is not defined" if isinstance(each, messages.UndefinedName) else "is used before it is assigned"
            yield each.lineno, each.col, f"`{each.message_args[0]}` {state}."
        elif isinstance(each, _MISPLACED):
            yield each.lineno, each.col, f"SyntaxError: {each.message % each.message_args}"


class _Reader(checker.Checker):
    """Also finds names that a module lacks, such as `torch.sofmax`. pyflakes knows whether `torch` is the import."""

    def __init__(self, tree: ast.Module, members: Members) -> None:
        self.members = members
        self.misspelt: list[tuple[int, int, str]] = []
        super().__init__(tree, withDoctest=False)

    def ATTRIBUTE(self, node: ast.Attribute) -> None:  # type: ignore[override]
        self.handleChildren(node)
        if isinstance(node.ctx, ast.Load) and node.end_lineno and node.end_col_offset:
            start = node.end_col_offset - len(node.attr.encode())
            self._look_up(self._dotted(node.value), node.attr, node.end_lineno, start)

    def IMPORTFROM(self, node: ast.ImportFrom) -> None:
        super().IMPORTFROM(node)
        for alias in node.names:
            if alias.name != "*":
                self._look_up(node.module, alias.name, alias.lineno, alias.col_offset)

    def handleStringAnnotation(self, *_: object, **__: object) -> None:
        """Python never reads these, and jaxtyping's `Float[Tensor, "batch dim"]` names axes in them."""

    def _dotted(self, node: ast.expr) -> str | None:
        if isinstance(node, ast.Attribute):
            return (owner := self._dotted(node.value)) and f"{owner}.{node.attr}"
        if not isinstance(node, ast.Name):
            return None
        binding = next((scope[node.id] for scope in reversed(self.scopeStack) if node.id in scope), None)
        if isinstance(binding, checker.SubmoduleImportation):
            return node.id
        return binding.fullName if isinstance(binding, checker.Importation) else None

    def _look_up(self, module: str | None, name: str, line: int, byte: int) -> None:
        known = self.members.get(module or "")
        if known is None or name in known or len(self.misspelt) >= MOST_MARKS:
            return
        advice = "".join(f" Did you mean `{each}`?" for each in difflib.get_close_matches(name, known, 1))
        self.misspelt.append((line, byte, f"`{module}` has no `{name}`.{advice}"))


def main() -> None:
    # A verdict matters more than a mark.
    os.nice(5)
    warnings.simplefilter("ignore")
    members = json.loads(sys.stdin.readline())
    for line in sys.stdin:
        print(json.dumps([*map(asdict, find_marks(json.loads(line), members))]), flush=True)


if __name__ == "__main__":
    main()
