"""The one answer to "is this the same page, or site?". From the strictest level to the loosest:

edition  `Address.edition`   one address, less what says nothing about the page
page     `Address.page`      whatever the scheme, "www.", the last slash, or a mobile or AMP edition
path     `Address.path`      whatever the query
story    `story_of`          whatever page of comments it shows. Only ever used to gather comments
site     `is_within_site`    the site or a subdomain

Hashes hide nothing that can be guessed, since their keys are stored beside them. So the profile hashes
only the words that it also lists, and a forgotten word takes the hashes with it.
"""

import hashlib
import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus, urlencode, urlsplit

import idna

from dwellmark.errors import DwellmarkError
from dwellmark.url_parameters import Role, is_sharing_key, is_wordless, role_of

GAP = "…"  # stands for a forgotten word, or another part of an address that is not stored
NO_QUERY = "?#"  # the outline of an address that has neither parameters nor route
# A "place" is the key by which the library knows an article (see `Address.place`). It begins with this if the
# article's address is missing or has gaps.
NO_PLACE = "#"
_PUNYCODE_LABEL = re.compile(r"(?<![^.])xn--[^.]+")
_LABEL = re.compile(rf"[^.{GAP}]+")
_AROUND_HOST = re.compile(r"((?:[^/?#]*://)?(?:[^/?#]*@)?)([^/?#:]*)(.*)", re.DOTALL)
_EDITION_OF_SITE = re.compile(r"^(?:www\d?|m|mobile|amp)\.(?=.*\.)|(?<=\.)m\.(?=.*\.)")
_EDITION_OF_PATH = re.compile(r"^/amp(?=/.)|(?<=.)/amp/?$|\.amp(?=(?:\.html?)?$)|/index\.html?$")
_SESSION_IN_PATH = re.compile(r"/\((?:[A-Z]\([\w-]+\))+\)(?=/)")  # ASP.NET's session id
_IN_PATH = re.compile(r";([^/;=]+)=([^/;]*)")
_IN_QUERY = re.compile(r"(?:&|;(?=[^&;=]+=))([^&=]*)=?((?:[^&;]|;(?![^&;=]+=))*)")
_IN_ROUTE = re.compile(r"(?:[&;]|(?<=[/!]))([^/!&;=]+)=([^&;]*)")
_PART = re.compile(r"[^/.:?&=#;]+")
_STANDARD_NAMES = frozenset({"id", "sid", "page", "post", "item", "article", "story", "topic", "thread"})
_DROPPED = (Role.TRACKING, Role.SIGN_IN, Role.SECRET)

# Parameters that say where the user came from, or which of the comments to show.
_INCIDENTAL = frozenset(
    {"ref", "ref_src", "ref_url", "referrer", "referer", "source", "via", "share", "smid", "sk", "gi"}
    | {"cpage", "commentpage", "showcomment", "replytocom"}
)
_COMMENT_PAGE = re.compile(r"/comment-page-\d+$")
_PAGE_NUMBER = re.compile(r"(?:/comments)?(?:/page)?/\d{1,2}$")
# The path of a Substack post, on any domain. Its parameters never say which post it is.
_NEWSLETTER_POST = re.compile(r"(/p/[^/]+)(?:/comments|/comment/\d+)?")
_NEWSLETTER_PARAMETERS = frozenset(
    {"r", "s", "sd", "triedredirect", "publication_id", "post_id", "isfreemail", "token"}
    | {"showwelcomeonshare"}
)
_REDIRECTS = (
    (re.compile(r"open\.substack\.com/pub/([\w-]+)(/p/.+)"), "substack.com"),
    (re.compile(r"medium\.com/@([\w-]+)(/.+)"), "medium.com"),
)
_FEWEST_SLUG_WORDS = 3
# Generic folder names, such as /blog/, which say nothing about which article it is.
_SECTION = re.compile(r"(?:web)?(?:blog|post|article|archive|essay|writing|note|page)s?|p|index\.php")


class Parameter(NamedTuple):
    name: str
    value: str
    role: Role


