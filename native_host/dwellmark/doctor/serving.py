"""Checks `dwellmark serve`, if it is in use, by pairing with it as the extension does."""

import hmac
from collections.abc import Iterator

import msgspec
from websockets import Origin, WebSocketException
from websockets.sync.client import connect

from dwellmark.doctor.registration import greeting, is_registered_anywhere, judge_greeting
from dwellmark.doctor.result import Result, State
from dwellmark.host.transport.pairing import LOOPBACK, Pairing, load_pairing, new_nonce
from dwellmark.install import extension
from dwellmark.install.login import starts_at_login
from dwellmark.wire.pairing import BrowserProof, Challenge, ServerProof

TIMEOUT_S = 10


def serve() -> Iterator[Result]:
    pairing = load_pairing()
    if pairing is None:
        yield Result("Serve", "ok", "It is not in use, so Dwellmark listens on no port.")
        return
    try:
        cure = "Stop `dwellmark serve` and start it again."
        yield judge_greeting("Serve", f"on port {pairing.port}", _greet(pairing), cure)
    except ConnectionRefusedError:
        state: State = "fault" if starts_at_login() or not is_registered_anywhere() else "note"
        yield Result(
            "Serve", state, "It is set up but not running.", "For paired browsers, run `dwellmark serve`."
        )
    except (OSError, ValueError, WebSocketException):
        finding = f"The program on port {pairing.port} does not answer as your Dwellmark would."
        yield Result("Serve", "fault", finding, "Stop it, or run `dwellmark serve --port 0` and pair again.")


def _greet(pairing: Pairing) -> bytes:
    origin, ours = Origin(f"chrome-extension://{extension.chromium_id()}"), new_nonce()
    address = f"ws://{LOOPBACK}:{pairing.port}"
    with connect(address, origin=origin, proxy=None, open_timeout=TIMEOUT_S, close_timeout=1) as server:
        server.send(msgspec.json.encode(Challenge(ours)), text=True)
        theirs = msgspec.json.decode(server.recv(TIMEOUT_S), type=ServerProof)
        if not hmac.compare_digest(theirs.proof, pairing.proof("server", ours, theirs.nonce)):
            raise ValueError("it does not know the token")
        proof = BrowserProof(pairing.proof("browser", ours, theirs.nonce))
        server.send(msgspec.json.encode(proof), text=True)
        server.send(greeting(), text=True)
        return server.recv(TIMEOUT_S, decode=False)
