"""Refuses requests that another site could have made, and tells browsers what our pages may do."""

import ipaddress
import secrets
from collections.abc import Sequence
from urllib.parse import urlsplit

from pydantic import HttpUrl
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.refusals import refusal

SAFE_METHODS = {"GET", "HEAD", "OPTIONS"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; form-action {posts_to}; base-uri 'none'; frame-ancestors {framers}"
)
# An LMS posts to these from its own site. They check a state cookie and a signature instead of the origin.
FROM_PLATFORMS = ("/lti/login", "/lti/launch")
HEADERS = {
    "cache-control": "private, no-cache",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
UNKNOWN_HOST = (
    "This site does not answer to that host name. To use one other than localhost or an IP address, "
    "set PAPERKATA_PUBLIC_URL to the site's URL."
)


def policy(nonce: str, framers: Sequence[str] = (), posts_to: Sequence[str] = ()) -> str:
    """`framers` are the origins that may frame the page, and `posts_to` those that its forms may lead to."""
    return POLICY.format(nonce=nonce, framers=" ".join(framers) or "'none'", posts_to=" ".join(["'self'", *posts_to]))


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, public_url: HttpUrl | None) -> None:
        self._app = app
        self._public_host = public_url.host if public_url else None
        self._public_origin = str(public_url).removesuffix("/") if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        nonce = scope["state"]["csp_nonce"] = secrets.token_urlsafe(16)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("content-security-policy", policy(nonce))
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        answer = self._app
        if not self._is_our_host(headers.get("host", "")):
            answer = refusal(400, UNKNOWN_HOST)
        elif (
            scope["method"] not in SAFE_METHODS and scope["path"] not in FROM_PLATFORMS and self._is_cross_site(headers)
        ):
            answer = refusal(403, "A page of another site cannot send requests to this one.")
        return await answer(scope, receive, send_with_headers)

    def _is_our_host(self, host: str) -> bool:
        """Another site can point its own name at us (DNS rebinding), but it cannot do so with an IP address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", self._public_host) or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def _is_cross_site(self, headers: Headers) -> bool:
        """Browsers send Sec-Fetch-Site to HTTPS and localhost, and Origin anywhere. Scripts send neither."""
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        if origin := headers.get("origin"):
            return origin != self._public_origin and origin.partition("://")[2] != headers["host"]
        return False
