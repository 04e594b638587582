"""The URL that `paperkata lti invite` prints."""

from fastapi import APIRouter, Request, Response

from app.lti import platforms, registration
from app.lti.routes.framing import PlatformRoute, allow_frames, framed_page, is_framed
from app.lti.urls import origins_of
from app.web.dependencies import Site, SiteUrl, Token

router = APIRouter(prefix="/lti", route_class=PlatformRoute)


@router.get("/register/{token}")
async def register(
    request: Request,
    site: Site,
    url: SiteUrl,
    token: Token,
    openid_configuration: str = "",
    registration_token: str = "",
) -> Response:
    # Taken first, so that two requests cannot both register.
    expires_at = await site.database.write(registration.take, token)
    # A hosted Canvas shows this on the school's own host, which its configuration does not name.
    origins = origins_of([request.headers.get("referer")] if is_framed(request) else [])
    allow_frames(request, origins_of([*origins, openid_configuration]))
    try:
        agreed = await registration.negotiate(site.lti, openid_configuration, registration_token, url, origins)
        platform = await site.database.write(platforms.register_new, agreed)
    except Exception:
        await site.database.write(registration.put_back, token, expires_at)
        raise
    allow_frames(request, platform.framers)
    return framed_page(request, "lti/registered.html", platform=platform)
