"""Validates what arrives against the protocol, and words the reply to what fails."""

import logging

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.wire import (
    answers,
    camera,
    library,
    memory,
    page,
    pdf,
    profile,
    related,
    salience,
    session,
    summary,
)

ServiceRequest = (
    page.Request
    | pdf.Request
    | summary.Request
    | memory.Request
    | answers.Request
    | related.Request
    | salience.Request
    | profile.Request
    | library.Request
    | camera.Request
)
Request = session.Request | ServiceRequest


class Envelope(msgspec.Struct):
    """The fields of a request that an error reply repeats, so that the browser can match the two."""

    id: int | msgspec.UnsetType = msgspec.UNSET
    tab: int | msgspec.UnsetType = msgspec.UNSET


_requests: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
_envelopes = msgspec.json.Decoder(Envelope)
_UNDECODABLE = (ValueError, RecursionError)


def decode_request(body: bytes) -> Request:
    try:
        return _requests.decode(body)
    except _UNDECODABLE as error:
        reason = str(error)[:200]
        raise DwellmarkError(reason, "too_large" if "length <=" in reason else "bad_message") from error


def envelope_of(body: bytes) -> Envelope:
    try:
        return _envelopes.decode(body)
    except _UNDECODABLE:
        return Envelope()


def failure_of(error: BaseException, asker: Envelope) -> session.Failure:
    if not isinstance(error, DwellmarkError):
        # Only the kind of error and its place: the message could quote the page, and browsers log stderr.
        logging.error("%s", type(error).__name__, exc_info=(Exception, Exception(), error.__traceback__))
        error = DwellmarkError(f"the host failed ({type(error).__name__}); try again", "internal")
    return session.Failure(code=error.code, message=str(error), id=asker.id, tab=asker.tab)
