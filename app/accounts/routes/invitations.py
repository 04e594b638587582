"""The two ways into a class: its shared link, and the personal link of a roster's row or of new staff."""

from fastapi import APIRouter, Request, Response

from app.accounts import accounts
from app.accounts.accounts import Newcomer
from app.accounts.routes.forms import Argon2, GuestWork, Handover, SignUp
from app.classes import admissions, classes
from app.classes.staff import StaffInvitation
from app.web.dependencies import CurrentLearner, IpAddress, Site, Token
from app.web.templating import page, redirect, refused_on

router = APIRouter()


@router.get("/join/{code}")
async def join_page(request: Request, site: Site, code: Token, work: GuestWork) -> Response:
    class_ = await site.database.read(classes.to_join, code)
    return page(request, "accounts/invitation.html", class_=class_, seat=None, taken=False, work=work)


@router.post("/join/{code}", dependencies=[refused_on("/join/{code}")])
async def join(
    site: Site,
    passwords: Argon2,
    learner: CurrentLearner,
    handover: Handover,
    ip_address: IpAddress,
    code: Token,
    typed: SignUp,
) -> Response:
    # A dead link is refused before a password is hashed for it.
    await site.database.read(classes.to_join, code)
    entrant = learner.account or await typed.newcomer(passwords, ip_address)
    await site.database.write(admissions.join, handover.browser, code, entrant)
    return redirect("/") if learner.account else handover.go_to("/")


@router.get("/claim/{invitation}")
async def claim_page(request: Request, site: Site, invitation: Token, work: GuestWork) -> Response:
    class_, seat = await site.database.read(admissions.invited, invitation)
    taken = bool(await site.database.read(accounts.holders, seat.email))
    return page(request, "accounts/invitation.html", class_=class_, seat=seat, taken=taken, work=work)


@router.post("/claim/{invitation}", dependencies=[refused_on("/claim/{invitation}")])
async def claim(
    site: Site,
    passwords: Argon2,
    learner: CurrentLearner,
    handover: Handover,
    ip_address: IpAddress,
    invitation: Token,
    typed: SignUp,
) -> Response:
    class_, seat = await site.database.read(admissions.invited, invitation)
    home = f"/classes/{class_.id}" if isinstance(seat, StaffInvitation) else "/"
    if learner.account:
        await site.database.write(admissions.claim, handover.browser, invitation, learner.account)
        return redirect(home)
    if credential := await passwords.namesake(seat.email, typed.password, ip_address):
        await site.database.write(admissions.claim, handover.browser, invitation, credential)
        return await handover.welcome(home)
    newcomer = Newcomer(seat.name, seat.email, await passwords.hash(typed.password, ip_address), not typed.leave_work)
    await site.database.write(admissions.claim, handover.browser, invitation, newcomer)
    return handover.go_to(home)
