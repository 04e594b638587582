"""The small edits that undo ordinary slips. They know Python and torch, and nothing of any exercise."""

import ast
import copy
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_OPERATORS: list[list[type[ast.AST]]] = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div],
    [ast.Div, ast.FloorDiv, ast.Mod, ast.Mult],
    [ast.Mult, ast.MatMult, ast.Pow],
    [ast.BitAnd, ast.BitOr, ast.BitXor],
    [ast.And, ast.Or],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Is, ast.IsNot],
    [ast.In, ast.NotIn],
]
# Between the commas are groups of names that are easily taken for each other.
_MIXED_UP = """
    sum mean amax logsumexp prod, min max, amin amax, argmin argmax, minimum maximum, clamp_min clamp_max, any all,
    sqrt square rsqrt abs exp log, log log1p log2 log10, exp expm1 exp2, var std, sin cos, floor ceil round trunc,
    sigmoid logsigmoid softplus tanh relu gelu silu, softmax log_softmax, cumsum cumprod, tril triu, cat stack,
    zeros ones empty rand randn, zeros_like ones_like empty_like rand_like randn_like, new_zeros new_ones new_empty,
    squeeze unsqueeze, view reshape, repeat repeat_interleave expand, split chunk, T mT, values indices, keys values,
    add sub mul div, lt le gt ge eq ne, logical_and logical_or, float double long bool, float32 float64, int round,
    append extend, sort argsort, detach clone, no_grad enable_grad, normal_ uniform_, mse_loss l1_loss, sum mean none
"""
_SIBLINGS = [each.split() for each in _MIXED_UP.split(",")]
_REDUCTIONS = "sum mean var std amax amin max min argmax argmin norm logsumexp prod any all"
# Keywords that are easily left out, with the functions that take them.
_KEYWORDS: list[tuple[str, list[Any], str]] = [
    ("keepdim", [True], _REDUCTIONS),
    ("dim", [0, 1, -1], f"{_REDUCTIONS} cat stack normalize softmax log_softmax squeeze repeat_interleave chunk"),
    ("correction", [0], "var std var_mean"),
    ("diagonal", [1, -1], "tril triu"),
    ("descending", [True], "sort argsort"),
    ("reverse", [True], "sort sorted"),
    ("largest", [False], "topk"),
    ("bias", [False], "Linear"),
    ("reduction", ["sum", "none"], "cross_entropy mse_loss binary_cross_entropy_with_logits nll_loss"),
]
_FACTORIES = ("zeros", "ones", "full", "empty", "arange", "tensor", "eye", "linspace", "rand", "randn")
# Steps that are easily left out, with `_` for the value. Keep the list short: an unlikely step can happen to make up
# for a fault on another line, and the search would then point to the wrong one.
_ON_ANY_VALUE = ["-_", "_.detach()", "_ ** 0.5"]
_ON_CALLS = ["_.mT", "_ + 1", "_ - 1"]
_ON_VARIABLES = [*_ON_CALLS, "~_", "1 - _", "_ ** 2", "_.clone()", "_.transpose(1, 2)"]
_ON_VARIABLES += ["_[..., None]", "_[:, None]", "_[1:]", "_[:-1]"]
_ON_RESULTS = ["_.exp()", "_.log()", "_.abs()"]


@dataclass(frozen=True)
class Scope:
    """What one function can name."""

    variables: list[str]
    attributes: list[str]
    """Of `self`."""
    parameters: list[str]
    factors: list[str]
    """Parameters and attributes of `self` by which a term may have to be scaled."""
    unused: list[str]
    """Variables, and attributes as `self.name`, that are never read."""


