"""The hashes that identify pages, files and sentences without storing them."""

import hashlib

from dwellmark.addresses import GAP, Address, parse_address

TAG_BYTES = 6
HASH_BYTES = 16
# Where an address has parts that may not be hashed, pages that differ only in those form a "family". Their
# hashes share a prefix of this length.
FAMILY_BYTES = 10
_SENTENCE_HASH_BYTES = 5  # short, because these are only compared within one page


def page_hash(secret: bytes, name: str) -> bytes:
    return hashlib.blake2b(name.encode(), key=secret, digest_size=HASH_BYTES).digest()


def file_hash(secret: bytes, sha256: str) -> bytes:
    """A keyed hash of a file's SHA-256, because anyone can look a plain SHA-256 up."""
    return hashlib.blake2b(sha256.encode(), key=secret, digest_size=HASH_BYTES, person=b"file").digest()


def edition_hash(secret: bytes, edition: str, file: bytes | None) -> bytes:
    """The hash of a page, or of one file at one address. `file` is the file's `file_hash`."""
    return hashlib.blake2b(edition.encode(), key=secret, digest_size=HASH_BYTES, salt=file or b"").digest()


def is_whole_address(secret: bytes, hashed: bytes, listed: str, file: bytes | None) -> bool:
    """Whether `listed` is the page's complete address: the page's hash also covers unlisted parameters."""
    return GAP not in listed and edition_hash(secret, parse_address(listed).edition, file) == hashed


def page_tag(name: str) -> bytes:
    """A short unkeyed hash, the same on every computer and in every edition, so that a page counts once."""
    return hashlib.blake2b(name.encode(), digest_size=TAG_BYTES, person=b"tag").digest()


def evident_tag(secret: bytes, hashed: bytes, listed: str, file: bytes | None) -> bytes | None:
    """Derives the tag of a page that has none. None if `listed` is not the page's complete address."""
    if file:
        return file[:TAG_BYTES]  # keyed, so it matches only pages hashed with the same key
    address = parse_address(listed)
    return page_tag(address.path + address.outline) if page_hash(secret, address.edition) == hashed else None


def outline_family(secret: bytes, address: Address) -> bytes:
    """The hash prefix of the pages whose addresses differ only in words or secrets that are not stored."""
    return page_hash(secret, f"family {address.path}{address.outline}")[:FAMILY_BYTES]


def lost_query_family(secret: bytes, address: Address) -> bytes:
    """The hash prefix of the pages on this path whose query is unknown: an older release only hashed it."""
    return page_hash(secret, f"lost query {address.path}")[:FAMILY_BYTES]


def struck_family(secret: bytes) -> bytes:
    """The hash prefix of all pages whose address has lost a forgotten word."""
    return page_hash(secret, GAP)[:FAMILY_BYTES]


def member_hash(family: bytes, name: str) -> bytes:
    return family + page_hash(family, name)[FAMILY_BYTES:]


def sentence_hash(secret: bytes, sentence: str) -> int:
    digest = hashlib.blake2b("".join(sentence.split()).encode(), key=secret, digest_size=_SENTENCE_HASH_BYTES)
    return int.from_bytes(digest.digest())
