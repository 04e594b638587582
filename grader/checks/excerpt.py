"""Cuts a definition out of its file with all that it uses, so that it can run in a sandbox or a counterexample."""

import ast
import contextlib
import copy
import functools
import importlib
import inspect
import symtable
from collections.abc import Callable, Iterator
from pathlib import Path

_PUBLIC = "scenarios.py"


@functools.lru_cache(maxsize=1024)
def excerpt(definition: Callable[..., object]) -> str:
    """Source that defines a top-level function or class, without comments or annotations."""
    if not definition.__qualname__.isidentifier():
        raise ValueError(f"{definition.__name__} must be defined with `def`, at the top level of its file")
    sources: dict[str, None] = {}
    _gather(Path(inspect.getfile(definition)), definition.__name__, sources, set())
    imports = [each for each in sources if each.startswith(("import ", "from "))]
    return "\n\n".join(filter(None, ["\n".join(imports), *(each for each in sources if each not in imports)]))


def is_public(definition: Callable[..., object]) -> bool:
    return Path(inspect.getfile(definition)).name == _PUBLIC


@functools.lru_cache(maxsize=1024)
def returned_names(function: Callable[..., object]) -> tuple[str, ...]:
    """The names in a last line such as `return output, weights`. Any other last line gives none."""
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        match ast.parse(inspect.getsource(function)).body:
            case [ast.FunctionDef(body=[*_, ast.Return(value=ast.Tuple(elts=parts))])]:
                names = tuple(map(ast.unparse, parts))
                return names if all(name.isidentifier() for name in names) else ()
    return ()


def _gather(path: Path, name: str, sources: dict[str, None], seen: set[tuple[Path, str]]) -> None:
    """Adds the name's definition to `sources`, after those of all the names that it uses."""
    if (path, name) in seen:
        return
    seen.add((path, name))
    for statement in _statements_for(name, path):
        if home := _home(statement, path):
            _gather(*home, sources, seen)
            if home[1] != name:
                sources[f"{name} = {home[1]}"] = None
            continue
        source = ast.unparse(statement)
        for used in globals_of(symtable.symtable(source, str(path), "exec")):
            _gather(path, used, sources, seen)
        sources[source] = None


def _statements_for(name: str, path: Path) -> list[ast.stmt]:
    """Those at the top level of the file that bind the name. A `from x import *` counts as `from x import name`."""
    definitions = _definitions(path.read_bytes())
    if name in definitions:
        return definitions[name]
    for star in reversed(definitions.get("*", [])):
        assert isinstance(star, ast.ImportFrom)
        module = star.module or ""
        if (beside := path.with_name(f"{module}.py")).exists():
            found = bool(_statements_for(name, beside))
        else:
            names = vars(importlib.import_module(module))
            found = name in names.get("__all__", names)
        if found:
            return [ast.ImportFrom(module, [ast.alias(name)], 0)]
    return []


def _home(statement: ast.stmt, path: Path) -> tuple[Path, str] | None:
    """For an import that would not work in a sandbox, the file and the name to copy in its place."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return None
    name = statement.names[0].name
    module = statement.module or "" if isinstance(statement, ast.ImportFrom) else name
    beside, ours = path.with_name(f"{module}.py"), module.partition(".")[0] == "grader"
    if not (ours or beside.exists()):
        return None
    if path.name == _PUBLIC or module in ("reference", "grader") or isinstance(statement, ast.Import):
        raise ValueError(f"learners see this code, so it cannot use `{ast.unparse(statement)}` of {path.name}")
    return Path(inspect.getfile(getattr(importlib.import_module(module), name))) if ours else beside, name


@functools.lru_cache(maxsize=8)
def _definitions(source: bytes) -> dict[str, list[ast.stmt]]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.Yield) and isinstance(pair := node.value, ast.Tuple) and len(pair.elts) == 2:
            # `unparse` would write `yield (name, value)`, and a learner reads this.
            node.value = ast.Name(", ".join(map(ast.unparse, pair.elts)))
    definitions: dict[str, list[ast.stmt]] = {}
    for statement in tree.body:
        for name, part in _bindings(statement):
            definitions.setdefault(name, []).append(part)
    return definitions


def _bindings(statement: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name, statement
        case ast.Import() | ast.ImportFrom():
            for alias in statement.names:
                alone = copy.copy(statement)
                alone.names = [alias]
                yield alias.asname or alias.name.partition(".")[0], alone
        case ast.Assign() | ast.AnnAssign():
            names = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
            yield from ((each.id, statement) for each in names if isinstance(each.ctx, ast.Store))


def globals_of(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced())
    for child in table.get_children():
        yield from globals_of(child)
