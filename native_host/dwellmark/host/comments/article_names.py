"""Tells when two addresses lead to the same article. It is looser than the profile's identity of a page."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from dwellmark.profile.identity import parse_address

# Parameters that say where the reader came from, or which of the comments to show.
_INCIDENTAL = frozenset(
    {"ref", "ref_src", "ref_url", "referrer", "referer", "source", "via", "share", "smid", "sk", "gi", "amp"}
    | {"cpage", "commentpage", "showcomment", "replytocom"}
)
_COMMENT_PAGE = re.compile(r"/comment-page-\d+$")
_PAGE_NUMBER = re.compile(r"(?:/comments)?(?:/page)?/\d{1,2}$")
# Substack's, on any domain. All its parameters are incidental.
_NEWSLETTER_POST = re.compile(r"(/p/[^/]+)(?:/comments|/comment/\d+)?")
_NEWSLETTER_PARAMETERS = frozenset(
    {
        "r",
        "s",
        "sd",
        "triedredirect",
        "publication_id",
        "post_id",
        "isfreemail",
        "token",
        "showwelcomeonshare",
    }
)
_REDIRECTS = (
    (re.compile(r"open\.substack\.com/pub/([\w-]+)(/p/.+)"), "substack.com"),
    (re.compile(r"medium\.com/@([\w-]+)(/.+)"), "medium.com"),
)
_EDITION = re.compile(r"^(?:m|mobile|amp)\.(?=.+\.)")
_FEWEST_SLUG_WORDS = 3


class Name(NamedTuple):
    host: str
    path: str
    query: tuple[tuple[str, str], ...]
    route: str

    def matches(self, other: "Name") -> bool:
        """A last part of several words names an article, wherever the site moves it and whatever is added."""
        if (self.host, self.route) != (other.host, other.route):
            return False
        if self.query and other.query and self.query != other.query:
            return False
        slug = self._slug()
        return self == other or (slug != "" and slug == other._slug())

    def is_near(self, other: "Name") -> bool:
        """Whether one may be a further page of the other, such as `?page=2` or `/page/2`."""
        return len({(name.host, _PAGE_NUMBER.sub("", name.path)) for name in (self, other)}) == 1

    def _slug(self) -> str:
        slug = self.path.rpartition("/")[2].removesuffix(".html")
        return slug if len(re.findall(r"[^\W\d_]{2,}", slug)) >= _FEWEST_SLUG_WORDS else ""


def article_name(url: str) -> Name:
    """The same for an article's every page of comments, and whatever the scheme, "www." or last slash."""
    address, _, route = parse_address(url).identity.partition("://")[2].partition("#")
    place, _, query = address.partition("?")
    place = _COMMENT_PAGE.sub("", place.removeprefix("www.").removesuffix("index.html").rstrip("/"))
    for pattern, domain in _REDIRECTS:
        if found := pattern.fullmatch(place):
            place = f"{found[1].lower()}.{domain}{found[2]}"
    host, slash, rest = place.partition("/")
    path, ignored = slash + rest, _INCIDENTAL
    if post := _NEWSLETTER_POST.fullmatch(path):
        path, ignored = post[1], ignored | _NEWSLETTER_PARAMETERS
    kept = [pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0].lower() not in ignored]
    return Name(host, path, tuple(kept), route)


def page_names(url: str, canonical: str) -> list[Name]:
    """A page can claim any canonical address, and would learn of the threads about it. So only its own
    site's is believed, and not the home page, which badly set up sites give for everything."""
    own, claimed = article_name(url), article_name(canonical)
    is_own_site = claimed.host in {own.host, _EDITION.sub("", own.host)}
    return [own, claimed] if is_own_site and (claimed.path or claimed.query) else [own]