class Address(NamedTuple):
    site: str = ""
    link: str = ""  # opens the page: the URL without secrets, tracking or an anchor
    base: str = ""  # the link without its parameters and route
    path: str = ""  # host and path, normalized so that www., mobile and AMP editions agree
    parameters: tuple[Parameter, ...] = ()  # sorted; may hold secrets, so never stored
    route: str = ""  # the page of a hash router, as in #/inbox

    @property
    def page(self) -> str:
        """The key that all editions of a page share: path, "?", query without secrets, and any route."""
        query = urlencode([each[:2] for each in self.parameters if each.role is not Role.SECRET])
        return _joined(f"{self.path}?{query}", "#", self.route) if self.path else ""

    @property
    def listed(self) -> str:
        """The address that the profile stores for a page that was only read: base and title parameters."""
        titles = [each[:2] for each in self.parameters if each.role is Role.TITLE]
        return _joined(self.base, "?", urlencode(titles))

    @property
    def edition(self) -> str:
        return self.base + self.outline + self.fingerprint

    @property
    def outline(self) -> str:
        """The query and route in a form that is safe to hash: GAP replaces words that `listed` omits."""
        query = "&".join(sorted(map(_outlined, self.parameters)))
        route = "/".join(part if is_wordless(part) else GAP for part in self.route.split("/"))
        return f"?{query}#{route}"

    @property
    def fingerprint(self) -> str:
        """A hash of the address's sharing keys, or "" if it has none. Pages may differ in nothing else."""
        secrets = [each for each in self.parameters if each.role is Role.SECRET]
        joined = "&".join(value for name, value, _ in secrets if is_sharing_key(name, value))
        return joined and hashlib.blake2b(joined.encode(errors="replace"), digest_size=8).hexdigest()

    @property
    def unsure_places(self) -> str:
        """The prefix of the places at this page whose addresses had secrets but no fingerprint."""
        return f"{self.page}#~~"

    def place(self, mark: str) -> str:
        """The key by which the library knows the article at this address.

        `mark` is a random suffix. It stands in for a secret that could be guessed from its hash.
        """
        if not self.has(Role.SECRET):
            return self.page
        return f"{self.page}#~{self.fingerprint}" if self.fingerprint else self.unsure_places + mark

    def is_like(self, place: str) -> bool:
        """Whether `place` is at this page, ignoring the secrets of both."""
        return place.partition("#~")[0] == self.page

    def may_be_at(self, place: str) -> bool:
        """Like `is_like`, but False if the secrets are known to differ."""
        if self.fingerprint:
            return place == self.place("")
        if self.has(Role.SECRET):
            return place == self.page or place.startswith(self.unsure_places)
        return self.is_like(place)

    def has(self, role: Role) -> bool:
        return any(each.role is role for each in self.parameters)


def parse_address(url: str) -> Address:
    """The parts of a URL, or an empty Address if it cannot be parsed."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return Address()
    if not parts.scheme:  # the name of a chosen file
        return Address("", url, url, url)
    found: list[Parameter] = []

    def sift(match: re.Match[str]) -> str:
        """Records a parameter, and returns its text for the link, or "" if it is dropped.

        The text is not re-encoded, because some servers mind.
        """
        name, value = unquote_plus(match[1]), unquote_plus(match[2])
        role = role_of(name, value) if name or value else Role.TRACKING
        if role not in (Role.TRACKING, Role.SIGN_IN) and "amp" not in (name.lower(), value.lower()):
            found.append(Parameter(name, value, role))
        return "" if role in _DROPPED else match[0]

    host = parts.netloc.rpartition("@")[2].lower()
    path = _IN_PATH.sub(sift, _SESSION_IN_PATH.sub("", parts.path)) or "/"
    query = _IN_QUERY.sub(sift, f"&{parts.query}")[1:]
    route, _, route_query = (parts.fragment if parts.fragment.startswith(("/", "!")) else "").partition("?")
    route = _IN_ROUTE.sub(sift, route)
    fragment = _joined(route, "?", _IN_QUERY.sub(sift, f"&{route_query}")[1:])
    bare_path = _IN_PATH.sub("", path) or "/"
    return Address(
        (parts.hostname or "").rstrip("."),
        _joined(_joined(f"{parts.scheme}://{host}{path}", "?", query), "#", fragment),
        f"{parts.scheme}://{host}{bare_path}",
        bare_site(host) + _EDITION_OF_PATH.sub("", unquote(bare_path).replace("?", "%3F")).rstrip("/"),
        tuple(sorted(found, key=lambda each: each[:2])),
        _IN_ROUTE.sub("", route).strip("/!"),
    )


def typed_addresses(typed: str) -> list[Address]:
    """The addresses that typed text may mean: a URL, with or without scheme, or a chosen file's name."""
    if not (typed := typed.strip()):
        raise DwellmarkError("give the page's address")
    url = typed if "://" in typed else f"https://{typed}"
    in_ascii = _AROUND_HOST.sub(lambda parts: parts[1] + _ascii_host(parts[2]) + parts[3], url, count=1)
    return [each for each in map(parse_address, dict.fromkeys((typed, url, in_ascii))) if each.path]


