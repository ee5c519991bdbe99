"""`dwellmark serve`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dwellmark.errors import DwellmarkError

if TYPE_CHECKING:
    from dwellmark.host.transport.pairing import Pairing

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65_535, metavar="N", help="Move to this port, with a new code. 0 takes any free one."
        ),
    ] = None,
    code: Annotated[bool, typer.Option("--code", help="Print the pairing code, and exit.")] = False,
    renew: Annotated[
        bool, typer.Option("--renew", help="Print a new code, which unpairs every browser, and exit.")
    ] = False,
    at_login: Annotated[
        bool | None,
        typer.Option("--at-login/--not-at-login", help="Choose whether to start at each login, and exit."),
    ] = None,
    home: Annotated[Path | None, typer.Option(hidden=True)] = None,  # DWELLMARK_HOME, for the login entry
) -> None:
    """Serve browsers that cannot start the host: Snap, Flatpak, and macOS with a camera.

    It listens on this computer only, to extensions that have the pairing code.
    """
    if home:
        os.environ["DWELLMARK_HOME"] = str(home)
    if not (code or renew or at_login is not None):
        _run(port)
        return
    if code or renew or at_login:
        from dwellmark.host.transport.websocket import listen

        if port == 0:
            with listen(0) as listener:
                port = listener.getsockname()[1]
        pairing = _pairing(port, renew)
        if code or renew:
            print(pairing.code())
    if at_login is not None:
        _choose_login(at_login)


def _pairing(port: int | None, renew: bool = False) -> "Pairing":
    from dwellmark.host.transport.pairing import DEFAULT_PORT, load_pairing, renew_pairing

    try:
        kept = load_pairing()
    except DwellmarkError:
        if not renew:
            raise
        kept = None
    port = port or (kept.port if kept else DEFAULT_PORT)
    return kept if kept and kept.port == port and not renew else renew_pairing(port)


def _run(port: int | None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin
    import asyncio

    from dwellmark.host.transport.pairing import LOOPBACK
    from dwellmark.host.transport.websocket import listen, serve_browsers

    # The port comes first: one that is taken must not cost the user their pairing.
    listener = listen(_pairing(None).port if port is None else port)
    pairing = _pairing(listener.getsockname()[1])

    def announce() -> None:
        is_watched = sys.stdout is not None and sys.stdout.isatty()  # anything else may be a log
        code = pairing.code() if is_watched else "(`dwellmark serve --code` prints it)"
        print(
            f"Listening on {LOOPBACK}:{pairing.port}. Ctrl+C stops it.\n"
            f'On the extension\'s welcome page choose "Pair with a code", and paste:\n\n    {code}\n',
            flush=True,
        )

    with suppress(KeyboardInterrupt):
        asyncio.run(serve_browsers(listener, announce))


def _choose_login(wanted: bool) -> None:
    from dwellmark.install import login

    try:
        (login.start_at_login if wanted else login.stop_starting_at_login)()
    except OSError as error:
        raise DwellmarkError(f"Cannot change what starts at login: {error}.") from error
    if wanted:
        print("It will start at each login. Until the next, run `dwellmark serve`.")
    else:
        print("It will not start at login. If it is running, it goes on until you stop it or log out.")
