"""Signing up, in and out, and the one-time link that sets a password."""

from fastapi import APIRouter, Depends, Request, Response

from app.accounts import accounts, password_resets, sessions
from app.accounts.fields import parse_email
from app.accounts.routes.forms import Argon2, Destination, Field, GuestWork, Handover, SignUp
from app.errors import ForbiddenError
from app.web.dependencies import CurrentLearner, IpAddress, Site, Token
from app.web.templating import page, refused_on

router = APIRouter()


@router.get("/sign-in")
async def sign_in_page(request: Request, site: Site, _: CurrentLearner, destination: Destination) -> Response:
    return page(
        request,
        "accounts/sign_in.html",
        destination=destination,
        required=site.settings.require_sign_in,
        by_invitation=site.settings.require_invitation,
    )


@router.post("/sign-in", dependencies=[refused_on("/sign-in")])
async def sign_in(
    site: Site,
    passwords: Argon2,
    handover: Handover,
    ip_address: IpAddress,
    destination: Destination,
    email: Field = "",
    password: Field = "",
) -> Response:
    credential = await passwords.check(parse_email(email), password, ip_address)
    if credential is None:
        raise ForbiddenError("No account has this email and this password.")
    await site.database.write(accounts.sign_in, handover.browser, credential)
    return await handover.welcome(destination)


async def _open_to_all(site: Site) -> None:
    if site.settings.require_invitation:
        raise ForbiddenError("This site is by invitation. Open the link from your teacher to create an account.")


@router.get("/sign-up", dependencies=[Depends(_open_to_all)])
async def sign_up_page(request: Request, destination: Destination, work: GuestWork) -> Response:
    return page(request, "accounts/sign_up.html", destination=destination, work=work)


@router.post("/sign-up", dependencies=[Depends(_open_to_all), refused_on("/sign-up")])
async def sign_up(
    site: Site,
    passwords: Argon2,
    handover: Handover,
    ip_address: IpAddress,
    destination: Destination,
    typed: SignUp,
) -> Response:
    await site.database.write(accounts.sign_up, handover.browser, await typed.newcomer(passwords, ip_address))
    return handover.go_to(destination)


@router.post("/sign-out")
async def sign_out(site: Site, handover: Handover, destination: Destination) -> Response:
    await site.database.write(sessions.end, handover.browser)
    return handover.go_to(destination)


@router.get("/password/{token}")
async def password_page(request: Request, site: Site, _: CurrentLearner, token: Token) -> Response:
    invited = await site.database.read(password_resets.find, token)
    is_reset = await site.database.read(accounts.has_password, invited.id)
    return page(request, "accounts/password.html", invited=invited, is_reset=is_reset)


@router.post("/password/{token}", dependencies=[refused_on("/password/{token}")])
async def redeem_link(
    site: Site, passwords: Argon2, handover: Handover, ip_address: IpAddress, token: Token, password: Field = ""
) -> Response:
    account = await site.database.read(password_resets.find, token)
    password_hash = await passwords.hash(password, ip_address)
    namesake = await passwords.namesake(account.email, password, ip_address, besides=account.id)
    await site.database.write(password_resets.redeem, handover.browser, token, password_hash, namesake)
    return await handover.welcome("/classes" if account.teacher else "/")
