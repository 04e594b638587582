"""Finds the author's slips that grading would not show, such as a check that is defined twice."""

import ast
from collections.abc import Iterator, Sized
from pathlib import Path

from grader.catalog import Catalog, Exercise, read_text
from grader.charts import Bars, Chart, Heatmap, Lines, Points
from grader.sandbox.reading import definitions_in

_UNPROVED = {
    "submissions/right/*.py": "There is no right submission, so nothing shows that another style of solution passes.",
    "training.py": "There is no experiment, so nothing shows that the code does what the paper claims.",
    "notes.md": "There are no notes, so solving opens only the reference.",
    "starter.py": "There is no starter, so the learner gets the reference's signatures and no example to run.",
}


def find_slips(exercise: Exercise) -> Iterator[str]:
    starter, reference = _signatures(exercise.starter), _signatures(exercise.reference)
    names = {each.name for each in exercise.functions}
    for name in sorted(names | {each for each in starter if each.partition(".")[0] in names}):
        if starter.get(name) != reference.get(name):
            yield f"starter.py has {starter.get(name, f'no {name}')}, but reference.py has {reference.get(name)}"
    for file in ("checks.py", "mistakes.py", "probes.py", "scenarios.py"):
        if (path := exercise.folder / file).exists():
            yield from _lost_definitions(path)


def find_chart_slips(chart: Chart) -> Iterator[str]:
    """Lists that must be equally long, and are not. The chart would be drawn without the extra values."""
    pairs: list[tuple[Sized, Sized]]
    match chart:
        case Lines(x=list(x)):
            pairs = [(x, each.values) for each in chart.series]
        case Bars():
            pairs = [(chart.groups, each.values) for each in chart.series]
        case Points():
            pairs = [(each.x, each.y) for each in chart.clouds]
        case Heatmap():
            pairs = [(chart.rows, chart.values), *((chart.columns, row) for row in chart.values)]
        case _:
            pairs = []
    for places, values in pairs:
        if len(places) != len(values):
            yield f"experiment.py: the chart “{chart.title}” has {len(values)} values for {len(places)} places"


def find_unknown_slugs(exercise: Exercise, catalog: Catalog) -> Iterator[str]:
    for slug in exercise.builds_on:
        if slug not in catalog.exercises:
            yield f"`builds_on` names {slug}, which is no exercise here, so the page leaves it out."


def find_gaps(exercise: Exercise) -> Iterator[str]:
    """What each missing part leaves unproved."""
    folder = exercise.folder
    if not any(folder.glob("submissions/wrong/*.py")) and not (folder / "mistakes.py").exists():
        yield "There are no mistakes, so only mutants show that wrong code fails, and only generic mistakes are named."
    yield from (gap for pattern, gap in _UNPROVED.items() if not any(folder.glob(pattern)))


def _lost_definitions(path: Path) -> Iterator[str]:
    """Checks and mistakes are found by their variables, so one without a variable of its own would vanish unseen."""
    seen: set[str] = set()
    for statement in ast.parse(read_text(path)).body:
        place = f"{path.name}: line {statement.lineno}"
        for name in _defined_by(statement):
            if name in seen:
                yield f"{place}: it defines {name} more than once, and only the last counts"
            seen.add(name)
        match statement:
            case ast.Expr(value=ast.Call(func=ast.Name(id="basics" | "contract" | "mistake" as call))):
                yield f"{place}: assign {call}(...) to a name, or it is lost"


def _signatures(source: str) -> dict[str, str]:
    """Each function's and method's parameters and defaults, without annotations."""
    signatures, tree = {}, ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
    for name, definition in definitions_in(tree).items():
        if isinstance(definition, ast.FunctionDef):
            signatures[name] = f"{name}({ast.unparse(definition.args)})"
        else:
            methods = [each for each in definition.body if isinstance(each, ast.FunctionDef)]
            signatures |= {f"{name}.{each.name}": f"{name}.{each.name}({ast.unparse(each.args)})" for each in methods}
            signatures[name] = f"class {name}"
    return signatures


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Assign):
        return [each.id for each in statement.targets if isinstance(each, ast.Name)]
    return [statement.name] if isinstance(statement, ast.FunctionDef) else []
