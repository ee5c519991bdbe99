"""Native messaging frames: a 32-bit length in native byte order, then that many bytes of JSON."""

import struct
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from dwellmark.concurrency import paced
from dwellmark.errors import DwellmarkError
from dwellmark.wire.limits import MAX_FRAME_BYTES, MAX_MESSAGE_BYTES, MAX_REPLY_BYTES
from dwellmark.wire.session import Chunk

_CHUNK_CHARS = MAX_REPLY_BYTES // 5  # a character takes four bytes at most
_LENGTH = struct.Struct("=I")


class Encoded(msgspec.Struct):
    """A long reply that a worker has already put through `encode_reply`."""

    bodies: list[bytes]


def too_large() -> DwellmarkError:
    return DwellmarkError(f"a message may be {MAX_MESSAGE_BYTES // 2**20} MB at most", "too_large")


def read_frames(stream: BinaryIO) -> Iterator[bytes | DwellmarkError]:
    """Yields each frame's body, or an error if it is too large.

    Ends with the stream or at an absurd length.
    """
    while len(prefix := stream.read(_LENGTH.size)) == _LENGTH.size:
        (length,) = _LENGTH.unpack(prefix)
        if length > MAX_FRAME_BYTES:
            yield too_large()
            return
        body = stream.read(length)
        if len(body) < length:
            return
        yield body if length <= MAX_MESSAGE_BYTES else too_large()


def frame(body: bytes) -> bytes:
    return _LENGTH.pack(len(body)) + body


def encode_reply(message: msgspec.Struct) -> list[bytes]:
    """The message as JSON, or as chunks where it is too long for one frame."""
    if isinstance(message, Encoded):
        return message.bodies
    whole = msgspec.json.encode(message)
    if len(whole) <= MAX_REPLY_BYTES:
        return [whole]
    text = whole.decode()
    return [
        msgspec.json.encode(Chunk(text[start : start + _CHUNK_CHARS], last=start + _CHUNK_CHARS >= len(text)))
        for start in paced(range(0, len(text), _CHUNK_CHARS), 4)
    ]
