"""Bounds what uvicorn does not: a request's headers, its time to arrive, and the memory of unfinished bodies."""

import asyncio
import json
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_KIB = 16
UNFINISHED_MIB = 128
# Closing while the client still sends would reset the connection, and the client would never see the refusal.
LINGER_SECONDS = 5


class UnfinishedBodies:
    """How much of its body each request has sent so far. All of a server's connections share one of these."""

    def __init__(self, limit: int = UNFINISHED_MIB << 20) -> None:
        self._room = limit
        self._sizes: dict[BoundedProtocol, int] = {}

    def add(self, sender: "BoundedProtocol", size: int) -> None:
        """Past the limit the oldest requests are dropped, so that stalled uploads cannot keep new ones out."""
        self._sizes[sender] = self._sizes.get(sender, 0) + size
        self._room -= size
        # A body that is alone has only the limit of `sizes.py`, which a setting can raise past this one.
        while self._room < 0 and len(self._sizes) > 1:
            oldest = next(iter(self._sizes))
            oldest.refuse(HTTPStatus.SERVICE_UNAVAILABLE, "Too many large requests are arriving at once. Try again.")

    def remove(self, sender: "BoundedProtocol") -> None:
        self._room += self._sizes.pop(sender, 0)


class BoundedProtocol(HttpToolsProtocol):
    """The `on_` methods are called as a request is parsed and answered."""

    def __init__(self, *args: Any, request_seconds: float, bodies: UnfinishedBodies, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._request_seconds = request_seconds
        self._bodies = bodies
        # How many more bytes may come outside the body: the request line and headers, or a chunked body's trailers.
        self._room = HEADER_KIB << 10
        self._receiving = False
        self._unanswered = 0
        self._refused = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._allow(self._request_seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._bodies.remove(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not (self._refused or self.transport.is_closing()):
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            super().data_received(piece)
            if not self._room:
                detail = f"The request's URL and headers are too large: the limit is {HEADER_KIB} KiB."
                self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, detail)

    def on_message_begin(self) -> None:
        self._receiving = True
        self._allow(self._request_seconds)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._room = HEADER_KIB << 10
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = HEADER_KIB << 10
        super().on_body(body)
        # uvicorn drops the rest of a body whose request has been answered.
        if self._refused or self.cycle.response_complete:
            self._bodies.remove(self)
        else:
            self._bodies.add(self, len(body))

    def on_message_complete(self) -> None:
        self._room, self._receiving = HEADER_KIB << 10, False
        self._bodies.remove(self)
        self._unanswered += 1
        self._allow(self.timeout_keep_alive)
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._unanswered -= 1
        if not (self._receiving or self._refused):
            self._allow(self.timeout_keep_alive)
        super().on_response_complete()

    def _allow(self, seconds: float) -> None:
        """Sets how long the client has for its next step."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if self.transport.is_closing() else self.loop.call_later(seconds, self._time_out)

    def _time_out(self) -> None:
        if self._refused:
            self.transport.abort()
        elif self._unanswered > 0:
            # The client is waiting for us, as for a run's report.
            self._allow(self._request_seconds)
        elif self._receiving:
            detail = f"The request did not arrive whole within {self._request_seconds:g} s."
            self.refuse(HTTPStatus.REQUEST_TIMEOUT, detail)
        else:
            self.transport.close()

    def refuse(self, status: HTTPStatus, detail: str) -> None:
        """Answers the request that is arriving, and closes the connection."""
        self._refused = True
        self._bodies.remove(self)
        answering = self.cycle is not None and not self.cycle.response_complete
        # The refusal must not pass for the answer to an earlier request, or follow an answer to this one.
        if self._unanswered or (answering and self.cycle.response_started) or self.transport.is_closing():
            self.transport.close()
            return
        if answering:
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        body = json.dumps({"detail": detail})
        headers = f"content-type: application/json\r\ncontent-length: {len(body)}\r\nconnection: close"
        self.transport.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{headers}\r\n\r\n{body}".encode())
        self.transport.write_eof()
        self.flow.resume_reading()
        self._allow(LINGER_SECONDS)
