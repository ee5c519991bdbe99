"""`dwellmark install, uninstall, extension-path`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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
LOADING_STEPS = {
    "chromium": 'Open chrome://extensions, switch on "Developer mode", press "Load unpacked" and choose it.',
    "gecko": 'In Firefox, open about:debugging, then "This Firefox" and "Load Temporary Add-on", '
    "and choose its manifest.json.",
}


@app.command()
def install(names: BrowserNames = None, user_data_dir: UserDataDir = None) -> None:
    """Register the host with your browsers and fetch the models."""
    from dwellmark.install import browsers, downloads, extension, registration

    chosen = [browsers.browser_named(name) for name in names or []]
    if user_data_dir and any(browser.engine == "gecko" for browser in chosen):
        raise DwellmarkError("--user-data-dir is for Chromium-based browsers. Leave it out for Firefox.")
    if not chosen and not user_data_dir:
        chosen = [browser for browser in browsers.BROWSERS if browser.is_present()]
        if not chosen:
            raise DwellmarkError("No supported browser was found. Name yours with --browser.")

    with _explaining_file_errors():
        folder = extension.install_extension()
        # On Windows every user data folder shares the browser's entry in the registry.
        if user_data_dir and sys.platform != "win32":
            registration.register_in_profile(
                user_data_dir.expanduser(), registration.installed_launcher_dir()
            )
            print(f"Registered the host in {user_data_dir}.")
        else:
            chosen = chosen or [browsers.browser_named("chrome")]
            for browser in chosen:
                registration.register(browser)
            print(f"Registered the host with {', '.join(browser.name for browser in chosen)}.")

    downloads.fetch_face_model()
    downloads.fetch_word_vectors()

    print(f"\nNow load the extension, or reload it after an upgrade. Its folder is\n\n    {folder}\n")
    for engine in sorted({browser.engine for browser in chosen} or {"chromium"}):
        print(LOADING_STEPS[engine])


@app.command()
def uninstall(names: BrowserNames = None, user_data_dir: UserDataDir = None) -> None:
    """Undo `install`. Your reading history and the models are kept."""
    from dwellmark import paths
    from dwellmark.install import browsers, extension, registration

    chosen = [browsers.browser_named(name) for name in names or []]
    with _explaining_file_errors():
        if user_data_dir and sys.platform != "win32":
            removed = (
                [str(user_data_dir)]
                if registration.unregister_from_profile(user_data_dir.expanduser())
                else []
            )
        else:
            removed = [b.name for b in chosen or browsers.BROWSERS if registration.unregister(b)]
        print(f"Removed the host from {', '.join(removed)}." if removed else "The host was not registered.")
        if chosen or user_data_dir:
            return  # other browsers may still use the launcher and the extension
        for folder in (registration.installed_launcher_dir(), extension.installed_dir()):
            if folder.exists():
                shutil.rmtree(folder)
    print("Remove Dwellmark on your browser's extensions page too. These are kept until you delete them:")
    print(f"  reading history  {paths.home_dir()}\n  models           {paths.cache_dir()}")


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
            f"Cannot write {error.filename or 'a file'}: {error.strerror or error}."
        ) from error
