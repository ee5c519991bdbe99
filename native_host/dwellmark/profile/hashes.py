"""How pages, files and sentences are named without keeping them."""

import hashlib

from dwellmark.addresses import GAP, Address, parse_address

TAG_BYTES = 6
HASH_BYTES = 16
FAMILY_BYTES = 10  # the start of a page's hash, when its address does not suffice to name it
_SENTENCE_HASH_BYTES = 5  # only ever compared within one page


def page_hash(secret: bytes, name: str) -> bytes:
    return hashlib.blake2b(name.encode(), key=secret, digest_size=HASH_BYTES).digest()


def file_hash(secret: bytes, sha256: str) -> bytes:
    """Keyed, because anyone can look a plain SHA-256 up."""
    return hashlib.blake2b(sha256.encode(), key=secret, digest_size=HASH_BYTES, person=b"file").digest()


def edition_hash(secret: bytes, edition: str, file: bytes | None) -> bytes:
    """Names a page, or one file at one address. `file` is its `file_hash`."""
    return hashlib.blake2b(edition.encode(), key=secret, digest_size=HASH_BYTES, salt=file or b"").digest()


def is_whole_address(secret: bytes, hashed: bytes, listed: str, file: bytes | None) -> bool:
    """A page's hash covers parameters that are not listed, so it tells whether any are missing."""
    return GAP not in listed and edition_hash(secret, parse_address(listed).edition, file) == hashed


def page_tag(name: str) -> bytes:
    """The same on every computer and in every edition, so that a page counts once."""
    return hashlib.blake2b(name.encode(), digest_size=TAG_BYTES, person=b"tag").digest()


def evident_tag(secret: bytes, hashed: bytes, listed: str, file: bytes | None) -> bytes | None:
    """For a page that came without one. None unless the listed address is all of it."""
    if file:
        return file[:TAG_BYTES]  # good under this key alone
    address = parse_address(listed)
    return page_tag(address.path + address.outline) if page_hash(secret, address.edition) == hashed else None


def outline_family(secret: bytes, address: Address) -> bytes:
    """Of the pages whose addresses differ only in words or secrets that are not stored."""
    return page_hash(secret, f"family {address.path}{address.outline}")[:FAMILY_BYTES]


def lost_query_family(secret: bytes, address: Address) -> bytes:
    """Of the pages on one path whose query an older release hashed."""
    return page_hash(secret, f"lost query {address.path}")[:FAMILY_BYTES]


def struck_family(secret: bytes) -> bytes:
    """Of all pages whose address has lost a forgotten word."""
    return page_hash(secret, GAP)[:FAMILY_BYTES]


def member_hash(family: bytes, name: str) -> bytes:
    return family + page_hash(family, name)[FAMILY_BYTES:]


def sentence_hash(secret: bytes, sentence: str) -> int:
    digest = hashlib.blake2b("".join(sentence.split()).encode(), key=secret, digest_size=_SENTENCE_HASH_BYTES)
    return int.from_bytes(digest.digest())
