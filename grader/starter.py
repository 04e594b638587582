"""Makes a starter from the reference's signatures, for an exercise that has none of its own."""

import ast
from collections.abc import Collection


def make_starter(reference: str, names: Collection[str]) -> str:
    """It takes nothing else from the reference: no docstring, no helper, and no import that only the bodies use."""
    statements = ast.parse(reference).body
    stubs = [_stub(each) for each in statements if isinstance(each, ast.FunctionDef | ast.ClassDef) and each.name in names]
    used = {each.id for stub in stubs for each in ast.walk(stub) if isinstance(each, ast.Name)}
    imports = ["import torch"]
    for each in statements:
        if isinstance(each, ast.Import | ast.ImportFrom):
            each.names = [alias for alias in each.names if (alias.asname or alias.name.partition(".")[0]) in used]
            imports += [ast.unparse(each)] if each.names else []
    return "\n\n\n".join(["\n".join(dict.fromkeys(imports)), *map(_written, stubs)]) + "\n"


def _written(stub: ast.stmt) -> str:
    """`unparse` leaves an empty line under `class`, and writes `beta: float=1.0`. Neither is how people write."""
    for node in ast.walk(stub):
        if isinstance(node, ast.arg) and node.annotation:
            # A NUL cannot stand in source, so it safely marks where an annotation ends.
            node.annotation = ast.Name(f"{ast.unparse(node.annotation)}\0")
    return ast.unparse(stub).replace("\0=", " = ").replace("\0", "").replace(":\n\n", ":\n", 1)


def _stub(definition: ast.FunctionDef | ast.ClassDef) -> ast.stmt:
    body = ast.parse("raise NotImplementedError").body
    if isinstance(definition, ast.FunctionDef):
        kinds = ("property", "staticmethod", "classmethod")
        definition.decorator_list = [each for each in definition.decorator_list if ast.unparse(each) in kinds]
    else:
        methods = [each for each in definition.body if isinstance(each, ast.FunctionDef)]
        body = [_stub(each) for each in methods if not each.name.startswith("_") or each.name.endswith("__")]
    definition.body = body or [ast.Pass()]
    return definition
