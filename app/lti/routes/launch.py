"""The way of a launch: /lti/login, the platform, /lti/launch, and then the exercise, a new tab or the picker."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from app.accounts import learners, merging, sessions
from app.accounts.fields import quote
from app.accounts.routes.forms import Destination, Field, merge_path
from app.accounts.sessions import Browser
from app.errors import ForbiddenError, RefusedError
from app.lti import deep_linking, keys, launches, logins, platforms, tickets
from app.lti.launches import Arrival
from app.lti.logins import AGAIN, Login, State
from app.lti.messages import Launch
from app.lti.routes.cookies import LaunchCookies
from app.lti.routes.framing import PlatformRoute, allow_frames, framed_page, is_framed
from app.lti.tickets import Picking
from app.lti.urls import origins_of
from app.services import Services
from app.web.dependencies import Site, SiteUrl
from app.web.templating import redirect

router = APIRouter(prefix="/lti", route_class=PlatformRoute)

PROBE = "probe"
PROBED = "probed"


@router.get("/jwks")
async def key_set(site: Site) -> Response:
    return JSONResponse({"keys": await keys.published(site.database)})


@router.api_route("/login", methods=["GET", "POST"])
async def login(request: Request, site: Site, url: SiteUrl, cookies: LaunchCookies) -> Response:
    asked = Login.read({**request.query_params, **await request.form()})
    of_issuer = await site.database.read(platforms.where, issuer=asked.iss)
    allow_frames(request, [origin for each in of_issuer for origin in each.framers])
    platform = asked.choose(of_issuer)
    allow_frames(request, platform.framers)
    if detour := _detour(request, cookies, f"{url}/lti/login?{urlencode(asked.model_dump(exclude_none=True))}"):
        return detour
    # The launch is a POST from another site, so it comes without the session cookie. The launch cookie holds a copy
    # of the session's token, so that a guest's work in this browser is not lost at the sign-in.
    state = State.new(platform.id, request.state.token)
    response = redirect(asked.request(platform, state, f"{url}/lti/launch"))
    return cookies.put(response, state.salt, request.state.token)


@router.post("/launch")
async def launch(request: Request, site: Site, cookies: LaunchCookies) -> Response:
    form = {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
    state = State.read(form.get("state", ""))
    platform = await site.database.read(platforms.get, state.platform_id)
    allow_frames(request, platform.framers)
    if "error" in form:
        cause = quote(form.get("error_description") or form["error"])
        raise RefusedError(f"The platform would not sign you in: {cause}. {AGAIN}")
    cookie = cookies.get(state.salt)
    if not (cookie and state.fits(cookie)):
        await site.database.read(logins.require_unspent, state)
        raise ForbiddenError(
            "The launch's state does not fit this browser: it began in another, or over ten minutes ago, "
            f"or its cookie was blocked. {AGAIN}"
        )
    claims = logins.read_launch(await site.lti.verified(platform, form.get("id_token", "")), platform, state)
    allow_frames(request, platform.framers + logins.origins_in(claims))
    arrival = await site.database.write(launches.accept, site.catalog, state, claims)
    return cookies.drop(await _let_in(request, site, claims, arrival, cookie), state.salt)


@router.get("/launch")
async def launch_by_hand() -> Response:
    raise RefusedError(f"This URL is for an LMS to send launches to. {AGAIN}")


@router.post("/open")
async def open_in_tab(request: Request, site: Site, destination: Destination, ticket: Field = "") -> Response:
    learner_id = await site.database.write(tickets.redeem, ticket)
    return redirect(await _sign_in(request, site, request.state.token, learner_id, destination))


@router.post("/pick")
async def pick(
    request: Request,
    site: Site,
    url: SiteUrl,
    ticket: Field = "",
    exercise: Annotated[list[str] | None, Form()] = None,
    track: Annotated[list[str] | None, Form()] = None,
) -> Response:
    platform_id, picking = await site.database.read(tickets.picking_of, ticket)
    platform = await site.database.read(platforms.get, platform_id)
    back = picking.settings.deep_link_return_url
    allow_frames(request, origins := origins_of([*platform.framers, back]))
    exercises = deep_linking.chosen(site.catalog, picking.settings, exercise or [], track or [])
    signed = await keys.sign(site.database, deep_linking.response(platform, picking, exercises, f"{url}/lti/launch"))
    # A browser also asks the policy about each redirect that follows the form.
    return framed_page(request, "lti/picked.html", posts_to=origins, back=back, signed=signed, exercises=exercises)


def _detour(request: Request, cookies: LaunchCookies, again: str) -> Response | None:
    """A response that has the browser repeat the login, where the launch would otherwise arrive without a cookie.

    This must be settled before the platform is asked for the launch, since Canvas and Moodle answer only once.
    """
    if is_framed(request) and not cookies.get(PROBE):
        if PROBED in request.query_params:
            return framed_page(request, "lti/no_cookies.html", again=again)
        return cookies.put(redirect(f"{again}&{PROBED}=1"), PROBE, "1")
    # A browser withholds the site's cookie from another site's POST, and sends it with the GET that follows.
    if request.method == "POST" and request.headers.get("sec-fetch-dest") == "document":
        return redirect(again)
    return None


async def _let_in(request: Request, site: Services, claims: Launch, arrival: Arrival, token: str) -> Response:
    who = (arrival.platform_id, arrival.account.id)
    if settings := claims.picking:
        deep_linking.require_links(settings)
        picking = Picking(deployment_id=claims.deployment_id, settings=settings)
        ticket = await site.database.write(tickets.issue, *who, picking)
        if not is_framed(request):
            await _sign_in(request, site, token, arrival.account.id, "/")
        return framed_page(request, "lti/pick.html", ticket=ticket, catalog=site.catalog, settings=settings)
    if is_framed(request):
        return framed_page(request, "lti/open.html", ticket=await site.database.write(tickets.issue, *who), to=arrival)
    return redirect(await _sign_in(request, site, token, arrival.account.id, arrival.destination))


async def _sign_in(request: Request, site: Services, token: str, learner_id: int, destination: str) -> str:
    """Gives the path to go to next. Someone who was a guest in this browser is first offered their work."""
    next_token = learners.new_token()

    def begin(connection: Connection) -> bool:
        before = learners.identify(connection, token)
        offered = before.account is None and bool(merging.offer(connection, before))
        sessions.begin(connection, Browser(before, next_token), learner_id)
        return offered

    offered = await site.database.write(begin)
    request.state.token = next_token
    return merge_path(destination) if offered else destination
