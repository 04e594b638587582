"""One's own account and data. A guest can download and delete theirs too."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import StreamingResponse

from app.accounts import accounts, identities, merging, password_resets, personal_data, sessions, tokens
from app.accounts.accounts import Credential
from app.accounts.fields import parse_name
from app.accounts.learners import Account
from app.accounts.passwords import Passwords
from app.accounts.routes.forms import Argon2, Destination, Field, GuestWork, Handover
from app.classes import admissions, classes
from app.errors import ConflictError, ForbiddenError
from app.web.dependencies import CurrentAccount, CurrentLearner, Exercises, IpAddress, RowId, Site
from app.web.templating import attachment_headers, page, redirect, refused_on

router = APIRouter(prefix="/account")


@router.get("")
async def account_page(request: Request, site: Site, learner: CurrentLearner, work: GuestWork) -> Response:
    account = learner.account
    return page(
        request,
        "accounts/account.html",
        work=work,
        has_password=await site.database.read(accounts.has_password, learner.id),
        identities=await site.database.read(identities.of_account, learner.id),
        tokens=await site.database.read(tokens.of_account, learner.id),
        browsers=await site.database.read(sessions.count, learner.id),
        classes=await site.database.read(classes.attended_by, account.id) if account else [],
    )


ON_THE_PAGE = [refused_on("/account")]


@router.post("/name", dependencies=ON_THE_PAGE)
async def rename(site: Site, account: CurrentAccount, name: Field = "") -> Response:
    await site.database.write(accounts.rename, account.id, parse_name(name))
    return redirect("/account?done=name")


@router.post("/password", dependencies=ON_THE_PAGE)
async def change_password(
    site: Site,
    passwords: Argon2,
    account: CurrentAccount,
    handover: Handover,
    ip_address: IpAddress,
    password: Field = "",
    new_password: Field = "",
) -> Response:
    credential = await _prove(passwords, account, password, ip_address)
    password_hash = await passwords.hash(new_password, ip_address)
    if await passwords.namesake(account.email, new_password, ip_address, besides=account.id):
        raise ConflictError(password_resets.NAMESAKE)
    await site.database.write(accounts.change_password, handover.browser, credential, password_hash)
    return handover.go_to("/account?done=password")


@router.post("/sign-out-elsewhere")
async def sign_out_elsewhere(site: Site, account: CurrentAccount, learner: CurrentLearner) -> Response:
    await site.database.write(sessions.end_others, account.id, learner.token_hash)
    return redirect("/account?done=sessions")


@router.post("/classes/{class_id}/leave")
async def leave_class(site: Site, account: CurrentAccount, class_id: RowId) -> Response:
    await site.database.write(admissions.leave, class_id, account.id)
    return redirect("/account?done=left")


@router.get("/merge")
async def merge_page(
    request: Request, _: CurrentAccount, work: GuestWork, exercises: Exercises, destination: Destination
) -> Response:
    if not work:
        return redirect(destination)
    return page(request, "accounts/merge.html", work=work, destination=destination, exercises=exercises)


@router.post("/merge")
async def merge(
    site: Site,
    account: CurrentAccount,
    learner: CurrentLearner,
    destination: Destination,
    replaced: Annotated[list[str] | None, Form()] = None,
) -> Response:
    await site.database.write(merging.merge, learner, account.id, replaced or ())
    return redirect(destination)


@router.get("/data.json")
async def download_data(site: Site, learner: CurrentLearner) -> Response:
    kept = await site.database.read(personal_data.gather, learner)

    async def pieces() -> AsyncIterator[str]:
        yield kept.model_dump_json().removesuffix("}") + ',"runs":['
        last = 0
        while runs := await site.database.read(personal_data.runs_after, learner.id, last):
            yield ("," if last else "") + ",".join(run.model_dump_json() for run in runs.values())
            last = max(runs)
        yield "]}"

    return StreamingResponse(pieces(), headers=attachment_headers("paperkata.json"), media_type="application/json")


@router.post("/delete", dependencies=ON_THE_PAGE)
async def delete_data(
    site: Site,
    passwords: Argon2,
    learner: CurrentLearner,
    handover: Handover,
    ip_address: IpAddress,
    password: Field = "",
) -> Response:
    has_password = await site.database.read(accounts.has_password, learner.id)
    if learner.account and has_password:
        await _prove(passwords, learner.account, password, ip_address)
    await site.database.write(personal_data.erase, handover.browser)
    await site.database.scrub()
    return handover.go_to("/")


async def _prove(passwords: Passwords, account: Account, password: str, ip_address: str) -> Credential:
    """Asks for the password again, since anyone may be at a browser that was left signed in."""
    credential = await passwords.check(account.email, password, ip_address)
    if credential is None or credential.learner_id != account.id:
        raise ForbiddenError("That is not this account's password.")
    return credential
