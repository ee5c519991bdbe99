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
LOADING_STEPS = {
    "chromium": 'Open chrome://extensions, switch on "Developer mode", press "Load unpacked" and choose',
    "gecko": "In Firefox ESR, set xpinstall.signatures.required to false in about:config. Then open\n"
    'about:addons, press the cog and "Install Add-on From File", and choose',
}
UNSIGNED_NOTE = (
    'Release Firefox keeps only signed add-ons. It takes this file until it quits, under "Load Temporary\n'
    'Add-on" in about:debugging. docs/install.md says how to sign it.'
)


@app.command()
def install(
    names: BrowserNames = None, user_data_dir: UserDataDir = None, extension_ids: ExtensionIds = None
) -> None:
    """Register the host with your browsers and fetch the models."""
    from dwellmark import paths
    from dwellmark.install import browsers, downloads, extension, registration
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

    with _explaining_file_errors():
        extension.allow_ids([each.strip() for each in extension_ids or []])
        folder = extension.install_extension()
        sandboxes = [sandbox for browser in chosen for sandbox in installed_sandboxes(browser)]
        for sandbox in sandboxes:
            extension.install_extension(sandbox.folder)
        # On Windows every user data folder shares the browser's entry in the registry.
        if user_data_dir and sys.platform != "win32":
            registration.register_in_profile(
                paths.expanded(user_data_dir), registration.installed_launcher_dir()
            )
            print(f"Registered the host in {user_data_dir}.")
        else:
            chosen = chosen or [browsers.browser_named("chrome")]
            for browser in chosen:
                registration.register(browser)
            print(f"Registered the host with {', '.join(browser.name for browser in chosen)}.")

    downloads.fetch_face_model()
    if downloads.fetch_word_vectors():
        downloads.fetch_reranker()

    print("\nNow load the extension, or load it again after an upgrade.")
    for engine in sorted({browser.engine for browser in chosen} or {"chromium"}):
        name = extension.FIREFOX_PACKAGE_NAME if engine == "gecko" else extension.FOLDER_NAME
        print(f"\n{LOADING_STEPS[engine]}\n\n    {folder.with_name(name)}")
        if engine == "gecko":
            print(f"\n{UNSIGNED_NOTE}")
        for sandbox in sandboxes:
            if sandbox.browser.engine == engine:
                print(
                    f"\nThe {sandbox.kind} of {sandbox.browser.name} may not start the host by itself. "
                    f"Run `dwellmark serve` for it,\nand choose this copy:\n\n    {sandbox.folder / name}"
                )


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
            f"Cannot write {error.filename or 'a file'}: {error.strerror or error}."
        ) from error
