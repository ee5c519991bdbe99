"""What a parameter of an address is for, going by its name and the shape of its value."""

import re
from enum import Enum, auto
from urllib.parse import unquote_plus


class Role(Enum):
    TRACKING = auto()  # says where the user came from
    SIGN_IN = auto()  # a secret that identifies the user, never the page
    SECRET = auto()  # a secret that may also be all that tells two pages apart, as in a sharing link
    SEARCH = auto()  # typed by the user
    NUMBER = auto()  # an identifier that spells no word
    TITLE = auto()  # words that name the page as a path does, as in index.php?title=Otter
    WORDS = auto()  # any other words


# These are matched against a name in lower case, with "_" between its words.
_TRACKING = re.compile(
    r"(?:utm|mc|pk|mtm)_.*|_hs.*|(?:fb|g|d|msc?|y|tw)cl(?:k?id)|[gw]braid|igshid|mkt_tok|_g[al]"
)
_SIGN_IN = re.compile(
    r""".*(?:password|passwd|passphrase|signature|credentials?|assertion|[cx]srf.*|api_?key|nonce)
    | (?:.*_)?(?:pwd?|pass|sig|hmac|auth|authorization|bearer)
    | x_(?:amz|goog)_.* | (?:aws|google)_?access_?(?:key_?)?id | key_pair_id | saml_?re(?:quest|sponse)""",
    re.VERBOSE,
)
_SESSION = re.compile(r".*sess(?:ion)?(?:_?id)?|sid|cfid")
_SECRET = re.compile(
    r".*(?:token|secret|jwt|passcode)(?:s|id|\d|_.*)?|(?:.*_)?(?:[th]?otp|pin|tok|mfa|2fa|verifier)"
)
_KEY_OR_CODE = re.compile(
    r".*(?:key|code)_?\d?|(?:.*_)?(?:ticket|invite|invitation|magic|verify|verification|confirmation|reset)"
)
_PUBLIC_CODE = re.compile(
    r"(?:.*_)?(?:zip|post|postal|country|lang|language|locale|currency|area|region|state|sort|course|product)"
    r"_?(?:key|code)|(?:mon|tur|hoc|hot)key|(?:uni|bar|geo|en|de)code"
)
_SHORT_LIVED = re.compile(r"access|auth|refresh|sess|jwt|otp|id.?token", re.IGNORECASE)
_SEARCH = re.compile(r"(?:.*_)?(?:q|query|search|keywords?|terms?)|search.*|kw|wd|text|find|prompt")
_TITLE = re.compile(r"title|id|page|pagename|article|slug|post|story")

# Slash and PHP-Nuke call a story's number "sid". Parliaments number their sessions, and help desks tickets.
_SERIAL_NUMBER = re.compile(r"sid=\d{1,7}(?:/\d{1,8})*|session=\d{1,4}|ticket=\d{1,9}")
_LABEL = re.compile(r"\w{0,3}|[A-Z]{2,10}-\d{1,5}")  # too short to be a secret, or like PROJ-123
_KNOWN_TOKEN = re.compile(r"eyJ[\w-]{8,}\.[\w-]+\.|\b(?:gh[opsu]_|xox[abp]-|sk_live_|ya29\.)[\w-]{16}")
_INNER_PARAMETER = re.compile(r"[?&;#]([^?&;#=]+)=([^?&;#]*)")
_USER_INFO = re.compile(r"://[^/?#]*@")
_NUMERAL = re.compile(r"(?:[0-9\s.,:/_-]|[A-Za-z](?![A-Za-z]))*|(?=.*\d)[0-9a-fA-F-]{8,}")
_CHANGE_OF_KIND = re.compile(r"(?=[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z])")
_TITLE_TEXT = re.compile(r"[\w\s:/.,()'’-]+")
# Text counts as random from this many matches of _CHANGE_OF_KIND per character. Random letters and digits
# have about 0.45, and "OtterFacts2" has 0.18.
_LEAST_CHANGES = 0.3
_MOST_NESTING = 3


def role_of(name: str, value: str, nesting: int = 0) -> Role:
    """Classifies one parameter. `name` and `value` must already be percent-decoded."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", name).lower().rstrip("_")
    if _TRACKING.fullmatch(plain):
        return Role.TRACKING
    if _SERIAL_NUMBER.fullmatch(f"{plain}={value}"):
        return Role.NUMBER
    if _SESSION.fullmatch(plain) or _SIGN_IN.fullmatch(plain):
        return Role.SIGN_IN
    is_key = _KEY_OR_CODE.fullmatch(plain) and not (_PUBLIC_CODE.fullmatch(plain) or _LABEL.fullmatch(value))
    if is_key or _SECRET.fullmatch(plain) or _holds_secret(value or name, nesting):
        return Role.SECRET
    # Sharing links use "s" too, with a short value.
    if (_SEARCH.fullmatch(plain) and value) or (plain in ("s", "k") and len(value) > 2):
        return Role.SEARCH
    if is_wordless(value or name):
        return Role.NUMBER
    return Role.TITLE if _TITLE.fullmatch(plain) and _TITLE_TEXT.fullmatch(value) else Role.WORDS


def is_wordless(text: str) -> bool:
    """Whether it is a number or a random identifier, which no list of words would hold."""
    return bool(_NUMERAL.fullmatch(text)) or (
        len(text) >= 8 and len(_CHANGE_OF_KIND.findall(text)) >= _LEAST_CHANGES * len(text)
    )


def is_sharing_key(name: str, secret: str) -> bool:
    """Whether a secret stays the same from visit to visit, and is too random to be guessed from a hash."""
    is_random = len(secret) >= 16 and len(set(secret)) >= 8 and is_wordless(secret)
    return is_random and not _SHORT_LIVED.search(name)


def _holds_secret(value: str, nesting: int) -> bool:
    """Whether a value is a well-known kind of token, or a nested URL with secrets of its own."""
    if _KNOWN_TOKEN.search(value) or _USER_INFO.search(value):
        return True
    return nesting < _MOST_NESTING and any(
        role_of(unquote_plus(name), unquote_plus(inner), nesting + 1) in (Role.SIGN_IN, Role.SECRET)
        for name, inner in _INNER_PARAMETER.findall(value)
    )
