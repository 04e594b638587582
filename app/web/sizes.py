"""Refuses code that is too large. A body too large for any allowed code or roster is refused before it is read."""

import re

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.classes import roster

# JSON may spell one byte as \u0000.
WORST_ESCAPE = 6
OTHER_FIELDS = 64 * 1024
ROSTER_PATH = re.compile(r"/classes/\d+/roster")


def require_fit(code_kib: int, *texts: str | None) -> None:
    if any(text and len(text.encode()) > code_kib * 1024 for text in texts):
        raise _too_large(code_kib)


class BodyLimitMiddleware:
    """Starlette has such a middleware too, but it answers in plain text and does not name the limit."""

    def __init__(self, app: ASGIApp, code_kib: int) -> None:
        self._app = app
        self._code_kib = code_kib
        self._limit = code_kib * 1024 * WORST_ESCAPE + OTHER_FIELDS

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_roster = ROSTER_PATH.fullmatch(scope["path"])
        limit = roster.MOST_BYTES + OTHER_FIELDS if is_roster else self._limit
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if int(Headers(scope=scope).get("content-length", 0)) <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, roster.TOO_LARGE) if is_roster else _too_large(self._code_kib)

        return await self._app(scope, receive_within_limit, send)


def _too_large(code_kib: int) -> HTTPException:
    return HTTPException(413, f"That is too large: the limit for code is {code_kib} KiB.")
