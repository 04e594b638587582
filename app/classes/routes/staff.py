"""Inviting a class's teachers and assistants, changing their roles, and removing them."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.accounts.fields import parse_email, parse_name
from app.accounts.routes.forms import Field
from app.classes import staff
from app.classes.routes.access import Actor, OwnClass, SeenClass, Staff, View
from app.storage.tables import Role
from app.web.dependencies import RowId, Site, SiteUrl
from app.web.templating import page, redirect, refused_on

router = APIRouter(prefix="/classes/{class_id}/staff")

ON_THE_PAGE = [refused_on("/classes/{class_id}/staff")]
ChosenRole = Annotated[Role, Form()]


@router.get("")
async def staff_page(request: Request, site: Site, class_: SeenClass, view: View, url: SiteUrl) -> Response:
    invitations = await site.database.read(staff.invitations, class_id=class_.id)
    return page(request, "teaching/staff.html", class_=class_, view=view, invitations=invitations, url=url)


@router.post("", dependencies=ON_THE_PAGE)
async def invite(
    site: Site, class_: OwnClass, by: Actor, name: Field = "", email: Field = "", role: ChosenRole = Role.ASSISTANT
) -> Response:
    await site.database.write(staff.invite, class_.id, parse_name(name), parse_email(email), role, by)
    return redirect(f"/classes/{class_.id}/staff?done=invited")


@router.post("/invitations/{invitation_id}/withdraw")
async def withdraw(site: Site, class_: OwnClass, by: Actor, invitation_id: RowId) -> Response:
    await site.database.write(staff.withdraw, class_.id, invitation_id, by)
    return redirect(f"/classes/{class_.id}/staff?done=withdrawn")


@router.post("/{account_id}/role", dependencies=ON_THE_PAGE)
async def change_role(site: Site, class_: OwnClass, by: Actor, account_id: RowId, role: ChosenRole) -> Response:
    await site.database.write(staff.appoint, class_.id, staff.member(class_, account_id), role, by)
    return redirect(f"/classes/{class_.id}/staff?done=changed")


@router.post("/{account_id}/remove", dependencies=ON_THE_PAGE)
async def dismiss(site: Site, class_: OwnClass, account: Staff, by: Actor, account_id: RowId) -> Response:
    await site.database.write(staff.dismiss, class_.id, staff.member(class_, account_id), by)
    return redirect("/" if account_id == account.id else f"/classes/{class_.id}/staff?done=removed")


@router.post("/leave", dependencies=ON_THE_PAGE)
async def leave(site: Site, class_: SeenClass, account: Staff, by: Actor) -> Response:
    await site.database.write(staff.dismiss, class_.id, account, by)
    return redirect("/")
