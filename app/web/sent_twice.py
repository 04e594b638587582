"""Makes a form that is sent twice, by a double click or a reload, end as if it was sent once.

`page` stamps each form with a random field, so two requests with the same cookie, URL and fields are one form.
The first is carried out. The second waits for the first's answer, on whichever node, and is given that.
"""

import asyncio
import hashlib
from contextlib import suppress
from datetime import timedelta

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.accounts import password_resets
from app.errors import StorageError
from app.storage.database import Database
from app.web import receipts
from app.web.receipts import Answer, Receipt
from app.web.security import FROM_PLATFORMS
from app.web.templating import STAMP

POLL_SECONDS = 0.05
REDIRECT_KEPT = timedelta(minutes=10)
# A page that answers a form can be reloaded, and may show a link that a second request would replace.
PAGE_KEPT = timedelta(days=password_resets.DAYS)
# Long enough for a double click, so that a wrong password is one try. A later reload tries the form again.
REFUSAL_KEPT = timedelta(seconds=10)
# A platform's launch must be refused the second time.
NOT_OUR_FORMS = ("/api/", *FROM_PLATFORMS)


class SentTwiceMiddleware:
    def __init__(self, app: ASGIApp, database: Database) -> None:
        self._app = app
        self._database = database

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST" or scope["path"].startswith(NOT_OUR_FORMS):
            return await self._app(scope, receive, send)
        # A body that is too large, or a database that is away, is refused here as it would be in a route.
        refusals = {kind: handler for kind, handler in scope["app"].exception_handlers.items() if kind is not Exception}
        with suppress(ClientDisconnect):
            await ExceptionMiddleware(self._answer, refusals)(scope, receive, send)
        return None

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        body = await request.body()
        receipt = Receipt(request.state.token, _fingerprint(request, body))
        answer = await self._earlier_answer(receipt) or await self._carry_out(scope, body, receipt)
        request.state.token = answer.token
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
        await send({"type": "http.response.body", "body": answer.body})

    async def _earlier_answer(self, receipt: Receipt) -> Answer | None:
        """None once it is this request's turn to carry the form out."""
        while not await self._database.write(receipts.claim, receipt):
            # The first copy may be on another node, so there is no event to wait for.
            while await self._database.read(receipts.is_pending, receipt):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            if answer := await self._database.read(receipts.answer, receipt):
                return answer
        return None

    async def _carry_out(self, scope: Scope, body: bytes, receipt: Receipt) -> Answer:
        try:
            answer = await _call(self._app, scope, body)
        except Exception:
            await self._database.write(receipts.release, receipt)
            raise
        cookies = _cookies_that_may_repeat(receipt, answer, stamped=STAMP.encode() in body)
        kept_for = PAGE_KEPT if answer.status == 200 else REDIRECT_KEPT if answer.status < 400 else REFUSAL_KEPT
        # The form has had its effect, so its answer must go out even if it cannot be kept.
        with suppress(StorageError):
            await self._database.write(receipts.settle, receipt, answer, cookies, kept_for)
        return answer


def _cookies_that_may_repeat(receipt: Receipt, answer: Answer, *, stamped: bool) -> set[str]:
    if answer.status >= 500:
        # The fault is the server's, and may be over by the next try.
        return set()
    if stamped:
        # At a sign-in, the second click may come just before the browser takes its new cookie, or just after.
        return {receipt.token, answer.token}
    # A script sends no stamp, so its repeats are carried out. The exception is a form that replaced its cookie:
    # if the old cookie comes again, the script never got the answer.
    return {receipt.token} - {answer.token}


def _fingerprint(request: Request, body: bytes) -> bytes:
    # A browser draws a new boundary each time that it sends a file.
    boundary = request.headers.get("content-type", "").partition("boundary=")[2]
    url = f"{request.url.path}?{request.url.query}\n"
    return hashlib.sha256(url.encode() + body.replace(boundary.encode(), b"")).digest()


async def _call(app: ASGIApp, scope: Scope, body: bytes) -> Answer:
    """Runs the route to its end even if the browser hangs up, as it does at a second click."""
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})
    sent: list[Message] = []

    async def collect(message: Message) -> None:
        sent.append(message)

    await app(scope, incoming.get, collect)
    start, *pieces = sent
    content = b"".join(piece.get("body", b"") for piece in pieces)
    return Answer(start["status"], start["headers"], content, scope["state"]["token"])
