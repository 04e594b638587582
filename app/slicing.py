"""Picks out of a notebook's cells the statements that a solution depends on.

A notebook holds every try at a function, and code that plots, trains or fails. Of all that, a name needs the last
statement that sets it, any later ones that change it, and in turn whatever those statements name.
"""

import ast
import re
import symtable
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from app.errors import TooLargeError

# The work grows with a function's calls times the globals that it changes, which the limit on size does not bound.
MOST_CHANGES = 200_000
ALWAYS = "*"
"""A stand-in name that every solution needs. `from x import *` and `from __future__` change it, and so are kept."""
_ORIGIN = re.compile(r"# Code cell (\d{1,9}), line (\d{1,9})")
_SET_IN_BROKEN_CELL = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=|(?:import|from) .*\b(\w+)$)", re.MULTILINE)
_ALWAYS_SET = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom


@dataclass
class _Statement:
    cell: int
    line: int
    source: str
    """With the comments and empty lines above it."""
    sets: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    """Names that it sets only sometimes, or whose value it assigns into, as in `table[0] = 1`."""
    passes: set[str] = field(default_factory=set)
    """Names that it hands to a call made for its effect, as in `table.append(1)` and `init.normal_(weight)`."""
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)
    """What the functions that it defines will read when they are called."""
    changes_later: set[str] = field(default_factory=set)
    """The globals that those functions will change."""
    imports: set[str] = field(default_factory=set)


def needed_for(names: Collection[str], cells: Sequence[str]) -> str:
    """One module. Comments in it say where each part came from, for `origin` to read."""
    statements = [each for number, cell in enumerate(cells, 1) for each in _parse(number, cell)]
    kept = [statements[index] for index in sorted(_needed(statements, set(names)))]
    # Python takes `from __future__` only at the top.
    kept.sort(key=lambda each: "\nfrom __future__ " not in f"\n{each.source}")
    parts, following = [], None
    for each in kept:
        if (each.cell, each.line) != following:
            parts.append(f"\n\n# Code cell {each.cell}, line {each.line}")
        parts.append(each.source)
        following = (each.cell, each.line + each.source.count("\n") + 1)
    return "\n".join(parts).lstrip() + "\n"


def origin(module: str, line: int) -> str:
    """Where a line came from: "code cell 3, line 2" in a module from `needed_for`, and "line 7" in any other."""
    for distance, text in enumerate(reversed(module.split("\n")[: line - 1])):
        if found := _ORIGIN.fullmatch(text):
            return f"code cell {found[1]}, line {int(found[2]) + distance}"
    return f"line {line}"


def _needed(statements: list[_Statement], names: set[str]) -> set[int]:
    """The indices of the statements to keep. `wanted` holds names, each with the index at which it is read."""
    writers, end = _writers(statements, names), len(statements)
    kept: set[int] = set()
    seen: set[tuple[str, int]] = set()
    wanted = [(name, end) for name in (*names, ALWAYS)]
    while wanted:
        name, before = wanted.pop()
        position = bisect_left(writers[name], before) - 1
        if position < 0 or (name, index := writers[name][position]) in seen:
            continue
        seen.add((name, index))
        statement = statements[index]
        if name not in statement.sets:
            wanted.append((name, index))
        if index not in kept:
            kept.add(index)
            # A function may be called straight after its definition, or only when all cells have run.
            wanted += [(each, index) for each in statement.reads | (statement.reads_later - statement.sets)]
            wanted += [(each, end) for each in statement.reads_later]
    return kept


def _writers(statements: list[_Statement], names: set[str]) -> dict[str, list[int]]:
    """For each name, the statements that set it or may change it."""
    writers = defaultdict(list)
    setters: dict[str, _Statement] = {}
    imported: set[str] = set()
    changes = 0
    for index, each in enumerate(statements):
        changed = set(each.changes)
        # A statement that calls the solution is an example, so what it passes on does not count as changed.
        if not each.reads & names:
            changed |= each.passes - imported
            for called in (name for name in each.reads if name in setters):
                changed |= setters[called].changes_later
                if (changes := changes + len(setters[called].changes_later)) > MOST_CHANGES:
                    raise TooLargeError(f"The notebook's functions change global names over {MOST_CHANGES:,} times.")
        for name in each.sets | changed:
            writers[name].append(index)
        setters |= dict.fromkeys(each.sets, each)
        imported |= each.imports
    return writers


def _parse(cell: int, code: str) -> list[_Statement]:
    try:
        return list(_split(cell, code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # If the solution needs this cell, the grader will say what is wrong with it.
        return [_Statement(cell, 1, code, sets={"".join(groups) for groups in _SET_IN_BROKEN_CELL.findall(code)})]


def _split(cell: int, code: str) -> Iterator[_Statement]:
    lines, nodes = code.split("\n"), ast.parse(code).body
    done, together = 0, []
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        together.append(node)
        # `a = 1; b = 2` stays whole.
        if following is None or following.lineno != node.end_lineno:
            yield _examine(_Statement(cell, done + 1, "\n".join(lines[done : node.end_lineno])), together)
            done, together = node.end_lineno or 0, []


def _examine(statement: _Statement, nodes: list[ast.stmt]) -> _Statement:
    top = symtable.symtable(statement.source, "cell", "exec")
    bound = {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}
    statement.reads = {each.get_name() for each in top.get_symbols() if each.is_referenced()}
    inner = [each for each in _inner_symbols(top) if each.is_global()]
    statement.reads_later = {each.get_name() for each in inner}
    parts = [part for node in nodes for part in ast.walk(node)]
    stored = {_root(part) for part in parts if _is_store_into(part)}
    called = [part.value for part in parts if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call)]
    passed = {_root(part) for call in called for part in _may_change(call)}
    decorating = {_root(part) for node in nodes for part in getattr(node, "decorator_list", [])}
    statement.changes = stored & statement.reads
    statement.passes = (passed | decorating) & statement.reads
    statement.changes_later = (stored & statement.reads_later) | {
        each.get_name() for each in inner if each.is_assigned()
    }
    statement.imports = {each.get_name() for each in top.get_symbols() if each.is_imported()}
    # `import torch.nn` adds to `torch`, and `n += 1` to `n`.
    adds = any(isinstance(part, ast.alias) and "." in part.name and not part.asname for part in parts)
    certain = all(isinstance(node, _ALWAYS_SET) for node in nodes) and not adds
    (statement.sets if certain else statement.changes).update(bound)
    froms = [part for part in parts if isinstance(part, ast.ImportFrom)]
    if any(each.module == "__future__" or each.names[0].name == "*" for each in froms):
        statement.changes.add(ALWAYS)
    return statement


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


def _may_change(call: ast.Call) -> list[ast.expr]:
    arguments = [each for each in call.args if not isinstance(each, ast.Call)]
    if isinstance(call.func, ast.Attribute):
        return [call.func, *arguments] if call.func.attr.endswith("_") else [call.func]
    return [] if _root(call) in ("print", "display") else arguments


def _is_store_into(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)


def _root(node: ast.AST) -> str:
    """`a`, for `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
