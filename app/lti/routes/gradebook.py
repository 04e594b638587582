"""A class's LMS tab: the course's links, the state of each score, and fetching the roster."""

import math
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from app.classes.routes.access import Actor, OwnClass, OwnSeat, SeenClass
from app.lti import courses, overview, rosters
from app.lti.courses import Course
from app.web import templating
from app.web.dependencies import RowId, Site
from app.web.templating import redirect, refused_on

router = APIRouter(prefix="/classes/{class_id}/lms")


async def _course(site: Site, class_: SeenClass) -> Course:
    return await site.database.read(courses.find, class_.id)


ItsCourse = Annotated[Course, Depends(_course)]


@router.get("")
async def lms_page(
    request: Request, site: Site, class_: SeenClass, course: ItsCourse, page: Annotated[int, Query(ge=1, le=10**6)] = 1
) -> Response:
    columns = await site.database.read(overview.columns, class_.id)
    pages = max(1, math.ceil(sum(each.counts.total() for each in columns) / overview.PAGE))
    page = min(page, pages)
    entries = await site.database.read(overview.entries, class_.id, page)
    shown = {"course": course, "columns": columns, "entries": entries, "page": page, "pages": pages}
    return templating.page(request, "lti/gradebook.html", status_code=200, class_=class_, **shown)


@router.post("/send")
async def send_all(site: Site, class_: OwnClass) -> Response:
    await site.database.write(overview.send_again, class_.id)
    return redirect(f"/classes/{class_.id}/lms?done=send")


@router.post("/send/{link_id}/{seat_id}")
async def send_one(site: Site, class_: OwnClass, link_id: RowId, seat: OwnSeat) -> Response:
    await site.database.write(overview.send_again, class_.id, (link_id, seat.id))
    return redirect(f"/classes/{class_.id}/lms?done=send")


@router.post("/roster", dependencies=[refused_on("/classes/{class_id}/lms")])
async def fetch_roster(site: Site, class_: OwnClass, course: ItsCourse, by: Actor) -> Response:
    members = await rosters.fetch(site.lti, course)
    await site.database.write(rosters.apply, class_.id, members, by)
    return redirect(f"/classes/{class_.id}/lms?done=roster")
