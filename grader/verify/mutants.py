"""Breaks the reference in every small way: an operator, a constant or a call at a time."""

import ast
import copy
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader.sandbox.reading import definitions_in

_SWAPS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Gt],
}


@dataclass(frozen=True)
class Mutant:
    line: int
    before: str
    after: str
    source: str


def mutate(reference: str, starter: str, provided: Collection[str]) -> Iterator[Mutant]:
    """What the starter gives is not the learner's work, and is left alone."""
    tree = ast.parse(reference)
    given = {ast.unparse(each) for each in ast.walk(ast.parse(starter)) if isinstance(each, ast.stmt)}
    for definition in (each for name, each in definitions_in(tree).items() if name not in provided):
        functions = [definition] if isinstance(definition, ast.FunctionDef) else definition.body
        for function in (each for each in functions if isinstance(each, ast.FunctionDef)):
            parts = [*function.args.defaults, *(each for each in function.body if ast.unparse(each) not in given)]
            for node in (node for part in parts for node in _running(part)):
                for other in _alternatives(node):
                    assert isinstance(node, ast.expr | ast.stmt)
                    # Copying with this memo puts `other` wherever `node` stood.
                    source = ast.unparse(copy.deepcopy(tree, {id(node): other}))
                    if _compiles(source):
                        yield Mutant(node.lineno, ast.unparse(node), ast.unparse(other), source)


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all below it, except annotations."""
    yield node
    for child in ast.iter_child_nodes(node):
        if child is not getattr(node, "annotation", None):
            yield from _running(child)


def _compiles(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="error"):
            compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def _alternatives(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_with(node, op=swap()) for swap in _SWAPS.get(type(node.op), []))
        case ast.Compare(ops=[operator]):
            yield from (_with(node, ops=[swap()]) for swap in _SWAPS.get(type(operator), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number) | float(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.Call():
            if isinstance(node.func, ast.Attribute):
                yield node.func.value
            yield from node.args


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
