"""A class's name, its exercises and their deadlines."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import Connection
from starlette.datastructures import FormData

from app.accounts.fields import parse_name
from app.classes import assignments, classes
from app.classes.assignments import LABELS, Assignment
from app.classes.classes import Class
from app.classes.routes.access import Actor, OwnClass, Staff, View
from app.classes.routes.fields import parse_moment, show_moment
from app.classes.scoring import Terms
from app.errors import RefusedError
from app.web.dependencies import Site
from app.web.edits import Fields, ticked
from app.web.templating import page, redirect, refused_on
from grader.catalog import Catalog, Exercise

router = APIRouter(prefix="/classes/{class_id}/settings")


@dataclass(frozen=True)
class Choice:
    """An exercise that the class has, or could have."""

    slug: str
    title: str
    exercise: Exercise | None
    """None where it is not on the site now."""
    assignment: Assignment | None
    assigned: bool

    @property
    def box(self) -> str:
        return f"exercise={self.slug}"

    @property
    def moments(self) -> dict[str, str]:
        """The form's field for each time that this page sets.

        An exercise for classes only gets its opening time here too, or learners would see it as soon as it is ticked.
        """
        secret = self.exercise and self.exercise.classes_only
        return ({"opens_at": f"opens-{self.slug}"} if secret else {}) | {"due_at": f"due-{self.slug}"}

    @property
    def terms(self) -> Terms:
        return self.assignment.terms if self.assignment else Terms()


async def _offered(site: Site, account: Staff) -> list[str]:
    """Someone who sees an exercise for classes only through another class must not be able to pass it on."""
    return list(site.catalog.exercises) if account.teacher else assignments.usual(site.catalog)


Offered = Annotated[list[str], Depends(_offered)]
"""The slugs that this teacher can add to a class."""


@router.get("")
async def settings_page(request: Request, site: Site, class_: OwnClass, view: View, offered: Offered) -> Response:
    choices = await site.database.read(_choices, class_.id, site.catalog, offered)
    tracks: dict[str, list[Choice]] = {track.title: [] for track in site.catalog.tracks.values()}
    for each in choices:
        title = site.catalog.tracks[each.exercise.track].title if each.exercise else "Not on the site now"
        tracks.setdefault(title, []).append(each)
    fields = _fields(class_, choices)
    return page(request, "teaching/settings.html", class_=class_, view=view, tracks=tracks, fields=fields)


@router.post("", dependencies=[refused_on("/classes/{class_id}/settings")])
async def save_settings(
    request: Request, site: Site, class_: OwnClass, view: View, offered: Offered, by: Actor
) -> Response:
    await site.database.write(_save, class_.id, site.catalog, offered, await request.form(), by)
    return redirect(f"/classes/{class_.id}/settings{view.query(done='saved')}")


def _save(
    connection: Connection, class_id: int, catalog: Catalog, offered: Collection[str], form: FormData, by: str
) -> None:
    class_, choices = classes.get(connection, class_id), _choices(connection, class_id, catalog, offered)
    edits = _fields(class_, choices).edits(form)
    classes.rename(connection, class_, parse_name(edits.get("name", class_.name)))
    picked = [each.slug for each in choices if edits.get(each.box, each.assigned)]
    if not picked:
        raise RefusedError("Pick at least one exercise.")
    assignments.assign(connection, class_id, catalog, picked, by)
    for each in choices:
        moments = {
            term: parse_moment(edits[name], LABELS[term]) for term, name in each.moments.items() if name in edits
        }
        if each.slug not in picked and any(moments.values()):
            raise RefusedError(f"{each.title} has a new date, but is not ticked. Tick it, or clear the date.")
        if moments and (each.assignment or each.slug in picked):
            assignment = each.assignment or assignments.find(connection, class_id, each.slug)
            assignments.set_terms(connection, assignment, replace(assignment.terms, **moments), by)  # type: ignore[arg-type]
    unticked = [each.assignment for each in choices if each.assignment and each.assigned and each.slug not in picked]
    assignments.withdraw(connection, class_id, unticked, by)


def _choices(connection: Connection, class_id: int, catalog: Catalog, offered: Collection[str]) -> list[Choice]:
    assigned = {each.slug: each for each in assignments.of_class(connection, class_id)}
    known = assigned | {each.slug: each for each in assignments.withdrawn(connection, class_id)}
    titles = {slug: each.title for slug, each in catalog.exercises.items() if slug in offered or slug in known}
    titles |= {slug: each.title for slug, each in known.items() if slug not in titles}
    return [
        Choice(slug, title, catalog.exercises.get(slug), known.get(slug), slug in assigned)
        for slug, title in titles.items()
    ]


def _fields(class_: Class, choices: list[Choice]) -> Fields:
    fields = Fields({"name": class_.name}, {"name": "the class’s name"})
    for each in choices:
        fields.stored[each.box], fields.labels[each.box] = ticked(each.assigned), f"whether {each.title} is assigned"
        for term, name in each.moments.items():
            fields.stored[name] = show_moment(getattr(each.terms, term))
            fields.labels[name] = f"the {LABELS[term]} of {each.title}"
    return fields
