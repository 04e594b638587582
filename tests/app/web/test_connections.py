"""Requests that are too large, or never finish, against a server of the test's own."""

import asyncio
import socket
import threading
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest
import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse

from app.web.connections import HEADER_KIB, BoundedProtocol, UnfinishedBodies

SECONDS = 0.3
POST = b"POST / HTTP/1.1\r\nhost: localhost\r\n"


async def echo_size(scope, receive, send):
    try:
        body = await Request(scope, receive).body()
    except ClientDisconnect:
        return
    await asyncio.sleep(3 * SECONDS if scope["path"] == "/slow" else 0)
    await PlainTextResponse(f"got {len(body)}")(scope, receive, send)


@contextmanager
def serving(seconds, bodies):
    """Gives a function that opens a connection and sends some bytes."""

    def connect(sent):
        client = stack.enter_context(socket.create_connection(listener.getsockname(), timeout=60))
        client.sendall(sent)
        return client

    http = partial(BoundedProtocol, request_seconds=seconds, bodies=bodies)
    config = uvicorn.Config(echo_size, http=http, lifespan="off", ws="none", log_config=None, timeout_keep_alive=0.3)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        yield connect


def reply_to(client):
    """All that comes back until the server closes the connection."""
    with client.makefile("rb") as reply:
        return reply.read()


@pytest.fixture(scope="module")
def exchange():
    with serving(SECONDS, UnfinishedBodies()) as connect:
        yield lambda sent: reply_to(connect(sent))


@pytest.mark.parametrize(("kib", "status"), [(HEADER_KIB - 1, 200), (HEADER_KIB, 431), (4096, 431)])
def test_the_site_refuses_headers_past_the_limit(guest, kib, status):
    answer = guest.get("/api/exercises", headers={"x-filler": "x" * (kib << 10)})
    assert answer.status_code == status
    assert status == 200 or "16 KiB" in answer.json()["detail"]


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /" + b"x" * 40_000,
        POST + b"a: b\r\n" * 4000,
        POST + b"transfer-encoding: chunked\r\n\r\n0\r\na: " + b"x" * 40_000,
    ],
    ids=["URL", "many headers", "trailers"],
)
def test_whatever_is_not_the_body_counts_as_headers(exchange, sent):
    assert exchange(sent).startswith(b"HTTP/1.1 431")


@pytest.mark.parametrize("sent", [POST, POST + b"content-length: 9\r\n\r\nhalf"], ids=["headers", "body"])
def test_an_unfinished_request_is_dropped_with_the_reason(exchange, sent):
    reply = exchange(sent)
    assert reply.startswith(b"HTTP/1.1 408")
    assert b"within 0.3 s" in reply


@pytest.mark.parametrize("sent", [b"", b"\r\n"])
def test_a_connection_that_asks_nothing_is_closed(exchange, sent):
    assert exchange(sent) == b""


def test_a_large_body_and_a_slow_answer_meet_no_limit(exchange):
    slow = b"POST /slow HTTP/1.1\r\ncontent-length: 40000\r\n\r\n" + bytes(40_000)
    reply = exchange(slow + POST + b"\r\n")
    assert (b"got 40000" in reply, reply.endswith(b"got 0")) == (True, True)


def test_stalled_bodies_share_a_limit_and_the_oldest_gives_way():
    def stall():
        client = connect(POST + b"connection: close\r\ncontent-length: 4001\r\n\r\n" + bytes(4000))
        # Once a later request has been answered, the server has read this one.
        assert reply_to(connect(POST + b"connection: close\r\ncontent-length: 2\r\n\r\nhi")).endswith(b"got 2")
        return client

    with serving(60, UnfinishedBodies(limit=10_000)) as connect:
        oldest, *others = [stall() for _ in range(3)]
        assert reply_to(oldest).startswith(b"HTTP/1.1 503")
        for client in others:
            client.sendall(b"!")
            assert reply_to(client).endswith(b"got 4001")
        alone = connect(POST + b"connection: close\r\ncontent-length: 40000\r\n\r\n" + bytes(40_000))
        assert reply_to(alone).endswith(b"got 40000")