def without_word(address: str, holds: Callable[[str], bool]) -> str:
    """An address or a site, with a gap for each part whose text holds the word."""
    start = scheme.end() if (scheme := re.match(r"\w+://", address)) else 0
    return address[:start] + _PART.sub(
        lambda part: GAP if holds(readable_site(unquote_plus(part[0]))) else part[0], address[start:]
    )


def may_have_been(struck: str, whole: str) -> bool:
    """Whether `struck` could be the result of `without_word` on `whole`."""
    ours, theirs = _PART.findall(struck), _PART.findall(whole)
    return len(ours) == len(theirs) and all(a in (GAP, b) for a, b in zip(ours, theirs, strict=True))


def with_gaps_of(address: str, other: str) -> str:
    """Merges two copies of an address or a site: a part that is a gap in either becomes a gap."""
    theirs = _PART.findall(other)
    if len(theirs) != len(_PART.findall(address)):
        return other if GAP in other else address
    parts = iter(theirs)
    return _PART.sub(lambda part: GAP if next(parts) == GAP else part[0], address)


def _outlined(parameter: Parameter) -> str:
    """One parameter as it appears in `Address.outline`.

    A number's name could be any word, so an unusual name is cut to its first letter.
    """
    name, value, role = parameter
    if role is Role.TITLE or (role is Role.NUMBER and (name in _STANDARD_NAMES or not value)):
        return urlencode([(name, value)])
    return urlencode([(name[:1], value)]) if role is Role.NUMBER else GAP


def _joined(start: str, mark: str, end: str) -> str:
    return f"{start}{mark}{end}" if end else start


def bare_site(site: str) -> str:
    """The site without the label of an edition, such as "www." or "m."."""
    return _EDITION_OF_SITE.sub("", site)


def is_within_site(stored: str, site: str) -> bool:
    """Whether `stored` is `site` or a subdomain of it.

    `site` comes from `site_named`, so is ASCII. `stored` may be in Unicode, if a record gave it so.
    """
    return f".{_ascii_host(stored)}".endswith(f".{site}")


def site_named(typed: str) -> str:
    """The host of a site or of a pasted URL, as browsers write it, less `www.`."""
    typed = typed.strip()
    is_pasted = "://" in typed
    address = parse_address(typed if is_pasted else f"https://{typed}")
    site = re.sub(r"^www\.(?=.+\.)", "", _ascii_host(address.site).lstrip("*.").rstrip("."))
    is_name = re.fullmatch(r"(?:[\w-]+\.)*(?!\d+$)[\w-]+", site.replace(GAP, "x"), re.ASCII)
    if not (is_name or _is_ip_address(site)):
        raise DwellmarkError(f"{typed[:80]!r} is not a site; give one such as example.org")
    path = address.base.split("/", 3)[-1]
    if path.strip("/*") and ("*" in path or not is_pasted):
        raise DwellmarkError(f"{typed[:80]!r} is a part of a site; forget one page, or the whole of {site}")
    return site


def is_public_suffix(site: str) -> bool:
    """Whether unrelated people have sites under this name, as under com, co.uk or github.io."""
    from publicsuffixlist import PublicSuffixList

    return site != "localhost" and not _is_ip_address(site) and bool(PublicSuffixList().is_public(site))


