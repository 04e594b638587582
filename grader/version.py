"""An exercise's version: a digest of all that can change a verdict, and of nothing that is only read by people."""

import ast
import functools
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from grader.metadata import Metadata

_PROSE = re.compile(r"(statement|notes|readme)\.md|exercise\.toml|.*(\.svg|~)", re.IGNORECASE)
# These only explain a verdict, unless a file that decides one imports them.
_EXPLAINING = ("probes", "mistakes", "starter")
_GRADERS_OWN = ("checks/*.py", "sandbox/calls.py", "sandbox/inputs.py", "sandbox/values.py", "sandbox/rules.py")

# Text for the learner is no part of the version. These give its position, or its keyword, in grader.checks' calls.
_WORDS_AT = {"matches": 1, "raises": 1, "has_gradients": 0, "Metric": 0, "Claim": 0, "Findings": 2}
_WORDS_AT |= dict.fromkeys(["frequency", "frequencies", "mean", "variance", "independent", "close"], 0)
_WORDS_NAMED = re.compile(r"title|description|working|because|failure|(\w+_)?label")


def read_deciding_files(folder: Path) -> dict[str, bytes]:
    """By path: the source of each Python file that can decide a verdict, and the digest of each data file."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        passed_over = name.parts[0] == "submissions" or any(part.startswith((".", "__")) for part in name.parts)
        if not passed_over and not _PROSE.fullmatch(name.name) and path.is_file():
            files[name.as_posix()] = (
                path.read_bytes() if path.suffix == ".py" else hashlib.sha256(path.read_bytes()).digest()
            )
    apart = {name: files.pop(f"{name}.py") for name in _EXPLAINING if f"{name}.py" in files}
    imported = re.findall(rb"^(?:from|import) (\w+)", b"\n".join(files.values()), re.MULTILINE)
    return files | {f"{name}.py": source for name, source in apart.items() if name.encode() in imported}


def version_of(metadata: Metadata, files: dict[str, bytes]) -> str:
    settings = metadata.model_dump(
        include={"tolerance", "functions", "rules"},
        exclude={"functions": {"__all__": {"hints"}}, "rules": {"__all__": {"text"}}},
    )
    contents = {name: _essence(source) if name.endswith(".py") else source for name, source in files.items()}
    return hashlib.sha256(repr((_graders_own(), settings, contents)).encode()).hexdigest()[:16]


@functools.cache
def _graders_own() -> list[object]:
    return [
        _essence(path.read_bytes()) for pattern in _GRADERS_OWN for path in sorted(Path(__file__).parent.glob(pattern))
    ]


def _essence(source: bytes) -> object:
    """The code without its layout, comments, docstrings and messages, in a form that every Python gives alike."""
    try:
        return list(_flatten(ast.parse(source)))
    except (SyntaxError, ValueError):
        return source


def _flatten(node: object) -> Iterator[object]:
    """The syntax tree as a flat list, without docstrings, labels and messages."""
    match node:
        case ast.Expr(value=ast.Constant(value=str())) | ast.Assign(targets=[ast.Name(id="LABEL")]):
            pass
        case ast.Raise(exc=ast.Call(func=error)):
            yield from ("raise", *_flatten(error))
        case ast.keyword(arg=str(name), value=value) if _WORDS_NAMED.fullmatch(name) and _is_text(value):
            pass
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=args, keywords=keywords):
            at = _WORDS_AT.get(name)
            kept = [each for index, each in enumerate(args) if not (index == at and _is_text(each))]
            named = [each.arg if name == "straying" and _is_text(each.value) else each for each in keywords]
            yield from _flatten([node.func, kept, named])
        case ast.AST():
            yield type(node).__name__
            for field, value in sorted(ast.iter_fields(node), key=lambda each: each[0]):
                # Newer Pythons add fields, which are empty in older code.
                if value not in (None, []) and field != "kind":
                    yield from (field, *_flatten(value))
        case list():
            yield from ("[", *(part for each in node for part in _flatten(each)), "]")
        case _:
            yield repr(node)


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))
