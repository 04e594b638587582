"""Dynamic Registration: a platform's administrator pastes one URL, and the two servers exchange the rest."""

from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field
from sqlalchemy import Connection, delete, insert

from app.accounts.fields import quote
from app.accounts.learners import digest, new_token
from app.clock import now
from app.errors import MissingError, RefusedError
from app.lti import deep_linking, links, rosters
from app.lti.calls import Caller
from app.lti.messages import Id, Message
from app.lti.platforms import Registration
from app.lti.urls import origin_of, require_url
from app.storage.tables import lti_invitations

DAYS = 7
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
SCOPES = (links.SCORE, links.RESULTS, links.READ_LINE_ITEMS, rosters.SCOPE)
# Canvas shows a tool only in the places that it names: a new assignment, a module's item, and the assignments' menu.
CANVAS_PLACEMENTS = ("assignment_selection", "link_selection", "course_assignments_menu")


class _Product(Message):
    product_family_code: str = ""


class _Configuration(Message):
    issuer: Id
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str
    authorization_server: str | None = None
    scopes_supported: tuple[str, ...] = SCOPES
    product: _Product = Field(_Product(), alias=PLATFORM)


class _Deployed(Message):
    deployment_id: str = ""


class _Registered(Message):
    client_id: Id
    tool: _Deployed = Field(_Deployed(), alias=TOOL)


def invite(connection: Connection) -> str:
    """Gives the URL's path."""
    token = new_token()
    connection.execute(delete(lti_invitations).where(lti_invitations.c.expires_at < now()))
    put_back(connection, token, now() + timedelta(days=DAYS))
    return f"/lti/register/{token}"


def take(connection: Connection, token: str) -> datetime:
    """Spends the invitation, and gives the time at which it would have expired."""
    valid = delete(lti_invitations).filter_by(token_hash=digest(token)).where(lti_invitations.c.expires_at > now())
    expires_at: datetime | None = connection.scalar(valid.returning(lti_invitations.c.expires_at))
    if expires_at is None:
        raise MissingError("This URL has been used or has expired. The site's operator can make another.")
    return expires_at


def put_back(connection: Connection, token: str, expires_at: datetime) -> None:
    connection.execute(insert(lti_invitations).values(token_hash=digest(token), expires_at=expires_at))


async def negotiate(caller: Caller, url: str, secret: str, site_url: str, origins: list[str]) -> Registration:
    """`url` is that of the platform's OpenID configuration, and `secret` its registration token, if it has one."""
    if not url:
        raise RefusedError("This URL is for the LMS to open. Paste it into its form for Dynamic Registration.")
    if not (secret.isascii() and secret.isprintable()):
        raise RefusedError("The registration token holds characters that no token has.")
    require_url(url, "The platform's configuration")
    # Canvas wants the token for its configuration too.
    headers = {"authorization": f"Bearer {secret}"} if secret else {}
    offered = (await caller.call("GET", url, headers=headers)).read(_Configuration, "a configuration")
    _require_own(offered, url)
    answer = await caller.call("POST", offered.registration_endpoint, headers=headers, json=_tool(offered, site_url))
    registered = answer.read(_Registered, "a registration")
    return Registration(
        issuer=offered.issuer,
        client_id=registered.client_id,
        auth_url=offered.authorization_endpoint,
        token_url=offered.token_endpoint,
        token_audience=offered.authorization_server or offered.token_endpoint,
        jwks_url=offered.jwks_uri,
        deployment_ids=[registered.tool.deployment_id] if registered.tool.deployment_id else [],
        origins=origins,
    )


def _require_own(offered: _Configuration, url: str) -> None:
    """Otherwise whoever holds an invitation could register their own keys under another platform's name."""
    same_origin = origin_of(offered.issuer) == origin_of(url)
    if not (same_origin and f"{urlsplit(url).path}/".startswith(urlsplit(offered.issuer).path.removesuffix("/") + "/")):
        raise RefusedError(f"The configuration names the issuer {quote(offered.issuer)}, but is not at its URL.")
    for name in ("authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint"):
        require_url(getattr(offered, name), f"The configuration's {name}", given_by=url)


def _tool(offered: _Configuration, site_url: str) -> dict[str, Any]:
    launch_url = f"{site_url}/lti/launch"
    picking: dict[str, Any] = {"type": "LtiDeepLinkingRequest", "target_link_uri": launch_url, "label": "Paperkata"}
    tool = {
        "domain": urlsplit(site_url).netloc,
        "target_link_uri": launch_url,
        "description": "Learn machine-learning papers by writing their key functions in real PyTorch.",
        "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
        "custom_parameters": deep_linking.DEADLINE,
        "messages": [picking],
    }
    if offered.product.product_family_code == "canvas":
        picking["placements"] = [f"https://canvas.instructure.com/lti/{each}" for each in CANVAS_PLACEMENTS]
        tool["https://canvas.instructure.com/lti/privacy_level"] = "public"
    scopes = links.scopes_among(offered.scopes_supported)
    if rosters.SCOPE in offered.scopes_supported:
        scopes.append(rosters.SCOPE)
    return {
        "application_type": "web",
        "client_name": "Paperkata",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": f"{site_url}/lti/login",
        "redirect_uris": [launch_url],
        "jwks_uri": f"{site_url}/lti/jwks",
        "scope": " ".join(scopes),
        TOOL: tool,
    }