def readable_site(site: str) -> str:
    """Decodes the Punycode in a host name, or in one label of it, for display."""
    with suppress(UnicodeError):
        return _PUNYCODE_LABEL.sub(lambda label: idna.decode(label[0]), site)
    return site


def _ascii_host(host: str) -> str:
    """Encodes a host name as Punycode by UTS 46, as browsers do.

    Python's own codec is older, and makes "strasse" of "straße".
    """
    with suppress(UnicodeError):
        # Label by label, since idna refuses the gaps, stars and underscores that other labels may hold.
        return _LABEL.sub(
            lambda label: (
                label[0].lower() if label[0].isascii() else idna.encode(label[0], uts46=True).decode()
            ),
            host,
        )
    return host


def _is_ip_address(site: str) -> bool:
    with suppress(ValueError):
        return bool(ipaddress.ip_address(site))
    return False


class Story(NamedTuple):
    host: str
    path: str
    query: tuple[tuple[str, str], ...]
    route: str

    def matches(self, other: "Story") -> bool:
        """Whether both are the same article: equal, or with the same slug in compatible folders."""
        if (self.host, self.route) != (other.host, other.route):
            return False
        if self.query and other.query and self.query != other.query:
            return False
        slug = self._slug()
        return self == other or (slug != "" and slug == other._slug() and self._may_have_moved_to(other))

    def is_near(self, other: "Story") -> bool:
        """Whether one may be a further page of the other, such as `?page=2` or `/page/2`."""
        return len({(name.host, _PAGE_NUMBER.sub("", name.path)) for name in (self, other)}) == 1

    def _may_have_moved_to(self, other: "Story") -> bool:
        """Whether the paths differ only by added or dropped folders, as when a site is reorganized.

        A folder replaced by another name or date means another writer's or year's article.
        """
        (names, numbers), (other_names, other_numbers) = self._folders(), other._folders()
        return (
            (names <= other_names or other_names <= names)
            and not any(name.startswith(("@", "~")) for name in names ^ other_names)  # a person's own folder
            and all(ours == theirs for ours, theirs in zip(numbers, other_numbers, strict=False))
        )

    def _folders(self) -> tuple[set[str], list[str]]:
        """The names of the path's folders, and the numbers in those folders that are dates or ids."""
        folders = [each for each in self.path.lower().split("/")[1:-1] if not _SECTION.fullmatch(each)]
        names = {each for each in folders if not re.fullmatch(r"[\d_.-]*", each)}
        return names, re.findall(r"[1-9]\d*", " ".join(each for each in folders if each not in names))

    def _slug(self) -> str:
        slug = self.path.rpartition("/")[2].removesuffix(".html")
        return slug if len(re.findall(r"[^\W\d_]{2,}", slug)) >= _FEWEST_SLUG_WORDS else ""


def story_of(url: str) -> Story:
    """Identifies the article at a URL, whichever page of its comments the URL shows."""
    address = parse_address(url)
    place = _COMMENT_PAGE.sub("", address.path)
    for pattern, domain in _REDIRECTS:
        if found := pattern.fullmatch(place):
            place = f"{found[1].lower()}.{domain}{found[2]}"
    host, slash, rest = place.partition("/")
    path, ignored = slash + rest, _INCIDENTAL
    if post := _NEWSLETTER_POST.fullmatch(path):
        path, ignored = post[1], ignored | _NEWSLETTER_PARAMETERS
    kept = [each[:2] for each in address.parameters if each.name.lower() not in ignored]
    return Story(host, path, tuple(kept), address.route)


def stories_of_page(url: str, canonical: str) -> list[Story]:
    """The stories that a page counts as: its own URL's, and its canonical URL's if that is credible.

    A page can claim any canonical URL, and would learn of the threads about it. So only one on its own site
    is believed, and not the home page, which badly set up sites give for everything.
    """
    own, claimed = story_of(url), story_of(canonical)
    return [own, claimed] if claimed.host == own.host and (claimed.path or claimed.query) else [own]
