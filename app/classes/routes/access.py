"""The dependencies of a class's routes. To anyone who is not on its staff, the class does not exist."""

import math
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Query

from app.accounts.learners import Account
from app.classes import assignments, change_log, classes, memberships
from app.classes.assignments import Assignment
from app.classes.classes import Class
from app.classes.memberships import Group, Seat
from app.errors import ForbiddenError, MissingError
from app.storage.tables import Role
from app.web.dependencies import CurrentAccount, RowId, Site
from grader.catalog import Exercise

PAGE = 200


async def _staff(account: CurrentAccount) -> Account:
    if not (account.teacher or account.staff):
        raise ForbiddenError("Only a teacher or an assistant can open this page.")
    return account


Staff = Annotated[Account, Depends(_staff)]


async def _teacher(account: Staff) -> Account:
    if not account.teacher:
        raise ForbiddenError("Only someone whom the site's operator has made a teacher can do this.")
    return account


Teacher = Annotated[Account, Depends(_teacher)]
"""One of the site's teachers, who can make classes and reset passwords."""


async def _actor(account: Staff) -> str:
    return change_log.name(account)


Actor = Annotated[str, Depends(_actor)]
"""Who is asking, as the class's log names them."""


async def _seen_class(site: Site, account: Staff, class_id: RowId) -> Class:
    return await site.database.read(classes.find, account.id, class_id)


SeenClass = Annotated[Class, Depends(_seen_class)]
"""The class in the path, if the account is one of its teachers or assistants."""


async def _own_class(class_: SeenClass, account: Staff) -> Class:
    if class_.role_of(account.id) is not Role.TEACHER:
        raise ForbiddenError("Only a teacher of this class can do this.")
    return class_


OwnClass = Annotated[Class, Depends(_own_class)]
"""The same for its teachers alone. A route that changes the class, or shows a link into it, asks for this first."""


@dataclass(frozen=True)
class _View:
    group: Group
    sections: list[str]

    def query(self, **more: object) -> str:
        """A link's query string, such as `?section=A&page=2`. It keeps the chosen section."""
        wanted = {name: value for name, value in ({"section": self.group.section} | more).items() if value}
        return f"?{urlencode(wanted)}" if wanted else ""


async def _view(site: Site, class_: SeenClass, section: str = "") -> _View:
    sections = await site.database.read(memberships.sections, class_.id)
    if section and section not in sections:
        raise MissingError("This class has no such section.")
    return _View(Group(class_.id, section or None), sections)


View = Annotated[_View, Depends(_view)]
"""The whole class, or the section that the query names."""


async def _seat(site: Site, class_: SeenClass, seat_id: RowId) -> Seat:
    return await site.database.read(memberships.find, class_.id, seat_id)


OwnSeat = Annotated[Seat, Depends(_seat)]


async def _seats(site: Site, view: View) -> list[Seat]:
    return await site.database.read(memberships.of_group, view.group)


Seats = Annotated[list[Seat], Depends(_seats)]


async def _assignments(site: Site, class_: SeenClass) -> list[Assignment]:
    return await site.database.read(assignments.of_class, class_.id)


Assignments = Annotated[list[Assignment], Depends(_assignments)]


async def _assignment(site: Site, class_: SeenClass, slug: str) -> Assignment:
    return await site.database.read(assignments.find, class_.id, slug)


OwnAssignment = Annotated[Assignment, Depends(_assignment)]


async def _exercise(site: Site, assignment: OwnAssignment) -> Exercise:
    if assignment.slug not in site.catalog.exercises:
        raise MissingError(f"{assignment.title} is broken, or no longer on the site.")
    return site.catalog.exercises[assignment.slug]


AssignedExercise = Annotated[Exercise, Depends(_exercise)]


@dataclass(frozen=True)
class _Listing:
    shown: list[Seat]
    search: str
    matches: int
    page: int
    pages: int


async def _listing(everyone: Seats, search: str = "", page: Annotated[int, Query(ge=1)] = 1) -> _Listing:
    wanted = search.strip().casefold()
    matches = [seat for seat in everyone if wanted in seat.name.casefold() or wanted in seat.email]
    pages = max(1, math.ceil(len(matches) / PAGE))
    page = min(page, pages)
    return _Listing(matches[(page - 1) * PAGE : page * PAGE], search, len(matches), page, pages)


Listing = Annotated[_Listing, Depends(_listing)]
"""One page of the learners who match a search."""
