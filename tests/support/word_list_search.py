"""Trying a list of words on the hashes in a profile's file or an export, with the keys stored there."""

import base64
import hashlib
import re
from contextlib import suppress
from urllib.parse import urlsplit

from dwellmark.addresses import parse_address
from dwellmark.profile import hashes, pages
from dwellmark.text.document import make_document

WORDS = ["aardvark", "narwhal", "ocelot", "quokka", "tapir", "zebra"]


def decoded(data):
    """With the bytes of everything in it that is written in base64 or hexadecimal."""
    found = [data]
    for text in re.findall(rb'"([\w+/]{8,}=*)"', data):
        with suppress(ValueError):
            found.append(base64.b64decode(text))
    found += [bytes.fromhex(text.decode()) for text in re.findall(rb"(?:[0-9a-f]{2}){6,}", data)]
    return b"\n".join(found)


def recovered(data, keys, templates, rated=()):
    """The words that `data` gives away. Each template is an address with {} for the word.

    `rated` are texts that may have been rated there.
    """
    stored = decoded(data)
    files = [b"", *(hashes.file_hash(key, hashlib.sha256(b"paper").hexdigest()) for key in keys)]
    return {
        word
        for word in WORDS
        for template in templates
        for key in keys
        if word.encode() in stored
        or any(each in stored for each in _traces(key, template.replace("{}", word), word, files, rated))
    }


def _traces(key, url, word, files, rated):
    """Every hash that this or an earlier release would make of the address."""
    address, parts = parse_address(url), urlsplit(url)
    whole = f"{address.base}?{parts.query}#{parts.fragment}"
    names = [word, url, whole, address.page, address.edition, address.path + address.outline]
    names += [f"{whole}\n{text}" for text in (word, *rated)]
    yield from (hashes.edition_hash(key, name, file) for name in names for file in files if word in name)
    yield from map(hashes.page_tag, names)
    name = pages.name_of(key, make_document("Any text.", url=url))
    yield from (name.hashed, name.tag)
    if word in address.path:
        yield from (hashes.outline_family(key, address), hashes.lost_query_family(key, address))
