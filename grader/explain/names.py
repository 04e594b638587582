"""What a report calls the parts of a call's arguments and result."""

import ast
from collections.abc import Iterator

from grader.checks.expected import Expected
from grader.sandbox import wire


def name_result(expected: Expected, path: str) -> str:
    """For the path `[1]`: `weights` if the reference returns `output, weights`, and otherwise `result[1]`."""
    for index, name in enumerate(expected.part_names):
        if path.startswith(f"[{index}]"):
            return name + path.removeprefix(f"[{index}]")
    return expected.name + path


def name_inputs(case: wire.Case, call: wire.Call) -> dict[str, str]:
    """A name for each variable of the call. A tensor that is only inside a list is named like `chunks[0][1]`."""
    containers = [name for name in call.names if name in case.containers]
    places: dict[str, str] = {}
    for name in containers:
        for variable, place in _variables_in(ast.parse(case.containers[name], mode="eval").body, name):
            places.setdefault(variable, place)
    if places:
        for each in ast.walk(ast.parse(call.source)):
            if isinstance(each, ast.Name):
                places.pop(each.id, None)
    return {name: places.get(name, name) for name in call.names}


def _variables_in(node: ast.expr, place: str) -> Iterator[tuple[str, str]]:
    match node:
        case ast.Name(id=variable):
            yield variable, place
        case ast.List(elts=items) | ast.Tuple(elts=items):
            for index, each in enumerate(items):
                yield from _variables_in(each, f"{place}[{index}]")
        case ast.Dict(keys=keys, values=values):
            for key, each in zip(keys, values, strict=True):
                yield from _variables_in(each, f"{place}[{key and ast.unparse(key)}]")