def alternatives(node: ast.AST, scope: Scope) -> Iterator[ast.AST]:
    """What could stand in this node's place."""
    match node:
        case ast.Constant(value=value) | ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=value)):
            value = -value if isinstance(node, ast.UnaryOp) and isinstance(value, int | float) else value
            yield from map(ast.Constant, _constants(value))
            if isinstance(value, int | float):
                yield from map(_parse, scope.unused)
        case ast.Name(id=name, ctx=ast.Load()):
            others = scope.variables if name in scope.variables else _siblings(name)
            yield from (ast.Name(each, ast.Load()) for each in others if each != name != "self")
        case ast.Attribute(value=owner, attr=name):
            ours = isinstance(owner, ast.Name) and owner.id == "self"
            others = scope.attributes if ours else [*_siblings(name), name.removesuffix("_")]
            yield from (_with(node, attr=each) for each in others if each != name)
            yield from [owner] * (name in ("T", "mT", "data"))
        case ast.BinOp(left=left, op=op, right=right):
            yield from (_with(node, op=each) for each in _operators(op))
            yield from (left, right, *[ast.BinOp(right, op, left)] * (not isinstance(op, ast.Mult)))
            # The brackets were left out, or put in the wrong place.
            if isinstance(left, ast.BinOp):
                yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
            if isinstance(right, ast.BinOp):
                yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
        case ast.BoolOp(op=op, values=values):
            yield from (*(_with(node, op=each) for each in _operators(op)), *values)
        case ast.Compare(ops=ops):
            for at, old in enumerate(ops):
                yield from (_with(node, ops=[*ops[:at], each, *ops[at + 1 :]]) for each in _operators(old))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Call():
            yield from _calls(node, scope)
        case ast.Subscript(value=whole, ctx=ast.Load()):
            yield whole
        case ast.Slice(lower=lower, upper=upper):
            ends = [(None, None), (ast.Constant(1), None), (None, ast.Constant(-1)), (upper, lower)]
            yield from (_with(node, lower=start, upper=stop) for start, stop in [*ends, (lower, None), (None, upper)])
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from (_with(node, elts=each) for each in _swaps(items))
        case ast.IfExp(test=test) | ast.If(test=test):
            yield _with(node, test=ast.UnaryOp(ast.Not(), test))
            yield _with(node, test=ast.Compare(test, [ast.IsNot()], [ast.Constant(None)]))
        case ast.For(iter=items):
            yield _with(node, iter=_parse("reversed(_)", items))
        case ast.stmt():
            yield from _statements(node, scope)


def additions(node: ast.AST, scope: Scope) -> Iterator[ast.AST]:
    """The value, with a step that may have been left out."""
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name in scope.variables and name != "self":
            forms = [*_ON_ANY_VALUE, *_ON_VARIABLES]
        case ast.Subscript(ctx=ast.Load()) | ast.Attribute(value=ast.Name(id="self"), ctx=ast.Load()):
            forms = [*_ON_ANY_VALUE, *_ON_VARIABLES]
        case ast.Call():
            forms = [*_ON_ANY_VALUE, *_ON_CALLS]
        case ast.BinOp():
            forms = [*_ON_ANY_VALUE, *(f"_ {op} {name}" for name in scope.factors for op in "*/")]
        case _:
            return
    forms += [f"_ {op} {name}" for name in scope.unused for op in "*/+-"]
    yield from (_parse(each, node) for each in forms)


def _statements(node: ast.stmt, scope: Scope) -> Iterator[ast.AST]:
    match node:
        case ast.AugAssign(target=target, op=op, value=value):
            yield from (_with(node, op=each) for each in _operators(op))
            yield ast.Assign([target], value)
            yield ast.Assign([target], ast.BinOp(_with(target, ctx=ast.Load()), op, value))
        case ast.Assign(targets=[ast.Name() | ast.Subscript() | ast.Attribute() as target], value=value):
            yield ast.AugAssign(target, ast.Add(), value)
        case ast.Expr(value=value):
            yield ast.Return(value)
            if isinstance(value, ast.Call) and isinstance(owner := getattr(value.func, "value", None), ast.Name):
                yield ast.Assign([ast.Name(owner.id, ast.Store())], value)
        case ast.Break() | ast.Continue():
            yield ast.Continue() if isinstance(node, ast.Break) else ast.Break()
    if isinstance(node, ast.Assign | ast.Return) and isinstance(node.value, ast.Call | ast.BinOp):
        yield from (_with(node, value=_parse(each, node.value)) for each in _ON_RESULTS)
    if isinstance(node, ast.Return) and node.value:
        yield from (ast.Return(_parse(each, node.value)) for each in ("_.mean()", "_.sum()"))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Continue):
        yield ast.Pass()


