"""A known mistake is some edits to the reference, with what to tell the learner. Edits that do not overlap combine."""

import ast
import difflib
import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from grader.catalog import Exercise, read_text
from grader.checks.mistake import DeclaredMistake
from grader.report import Mistake
from grader.sandbox.module import execute
from grader.sandbox.reading import definitions_in, reached_from

_TOKEN = re.compile(r"\w+(?:\.\d\w*)?|\s+|.")

Edit = tuple[int, int, str]
"""The start and the end of a span of the reference, and the text to put there."""


@dataclass(frozen=True, eq=False)
class Variant:
    """One way to make a mistake. An author's has edits, and a generic one alters the loaded module."""

    mistake: Mistake
    function: str
    edits: tuple[Edit, ...] = ()
    alter: Callable[[ModuleType], None] | None = None

    @property
    def is_generic(self) -> bool:
        return self.alter is not None


def edited(reference: str, variants: Iterable[Variant]) -> str | None:
    """A whole submission with all these mistakes, or None if their edits overlap."""
    pieces, position = [], 0
    edits = dict.fromkeys(edit for each in variants for edit in each.edits)
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        if start < position:
            return None
        pieces += [reference[position:start], text]
        position = end
    return "".join([*pieces, reference[position:]])


def read_declared(id_: str, declared: DeclaredMistake, exercise: Exercise) -> list[Variant]:
    """The variants of one `mistake(...)` in mistakes.py."""
    reference, texts = exercise.reference, [old for each in declared.variants for old in each]
    for old in texts:
        if (count := reference.count(old)) != 1:
            raise ValueError(f"{old!r} must stand once in reference.py, and stands there {count} times")
    lines = [reference.count("\n", 0, reference.index(old) + len(old.rstrip())) + 1 for old in texts]
    mistake, function = _mistake(id_, declared.title, declared.explanation), _function_at(lines, exercise)
    variants = [
        Variant(mistake, function, sum((_differences(reference.index(old), old, new) for old, new in each.items()), ()))
        for each in declared.variants
    ]
    for each in variants:
        if not each.edits or (source := edited(reference, [each])) is None:
            raise ValueError("its edits overlap, or change nothing")
        ast.parse(source, "the edited reference")
    return variants


def read_file(path: Path, exercise: Exercise) -> list[Variant]:
    """The variants of a file in submissions/wrong/. It redefines one function or class, which is an edit too."""
    text, reference = read_text(path), exercise.reference
    tree = ast.parse(text, path)
    title, _, explanation = (ast.get_docstring(tree) or "").partition("\n\n")
    if not explanation:
        raise ValueError("it must begin with a docstring: a title, an empty line, and an explanation")
    functions = [each.name for each in exercise.functions if each.name in definitions_in(tree)]
    if len(functions) != 1:
        raise ValueError(f"it must define exactly one of {', '.join(each.name for each in exercise.functions)}")
    edits = _redefinition(reference, functions[0], text, tree)
    first = Variant(_mistake(path.stem, title, explanation), functions[0], edits)
    choices = vars(execute(compile(f"{reference}\n{text}", "mistake", "exec"), "mistake")).get("VARIANTS", {})
    settings = [f"\n{name} = VARIANTS[{name!r}][{at}]\n" for name in choices for at in range(len(choices[name]))]
    end = len(reference)
    return [first, *(Variant(first.mistake, first.function, (*edits, (end, end, each))) for each in settings)]


def _redefinition(reference: str, function: str, text: str, tree: ast.Module) -> tuple[Edit, ...]:
    """Edits that replace the reference's definition by the file's code. Where that cannot work, it is appended."""
    code = "".join(text.splitlines(keepends=True)[tree.body[0].end_lineno :])
    appended = ((len(reference), len(reference), f"\n{code}"),)
    old = definitions_in(ast.parse(reference)).get(function)
    uses_the_original = len(re.findall(rf"\b{function}\b", code)) > 1
    if old is None or old.decorator_list or uses_the_original:
        return appended
    source = ast.get_source_segment(reference, old) or ""
    start = reference.index(source)
    defined_later = definitions_in(ast.parse(reference[start + len(source) :])).keys()
    named = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)} | definitions_in(tree).keys()
    return appended if defined_later & named else _differences(start, source, code.strip())


def _differences(start: int, old: str, new: str) -> tuple[Edit, ...]:
    """The smallest edits that turn `old` into `new`, so that another mistake can edit the rest."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = list(itertools.accumulate(map(len, before), initial=start))
    steps = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return tuple((offsets[a], offsets[b], "".join(after[c:d])) for tag, a, b, c, d in steps if tag != "equal")


def _function_at(lines: list[int], exercise: Exercise) -> str:
    """The first of the learner's functions that holds an edited line, or uses a helper that does."""
    definitions = definitions_in(ast.parse(exercise.reference))
    held = {
        name for name, each in definitions.items() for line in lines if each.lineno <= line <= (each.end_lineno or 0)
    }
    names = [each.name for each in exercise.functions if each.name in definitions]

    holders = [name for name in names if name in held]
    users = [name for name in names if reached_from(name, definitions) & held]
    # An edit to a constant or an import lies in no function. If there is just one function, it must concern that one.
    if candidates := holders or users or (names if len(names) == 1 else []):
        return candidates[0]
    raise ValueError("one of its edits must lie in a function that the learner writes, or in a helper of one")


def _mistake(id_: str, title: str, explanation: str) -> Mistake:
    return Mistake(id=id_, title=" ".join(title.split()).rstrip("."), explanation=" ".join(explanation.split()))
