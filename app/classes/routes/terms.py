"""One assignment's points, times and late penalty."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection
from starlette.datastructures import FormData

from app.classes import assignments
from app.classes.assignments import LABELS
from app.classes.change_log import in_words
from app.classes.routes.access import Actor, OwnAssignment, OwnClass, View
from app.classes.routes.fields import parse_moment, parse_number, show_moment
from app.classes.scoring import Terms
from app.web.dependencies import Site
from app.web.edits import Fields, ticked
from app.web.templating import page, redirect, refused_on

router = APIRouter(prefix="/classes/{class_id}/assignments/{slug}")

MOMENTS = ("opens_at", "due_at", "closes_at")
NUMBERS = ("points", "late_penalty")
BOXES = ("partial_credit", "penalty_per_day", "hold_notes")
SCORING = ("points", "partial_credit", "late_penalty", "penalty_per_day")


@router.get("")
async def terms_page(request: Request, site: Site, class_: OwnClass, view: View, assignment: OwnAssignment) -> Response:
    exercise = site.catalog.exercises.get(assignment.slug)
    return page(
        request,
        "teaching/terms.html",
        class_=class_,
        view=view,
        assignment=assignment,
        exercise=exercise,
        built_in=exercise and exercise.is_built_in,
        fields=_fields(assignment.terms),
    )


@router.post("", dependencies=[refused_on("/classes/{class_id}/assignments/{slug}")])
async def save_terms(
    request: Request, site: Site, class_: OwnClass, view: View, assignment: OwnAssignment, by: Actor
) -> Response:
    await site.database.write(_save, class_.id, assignment.slug, await request.form(), by)
    return redirect(f"/classes/{class_.id}/assignments/{assignment.slug}{view.query(done='saved')}")


def _save(connection: Connection, class_id: int, slug: str, form: FormData, by: str) -> None:
    assignment = assignments.find(connection, class_id, slug)
    edits = _fields(assignment.terms).edits(form)
    terms = replace(assignment.terms, **dict(map(_parse, edits, edits.values())))
    assignments.set_terms(connection, assignment, terms, by)
    if "for_all" in form:
        scoring = {name: getattr(terms, name) for name in SCORING}
        for each in assignments.of_class(connection, class_id):
            assignments.set_terms(connection, each, replace(each.terms, **scoring), by)


def _parse(field: str, text: str) -> tuple[str, Any]:
    name = field.removesuffix("=yes")
    if name in MOMENTS:
        return name, parse_moment(text, LABELS[name])
    return name, parse_number(text or "0", LABELS[name]) if name in NUMBERS else bool(text)


def _fields(terms: Terms) -> Fields:
    stored = {name: show_moment(getattr(terms, name)) for name in MOMENTS}
    stored |= {name: in_words(getattr(terms, name)) for name in NUMBERS}
    stored |= {f"{name}=yes": ticked(getattr(terms, name)) for name in BOXES}
    return Fields(stored, {field: f"the {LABELS[field.removesuffix('=yes')]}" for field in stored})
