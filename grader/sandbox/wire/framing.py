"""Turns messages into bytes and back: MessagePack, each message behind its length."""

import signal

import msgspec

from grader.sandbox.wire.limits import MAX_NODES, MAX_ROOM, ROOM
from grader.sandbox.wire.replies import Reply
from grader.sandbox.wire.requests import Request
from grader.sandbox.wire.values import Message

HEADER_BYTES = 4

# These two travel outside the channel.
EXIT_OUT_OF_MEMORY = 112
WHICH_LINE = signal.SIGURG
"""The judge sends this signal to ask which line is running. With no handler it is ignored, so asking ends no run."""

decode_request = msgspec.msgpack.Decoder(Request).decode
_decode_reply = msgspec.msgpack.Decoder(Reply).decode


def encode(message: Message) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(HEADER_BYTES) + body


def room_for(reply: Reply) -> int:
    """The room to allow where this is the right reply. A wrong one that is somewhat larger can still be shown."""
    size = len(encode(reply))
    # The packer charges a small part, such as an int in a list, more than it takes here.
    return min(ROOM + 4 * size + min(32 * size, 32 * MAX_NODES), MAX_ROOM)


def decode_reply(body: bytes) -> Reply | None:
    """None where the bytes are no valid reply."""
    try:
        reply: Reply = _decode_reply(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return reply
