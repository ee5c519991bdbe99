"""The secret that `dwellmark serve` shares with the extension, and the proofs of knowing it."""

import hmac
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.paths import home_dir, private_dir, write_private

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 28417  # below the ranges that systems give to outgoing connections


class Pairing(msgspec.Struct, frozen=True):
    port: Annotated[int, msgspec.Meta(ge=1, le=65_535)]
    token: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]

    def code(self) -> str:
        """What the user pastes into the extension."""
        return f"{self.port}-{self.token}"

    def proof(self, role: Literal["server", "browser"], browser_nonce: str, server_nonce: str) -> str:
        """An HMAC that proves knowledge of the token. It covers the port, to defeat a relay from another
        port.
        """
        claim = f"{role} {self.port} {browser_nonce} {server_nonce}"
        return hmac.new(self.token.encode(), claim.encode(), "sha256").hexdigest()


def new_nonce() -> str:
    return secrets.token_hex(32)


def pairing_path() -> Path:
    return home_dir() / "pairing.json"


def load_pairing() -> Pairing | None:
    """The stored pairing, or None if `dwellmark serve` has never been run."""
    try:
        return msgspec.json.decode(pairing_path().read_text(encoding="utf-8-sig"), type=Pairing)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        raise DwellmarkError(
            f"Cannot read {pairing_path()}. Run `dwellmark serve --renew`, and pair your browsers again."
        ) from error


def renew_pairing(port: int) -> Pairing:
    pairing = Pairing(port, secrets.token_hex(16))
    try:
        private_dir(home_dir())
        write_private(pairing_path(), msgspec.json.encode(pairing))
    except OSError as error:
        raise DwellmarkError(f"Cannot write {pairing_path()}: {error.strerror}.") from error
    return pairing
