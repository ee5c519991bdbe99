"""wordfreq's data, read from its files. Importing the package takes longer than a summary may."""

import gzip
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec


def read_frequencies(lang: str) -> dict[str, float]:
    """Each word's share of running text, from wordfreq's small list. Empty if the language has none.

    The file has a header, and then a list of words for each centibel of rarity.
    """
    name = f"small_{lang}.msgpack.gz"
    bands = _read(name)[1:] if _path(name).exists() else []
    return {word: 10 ** (-centibels / 100) for centibels, words in enumerate(bands) for word in words}


def read_simplifications() -> dict[int, str]:
    """Maps the code points of traditional Chinese characters to the simplified ones in the list."""
    return dict(_read("_chinese_mapping.msgpack.gz"))


def _read(name: str) -> Any:
    return msgspec.msgpack.decode(gzip.decompress(_path(name).read_bytes()))


def _path(name: str) -> Path:
    spec = find_spec("wordfreq")
    assert spec and spec.origin
    return Path(spec.origin).with_name("data") / name
