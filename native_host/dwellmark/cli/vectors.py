"""`dwellmark vectors`."""

import re
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


def _check_lang(lang: str | None) -> str | None:
    if lang is None:
        return None
    if not (match := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{2,4})?", lang.lower())):
        raise typer.BadParameter("must be a language code, such as en, de, fr, es, zh or ja")
    return match[1]


@app.command()
def vectors(
    choice: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE|default|on|off]",
            help="FILE: use your own word2vec (text or binary), GloVe or fastText (.vec or .bin) file, which "
            "may be gzipped. default: go back to the built-in vectors, which are English only. "
            "off: match interests by dictionary form alone, and do without the sentence encoder and the "
            "reranker. on: use them all again.",
        ),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            help="The language, such as de. Without it, FILE's is told from its words, and `default` "
            "applies to every language.",
            callback=_check_lang,
        ),
    ] = None,
) -> None:
    """Show or choose the word vectors that relate words to your interests. Your profile is kept."""
    from dwellmark.semantics import own
    from dwellmark.settings import change_settings, load_settings

    if lang and choice in (None, "on", "off"):
        raise typer.BadParameter("goes with FILE or `default`", param_hint="--lang")
    load_settings()  # if they are damaged, stop before anything is changed
    if choice == "default":
        own.remove_own_vectors(lang)
    elif choice is not None and choice not in ("on", "off"):
        own.adopt_vectors(Path(choice), lang)
    if choice is not None:
        change_settings(use_vectors=choice != "off")
    _show_tables()


def _show_tables() -> None:
    from dwellmark.cli.terminal import printable
    from dwellmark.doctor import storage
    from dwellmark.paths import own_languages
    from dwellmark.semantics.own import describe_table
    from dwellmark.settings import load_settings, vectors_dir

    settings = load_settings()
    if not settings.use_vectors:
        typer.echo("Word vectors are off, and so are the sentence encoder and the reranker.")
        typer.echo("`dwellmark vectors on` switches them on.")
        return
    typer.echo("Word vectors are on.")
    for lang in sorted({"en", *own_languages()}):
        folder = vectors_dir(settings, lang)
        state = describe_table(folder) if folder else "none yet; `dwellmark install` fetches the default"
        typer.echo(printable(f"{lang}: {state}"))
    typer.echo("Other languages match interests by dictionary form.")
    for check in (*storage.encoder(), *storage.reranker()):
        typer.echo(printable(f"{check.finding} {check.cure or ''}".strip()))
