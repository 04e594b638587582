"""Who is in a class: its link, and each learner's seat."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.accounts import password_resets
from app.classes import admissions, classes, memberships, sheets
from app.classes.routes.access import Actor, Listing, OwnClass, OwnSeat, Seats, SeenClass, Teacher, View
from app.errors import RefusedError
from app.web.dependencies import Site, SiteUrl
from app.web.templating import attachment_headers, page, redirect

router = APIRouter(prefix="/classes/{class_id}")


@router.get("/people")
async def people_page(
    request: Request, class_: SeenClass, view: View, everyone: Seats, listing: Listing, url: SiteUrl
) -> Response:
    return page(request, "teaching/people.html", class_=class_, view=view, everyone=everyone, listing=listing, url=url)


@router.post("/join-link")
async def renew_join_link(site: Site, class_: OwnClass, wanted: Annotated[bool, Form()] = True) -> Response:
    await site.database.write(classes.renew_join_code, class_.id, wanted=wanted)
    return redirect(f"/classes/{class_.id}/people")


@router.get("/links.csv")
async def download_links(class_: OwnClass, everyone: Seats, url: SiteUrl) -> Response:
    sheet = await asyncio.to_thread(sheets.links_sheet, everyone, url)
    return Response(sheet, headers=attachment_headers(f"{class_.name} links.csv"), media_type="text/csv")


@router.get("/learners/{seat_id}")
async def seat_page(request: Request, class_: SeenClass, view: View, seat: OwnSeat, url: SiteUrl) -> Response:
    return page(request, "teaching/seat.html", class_=class_, view=view, seat=seat, url=url, reset=None)


@router.post("/learners/{seat_id}/reset")
async def issue_reset(
    request: Request, site: Site, class_: OwnClass, _: Teacher, view: View, seat: OwnSeat, url: SiteUrl
) -> Response:
    path, days = await site.database.write(memberships.issue_reset, class_.id, seat.id), password_resets.DAYS
    return page(request, "teaching/seat.html", class_=class_, view=view, seat=seat, url=url, reset=path, days=days)


@router.post("/learners/{seat_id}/release")
async def release_seat(site: Site, class_: OwnClass, view: View, seat: OwnSeat, by: Actor) -> Response:
    if not seat.listed:
        raise RefusedError("Only a roster's row has a personal link.")
    await site.database.write(admissions.release, seat, by)
    return redirect(f"/classes/{class_.id}/learners/{seat.id}{view.query()}")


@router.post("/learners/{seat_id}/remove")
async def remove_seat(site: Site, class_: OwnClass, view: View, seat: OwnSeat, by: Actor) -> Response:
    await site.database.write(admissions.remove, seat, by)
    return redirect(f"/classes/{class_.id}/people{view.query(done='removed')}")