def _calls(node: ast.Call, scope: Scope) -> Iterator[ast.AST]:
    function, args, keywords = node.func, node.args, node.keywords
    name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
    yield from args[:2]
    if isinstance(function, ast.Attribute):
        yield function.value
        if args:
            yield _with(node, func=_with(function, value=args[0]), args=[function.value, *args[1:]])
    yield from (_with(node, args=each) for each in _swaps(args))
    yield from [_with(node, args=args[:-1])] * bool(args)
    for keyword in keywords:
        others = [each for each in keywords if each is not keyword]
        yield _with(node, keywords=others)
        yield from (_with(node, keywords=[*others, _with(keyword, arg=each)]) for each in _siblings(keyword.arg or ""))

    added: list[tuple[str, ast.expr]] = [
        (key, ast.Constant(value)) for key, values, takers in _KEYWORDS if name in takers.split() for value in values
    ]
    dtypes = [_parse(f"{each}.dtype") for each in scope.parameters if each != "self"]
    added += [("dtype", each) for each in dtypes if name in _FACTORIES]
    taken = {each.arg for each in keywords}
    yield from (_with(node, keywords=[*keywords, ast.keyword(*each)]) for each in added if each[0] not in taken)
    yield from (_with(node, args=[*args, _parse(each)]) for each in scope.unused)
    if name == "float" and isinstance(function, ast.Attribute):
        yield from (ast.Call(_with(function, attr="to"), [each], []) for each in dtypes)


def _constants(value: object) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        near = [value + 1, value - 1, -value, 0, 1, -1, 2, -2, 0.5, -math.inf]
        scaled = [value * 2, value / 2, value * 10, value / 10] if isinstance(value, float) or value > 9 else []
        tiny = [1e-5, 1e-6, 1e-8] if 0 < value < 0.01 else []
        return [each for each in dict.fromkeys([*near, *scaled, *tiny]) if each != value]
    if isinstance(value, str) and "->" in value:
        # An einsum, with two neighbouring letters swapped.
        starts = [each.start() for each in re.finditer(r"(?=\w\w)", value[:60])]
        return [value[:at] + value[at + 1] + value[at] + value[at + 2 :] for at in starts]
    return {"inf": ["-inf"], "-inf": ["inf"]}.get(value, _siblings(value)) if isinstance(value, str) else []


def _operators(op: ast.AST) -> list[ast.AST]:
    kinds = dict.fromkeys(each for group in _OPERATORS if type(op) in group for each in group)
    return [each() for each in kinds if each is not type(op)]


def _siblings(name: str) -> list[str]:
    return list(dict.fromkeys(each for group in _SIBLINGS if name in group for each in group if each != name))


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for one, other in itertools.combinations(range(min(len(items), 5)), 2):
        swapped = list(items)
        swapped[one], swapped[other] = items[other], items[one]
        yield swapped


def _parse(source: str, value: ast.expr | None = None) -> ast.expr:
    """With `value` in place of `_`, if it is given."""
    tree = ast.parse(source, mode="eval").body
    for parent in list(ast.walk(tree)) if value else ():
        for field, child in ast.iter_fields(parent):
            if isinstance(child, ast.Name) and child.id == "_":
                setattr(parent, field, value)
            elif field == "args" and child and getattr(child[0], "id", "") == "_":
                child[0] = value
    return tree


def _with(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
