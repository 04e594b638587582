"""Gives each browser a random token. Nothing is stored for it until it saves something."""

import re

from pydantic import HttpUrl
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.accounts.learners import new_token

COOKIE = "paperkata"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
YEAR = 365 * 24 * 60 * 60


class CookieMiddleware:
    """Sets `request.state.token`. Where a route replaces it, the browser gets the new one."""

    def __init__(self, app: ASGIApp, public_url: HttpUrl | None) -> None:
        self._app = app
        self._https = public_url is not None and public_url.scheme == "https"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A shared cache may keep an asset, and would hand its cookie to everyone.
        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            return await self._app(scope, receive, send)
        state = scope["state"]
        sent = HTTPConnection(scope).cookies.get(COOKIE, "")
        state["token"] = sent if TOKEN.fullmatch(sent) else new_token()
        # A browser leaves its cookie out of a request from an LMS. Sending it a new one would sign it out.
        held = state["token"] if scope["path"].startswith("/lti/") else sent

        async def send_with_cookie(message: Message) -> None:
            # Each visit to the front page starts the year again.
            if message["type"] == "http.response.start" and (state["token"] != held or scope["path"] == "/"):
                cookie = f"{COOKIE}={state['token']}; Max-Age={YEAR}; Path=/; HttpOnly; SameSite=Lax"
                secure = "; Secure" if self._https or scope["scheme"] == "https" else ""
                MutableHeaders(scope=message).append("set-cookie", cookie + secure)
            await send(message)

        return await self._app(scope, receive, send_with_cookie)
