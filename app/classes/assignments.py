"""The exercises that a class is set, and their terms."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import pairwise

from sqlalchemy import ColumnElement, Connection, insert, select, update

from app.classes import change_log, score_changes
from app.classes.change_log import in_words
from app.classes.scoring import Terms
from app.errors import MissingError, RefusedError
from app.storage.tables import assignments, classes
from grader.catalog import BUILT_IN, SLUG, Catalog

MOST_POINTS = 10_000
LABELS = {
    "points": "points",
    "partial_credit": "partial credit",
    "opens_at": "opening time",
    "due_at": "deadline",
    "closes_at": "closing time",
    "late_penalty": "late penalty",
    "penalty_per_day": "penalty for each day",
    "hold_notes": "notes held",
}
"""What each of the terms is called in a message."""

# What every assignment had in version 0.1.
ALL_OR_NOTHING = Terms(points=1, partial_credit=False)


@dataclass(frozen=True)
class Assignment:
    id: int
    class_id: int
    slug: str
    title: str
    terms: Terms


def of_class(connection: Connection, class_id: int) -> list[Assignment]:
    """In the order of the front page. The list includes exercises that are broken or gone from the site."""
    return where(connection, assignments.c.class_id == class_id, assignments.c.assigned)


def withdrawn(connection: Connection, class_id: int) -> list[Assignment]:
    return where(connection, assignments.c.class_id == class_id, ~assignments.c.assigned)


def find(connection: Connection, class_id: int, slug: str) -> Assignment:
    for each in of_class(connection, class_id):
        if each.slug == slug:
            return each
    raise MissingError("This class has no such exercise.")


def usual(catalog: Catalog) -> list[str]:
    """What a new class starts with. An exercise for classes only waits until a teacher picks it."""
    return [slug for slug, each in catalog.exercises.items() if not each.classes_only]


def assign(
    connection: Connection, class_id: int, catalog: Catalog, slugs: Iterable[str], by: str, terms: Terms | None = None
) -> None:
    """Only an exercise that is new to the class gets `terms`. One that it has, or once had, keeps its own."""
    current = {each.slug for each in of_class(connection, class_id)}
    wanted = [slug for slug in dict.fromkeys(slugs) if slug not in current]
    titles = []
    for slug in wanted:
        back = update(assignments).filter_by(class_id=class_id, exercise=slug).values(assigned=True)
        values = {"class_id": class_id, "exercise": slug, "assigned": True} | _place(catalog, slug)
        new = insert(assignments).values(values | asdict(terms or Terms()))
        title = assignments.c.title
        titles.append(connection.scalar(back.returning(title)) or connection.execute(new.returning(title)).scalar_one())
        score_changes.after_assignment_change(connection, class_id, slug)
    if titles:
        change_log.record(connection, class_id, by, f"Assigned {'; '.join(titles)}.")


def withdraw(connection: Connection, class_id: int, unwanted: list[Assignment], by: str) -> None:
    """Each keeps its terms and adjustments, in case it is assigned again."""
    if unwanted:
        these = assignments.c.id.in_([each.id for each in unwanted])
        connection.execute(update(assignments).where(these).values(assigned=False))
        change_log.record(connection, class_id, by, f"Withdrew {'; '.join(each.title for each in unwanted)}.")


def set_terms(connection: Connection, assignment: Assignment, terms: Terms, by: str) -> None:
    _validate(assignment.title, terms)
    old, new = asdict(assignment.terms), asdict(terms)
    changes = [
        f"{label} from {in_words(old[name])} to {in_words(new[name])}"
        for name, label in LABELS.items()
        if old[name] != new[name]
    ]
    if changes:
        connection.execute(update(assignments).filter_by(id=assignment.id).values(new))
        change_log.record(connection, assignment.class_id, by, f"Changed {assignment.title}: {'; '.join(changes)}.")
        score_changes.after_assignment_change(connection, assignment.class_id, assignment.slug)


def follow_catalog(connection: Connection, catalog: Catalog) -> None:
    """Copies the exercises' present titles and order into the assignments. It is called when the site starts.

    In version 0.1 a class that had picked no exercises counted all of them. A migration cannot see the private ones,
    so those are assigned here.
    """
    for slug in catalog.exercises:
        connection.execute(update(assignments).filter_by(exercise=slug).values(_place(catalog, slug)))
    private = [slug for slug in usual(catalog) if not catalog.exercises[slug].is_built_in]
    # A private exercise that is broken just now may still have grades.
    broken = (slug for slug, error in catalog.broken.items() if not error.path.is_relative_to(BUILT_IN.resolve()))
    private += filter(SLUG.fullmatch, broken)
    for class_id in awaiting_private(connection):
        assign(connection, class_id, catalog, private, change_log.OPERATOR, ALL_OR_NOTHING)
        connection.execute(update(classes).filter_by(id=class_id).values(awaits_private=False))


def awaiting_private(connection: Connection) -> list[int]:
    """The classes from version 0.1 to which `follow_catalog` has yet to assign the private exercises."""
    return list(connection.scalars(select(classes.c.id).where(classes.c.awaits_private)))


def where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Assignment]:
    query = select(assignments).where(*conditions).order_by(assignments.c.position, assignments.c.exercise)
    return [
        Assignment(
            row.id, row.class_id, row.exercise, row.title, Terms(**{name: getattr(row, name) for name in LABELS})
        )
        for row in connection.execute(query)
    ]


def _place(catalog: Catalog, slug: str) -> dict[str, str | int]:
    exercise = catalog.exercises.get(slug)
    path = [each.slug for track in catalog.tracks for each in catalog.in_track(track)]
    return {"title": exercise.title if exercise else slug, "position": [*path, slug].index(slug)}


def _validate(title: str, terms: Terms) -> None:
    if not 0 < terms.points <= MOST_POINTS:
        raise RefusedError(f"The points of {title} must be above 0, and at most {MOST_POINTS:,}.")
    if not 0 <= terms.late_penalty <= 100:
        raise RefusedError(f"The late penalty of {title} must be between 0 and 100 percent.")
    moments = [(LABELS[name], at) for name in ("opens_at", "due_at", "closes_at") if (at := getattr(terms, name))]
    for (first, earlier), (second, later) in pairwise(moments):
        if later < earlier:
            raise RefusedError(f"The {second} of {title} is before its {first}.")
    if terms.hold_notes and not terms.ends_at:
        raise RefusedError(f"To hold its notes, {title} needs a deadline or a closing time.")
