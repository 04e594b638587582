"""Makes variants of the learner's function, each with one small edit, and runs them. The judge knows which pass."""

import __future__

import ast
import itertools
import math
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from grader.sandbox import wire
from grader.sandbox.calls import perform
from grader.sandbox.edits import Scope, additions, alternatives
from grader.sandbox.module import describe
from grader.sandbox.reading import definitions_in, reached_from
from grader.sandbox.variables import FILENAME

_NOT_EDITED = ("annotation", "returns", "ctx", "op", "ops", "bases")
_FORM = ("shape", "dtype", "device", "size", "ndim", "dim", "numel")
_CHECK_TIME = "_check_the_time"


@dataclass(frozen=True)
class _Edit:
    definition: ast.stmt
    holder: Any
    """The list, or the node's `vars`, that holds the edited node under `key`."""
    key: int | str
    node: ast.AST
    line: int


class Variants:
    def __init__(self, code: str, module: ModuleType, request: wire.Vary) -> None:
        warnings.simplefilter("ignore")
        definitions = definitions_in(ast.parse(code))
        reached = reached_from(request.function, definitions) if request.function in definitions else set()
        ours = [each for name, each in definitions.items() if name in reached and name not in request.spared]
        starter = definitions_in(ast.parse(request.starter)).values()
        given = {ast.dump(each) for top in starter for each in ast.walk(top) if isinstance(each, ast.stmt)}
        edits = (edit for each in ours for edit in _edits(each, given))
        self._edits = list(itertools.islice(edits, wire.MAX_VARIANTS))
        self.lines = [each.line for each in self._edits]

        self._module, self._original = module, dict(vars(module))
        self._original[_CHECK_TIME] = self._check_the_time
        self._deadline = math.inf
        self._installed: int | None = None
        for loop in [each for top in ours for each in ast.walk(top) if isinstance(each, ast.While)]:
            # Appending keeps the edits' positions valid. The judge stops a loop that never reaches this statement.
            loop.body.append(ast.parse(f"{_CHECK_TIME}()").body[0])

    def answers(self, request: wire.Try) -> Iterator[wire.Answers]:
        for number in request.variants:
            try:
                self._install(number)
                self._deadline = time.process_time() + request.seconds
                yield wire.Answers(perform(self._module, request.case))
            except Exception as error:
                yield wire.Answers([wire.Answer(describe(error))])

    def _install(self, number: int) -> None:
        """Only the edited definition is executed again, which is several times faster than the module."""
        if number == self._installed:
            return
        self._installed, edit = None, self._edits[number]
        before = edit.holder[edit.key]
        edit.holder[edit.key] = ast.fix_missing_locations(ast.copy_location(edit.node, before))
        try:
            tree = ast.Module([edit.definition], [])
            code = compile(tree, FILENAME, "exec", __future__.annotations.compiler_flag, dont_inherit=True)
        finally:
            edit.holder[edit.key] = before
        vars(self._module).update(self._original)
        exec(code, vars(self._module))
        self._installed = number

    def _check_the_time(self) -> None:
        if time.process_time() > self._deadline:
            raise TimeoutError


def _edits(definition: ast.FunctionDef | ast.ClassDef, given: set[str]) -> Iterator[_Edit]:
    for function in [definition] if isinstance(definition, ast.FunctionDef) else definition.body:
        if isinstance(function, ast.FunctionDef):
            scope = _scope(function, definition)
            for holder, key, node, is_value in _places(function, given):
                others = [*alternatives(node, scope), *(additions(node, scope) if is_value else ())]
                yield from (_Edit(definition, holder, key, each, _line(node)) for each in others)


def _places(parent: ast.AST, given: set[str]) -> Iterator[tuple[Any, int | str, ast.expr | ast.stmt, bool]]:
    """Each node of the learner's own below this one, where it is held, and whether its value is used."""
    for field, held in ast.iter_fields(parent):
        holder: Any = held if isinstance(held, list) else vars(parent)
        for key in range(len(held)) if isinstance(held, list) else [field]:
            node = holder[key]
            if not isinstance(node, ast.AST) or field in _NOT_EDITED or isinstance(node, ast.Raise | ast.JoinedStr):
                continue
            if isinstance(node, ast.stmt) and (ast.dump(node) in given or _is_docstring(node)):
                continue
            if isinstance(node, ast.expr | ast.stmt):
                yield holder, key, node, _is_used(node, parent, field)
            if not (isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Constant)):
                yield from _places(node, given)


def _is_used(node: ast.AST, parent: ast.AST, field: str) -> bool:
    """Its value is computed with, and not only called, measured or given another name."""
    renamed = isinstance(parent, ast.Assign) and isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
    return field != "func" and not renamed and getattr(parent, "attr", "") not in _FORM


def _scope(function: ast.FunctionDef, definition: ast.stmt) -> Scope:
    nodes = list(ast.walk(function))
    parameters = [each.arg for each in nodes if isinstance(each, ast.arg)]
    names = [(each.id, isinstance(each.ctx, ast.Store)) for each in nodes if isinstance(each, ast.Name)]
    attributes = [
        (each.attr, isinstance(each.ctx, ast.Store))
        for each in ast.walk(definition)
        if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") == "self"
    ]
    variables = list(dict.fromkeys([*parameters, *(name for name, stored in names if stored)]))
    held = list(dict.fromkeys(name for name, stored in attributes if stored))
    unused = [each for each in variables if (each, False) not in names and each not in ("self", "_", "ctx")]
    unused += [f"self.{each}" for each in held if (each, False) not in attributes]
    factors = [each for each in (*parameters, *(f"self.{name}" for name in held)) if each not in ("self", *unused)]
    return Scope(variables, held, parameters, factors, unused[:3])


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _line(node: ast.expr | ast.stmt) -> int:
    """In an expression over several lines, that of the operator or the method."""
    if isinstance(node, ast.Call):
        return _line(node.func)
    if isinstance(node, ast.BinOp):
        return node.right.lineno
    return node.end_lineno or node.lineno if isinstance(node, ast.Attribute) else node.lineno
