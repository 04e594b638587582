"""How a class is doing: the grid, and the common mistakes."""

import asyncio
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.classes import gradebooks, grades, mistakes
from app.classes.memberships import Group
from app.classes.routes.access import Assignments, Listing, OwnAssignment, Seats, SeenClass, View
from app.errors import MissingError
from app.web.dependencies import Site
from app.web.templating import page, redirect

router = APIRouter(prefix="/classes/{class_id}")


@router.get("")
async def grid_page(
    request: Request,
    site: Site,
    class_: SeenClass,
    view: View,
    assignments: Assignments,
    seats: Seats,
    listing: Listing,
    track: str = "",
) -> Response:
    exercises = site.catalog.exercises
    track_of = {each.slug: exercises[each.slug].track for each in assignments if each.slug in exercises}
    tracks = {slug: each.title for slug, each in site.catalog.tracks.items() if slug in track_of.values()}
    if track and track not in tracks:
        raise MissingError("This class has no exercise of that track.")
    shown = [each for each in assignments if track in ("", track_of.get(each.slug))]
    on_this_page = Group(class_.id, seat_ids=[seat.id for seat in listing.shown])
    return await asyncio.to_thread(
        page,
        request,
        "teaching/grid.html",
        class_=class_,
        view=view,
        book=await site.database.read(grades.gradebook, on_this_page, shown),
        tallies=await site.database.read(grades.tallies, view.group, shown),
        absent=[each.title for each in assignments if each.slug not in exercises],
        size=len(seats),
        unlisted=len(gradebooks.left_out(seats)),
        listing=listing,
        tracks=tracks,
        track=track,
        track_of=track_of,
    )


@router.get("/mistakes")
async def worst_exercise(site: Site, class_: SeenClass, view: View, assignments: Assignments) -> Response:
    """Goes to the exercise on which the most learners are stuck."""
    if not assignments:
        raise MissingError("This class has no exercises yet.")
    tallies = await site.database.read(grades.tallies, replace(view.group, leavers=False), assignments)
    worst = max(assignments, key=lambda each: tallies[each.slug].stuck)
    return redirect(f"/classes/{class_.id}/mistakes/{worst.slug}{view.query()}")


@router.get("/mistakes/{slug}")
async def mistakes_page(
    request: Request, site: Site, class_: SeenClass, view: View, assignments: Assignments, assignment: OwnAssignment
) -> Response:
    present, exercise = replace(view.group, leavers=False), site.catalog.exercises.get(assignment.slug)
    return await asyncio.to_thread(
        page,
        request,
        "teaching/mistakes.html",
        class_=class_,
        view=view,
        assignment=assignment,
        exercise=exercise,
        assignments=assignments,
        tallies=await site.database.read(grades.tallies, present, assignments),
        ranking=await site.database.read(mistakes.rank, present, assignment),
    )
