"""Linking the account that a launch made to one with a password, and undoing that."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.accounts import accounts, identities, linking
from app.accounts.fields import parse_email
from app.accounts.routes.forms import Argon2, Field, Handover
from app.errors import ForbiddenError, RefusedError
from app.web.dependencies import CurrentAccount, CurrentLearner, IpAddress, RowId, Site
from app.web.templating import page, redirect, refused_on

router = APIRouter(prefix="/account")


@router.get("/link")
async def link_page(request: Request, site: Site, account: CurrentAccount) -> Response:
    if await site.database.read(accounts.has_password, account.id):
        return redirect("/account")
    return page(request, "accounts/link.html", identities=await site.database.read(identities.of_account, account.id))


@router.post("/link", dependencies=[refused_on("/account/link")])
async def link(
    site: Site,
    passwords: Argon2,
    account: CurrentAccount,
    handover: Handover,
    ip_address: IpAddress,
    email: Field = "",
    password: Field = "",
    confirmed: Annotated[bool, Form()] = False,
) -> Response:
    if not confirmed:
        raise RefusedError("Tick the box to confirm that both accounts are yours.")
    credential = await passwords.check(parse_email(email), password, ip_address)
    if credential is None:
        raise ForbiddenError("No account has this email and this password.")
    await site.database.write(linking.link, handover.browser, account, credential)
    return handover.go_to("/account?done=linked")


@router.post("/identities/{identity_id}/unlink", dependencies=[refused_on("/account")])
async def unlink(site: Site, account: CurrentAccount, learner: CurrentLearner, identity_id: RowId) -> Response:
    await site.database.write(identities.unlink, account.id, identity_id, learner.token_hash)
    return redirect("/account?done=unlinked")
