"""`dwellmark install, uninstall, extension-path`."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from dwellmark.errors import DwellmarkError

app = typer.Typer()

BrowserNames = Annotated[
    list[str] | None,
    typer.Option(
        "--browser",
        metavar="NAME",
        help="chrome, chromium, edge, brave, vivaldi or firefox. May be repeated. Default: all found.",
    ),
]
UserDataDir = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder of a Chromium-based browser started with --user-data-dir."),
]
ExtensionIds = Annotated[
    list[str] | None,
    typer.Option(
        "--extension-id", metavar="ID", help="Also allow a store's build with this id. It is remembered."
    ),
]
NoOpen = Annotated[
    bool, typer.Option("--no-open", help="Do not open the steps to load the extension in a browser.")
]


@app.command()
def install(
    names: BrowserNames = None,
    user_data_dir: UserDataDir = None,
    extension_ids: ExtensionIds = None,
    no_open: NoOpen = False,
) -> None:
    """Register the host with your browsers, fetch the models, and show how to load the extension."""
    import webbrowser

    from dwellmark import paths
    from dwellmark.install import browsers, downloads, extension, login, registration, steps
    from dwellmark.install.sandboxes import installed_sandboxes

    chosen = [browsers.browser_named(name) for name in names or []]
    if user_data_dir and any(browser.engine == "gecko" for browser in chosen):
        raise DwellmarkError("--user-data-dir is for Chromium-based browsers. Leave it out for Firefox.")
    if not chosen and not user_data_dir:
        chosen = [
            browser for browser in browsers.BROWSERS if browser.is_present() or installed_sandboxes(browser)
        ]
        if not chosen:
            raise DwellmarkError("No supported browser was found. Name yours with --browser.")
    chosen = chosen or [browsers.browser_named("chrome")]  # stands for whichever browser has that folder

    with _explaining_file_errors():
        extension.allow_ids([each.strip() for each in extension_ids or []])
        extension.install_extension()
        for browser in chosen:
            for sandbox in installed_sandboxes(browser):
                extension.install_extension(sandbox.folder)
        # On Windows every user data folder shares the browser's entry in the registry.
        if user_data_dir and sys.platform != "win32":
            registration.register_in_profile(
                paths.expanded(user_data_dir), registration.installed_launcher_dir()
            )
            print(f"Registered the host in {user_data_dir}.")
        else:
            for browser in chosen:
                registration.register(browser)
            print(f"Registered the host with {', '.join(browser.name for browser in chosen)}.")
        login.follow_this_python()

    try:
        has_models = downloads.fetch_all()
    except KeyboardInterrupt:
        print("\nStopped. Run `dwellmark install` again to finish: what is ready is kept.", file=sys.stderr)
        raise typer.Exit(130) from None

    print(steps.as_text(steps.guides_for(chosen)), flush=True)
    # A browser started with --user-data-dir is not the one that would open.
    if not (no_open or user_data_dir) and _is_at_terminal() and steps.has_display():
        with _explaining_file_errors():
            page = steps.write_page(chosen, has_models)
        print(f"\nOpening these steps in your browser: {page}", flush=True)
        webbrowser.open(page.as_uri())


def _is_at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@app.command()
def uninstall(names: BrowserNames = None, user_data_dir: UserDataDir = None) -> None:
    """Undo `install`. Your reading history and the models are kept."""
    from dwellmark import paths
    from dwellmark.install import browsers, extension, login, registration
    from dwellmark.install.sandboxes import sandboxes_of

    chosen = [browsers.browser_named(name) for name in names or []]
    sharing = [
        other
        for other in browsers.BROWSERS
        if other not in chosen
        and other.executable()
        and any(registration.share_an_entry(other, b) for b in chosen)
    ]
    with _explaining_file_errors():
        if user_data_dir and sys.platform != "win32":
            removed = (
                [str(user_data_dir)]
                if registration.unregister_from_profile(paths.expanded(user_data_dir))
                else []
            )
        else:
            removed = [b.name for b in chosen or browsers.BROWSERS if registration.unregister(b, sharing)]
        if removed:
            print(f"Removed the host from {', '.join(removed)}.")
        if sharing:
            print(f"Kept the entry shared with {', '.join(b.name for b in sharing)}. Name all to remove it.")
        elif not removed:
            print("The host was not registered.")
        if chosen or user_data_dir:
            return  # other browsers may still use the launcher and the extension
        login.stop_starting_at_login()
        copies = [sandbox.folder for browser in browsers.BROWSERS for sandbox in sandboxes_of(browser)]
        ours = [*extension.installed_files(), registration.installed_launcher_dir(), *copies]
        left = [path for path in ours if not _delete(path)]
    if left:
        print("These are in use or protected. Close the browser, then run this again or delete them:")
        for path in left:
            print(f"  {paths.seen_from_outside(path)}")
    print("Remove Dwellmark on your browser's extensions page too. These are kept until you delete them:")
    print(f"  reading history  {paths.seen_from_outside(paths.home_dir())}")
    print(f"  models           {paths.seen_from_outside(paths.cache_dir())}")


def _delete(path: Path) -> bool:
    """As much as can go, and whether that was all. Windows keeps whatever a program has open."""
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
    return not os.path.lexists(path)


@app.command()
def extension_path() -> None:
    """Print the folder to load as an unpacked extension."""
    from dwellmark.install import extension

    with _explaining_file_errors():
        folder = extension.installed_dir()
        print(folder if (folder / "manifest.json").is_file() else extension.install_extension())


@contextmanager
def _explaining_file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DwellmarkError(
            f"Cannot write {error.filename or 'a file'}: {error.strerror or error}. "
            "Make sure that the disk has space and that you may write there, then try again."
        ) from error
