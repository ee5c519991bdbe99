"""When two addresses are the same page or site, and what of them may be stored."""

import random
import string
from urllib.parse import quote

import pytest

from dwellmark.addresses import (
    GAP,
    is_within_site,
    may_have_been,
    parse_address,
    readable_site,
    site_named,
    story_of,
    with_gaps_of,
    without_word,
)

WORDS = ["otter", "Heron", "river-bank", "bäcker", "熊猫", "covid19", "RedKiteFacts"]
SECRET_NAMES = [
    *(
        "accessToken",
        "access_token",
        "ACCESS-TOKEN",
        "accesstoken",
        "id_token",
        "user[token]",
        "client_secret",
    ),
    *("key", "rlkey", "resourcekey", "apiKey", "code", "authCode", "otp", "totp", "pin", "invite", "pwd"),
    *("password", "sig", "X-Amz-Signature", "jsessionid", "PHPSESSID", "sid", "SAMLResponse", "%6Bey"),
]
SECRET_PLACES = [
    "https://example.org/a?id=1&{}",
    "https://example.org/a?{};id=1",
    "https://example.org/a;{}?id=1",
    "https://example.org/a;{}/b",
    "https://example.org/a#{}",
    "https://example.org/#/a?{}",
    "https://example.org/#/{}&id=1",
    "https://example.org/#!{}",
    "https://me:{}@example.org/a",
]


def token(rng):
    return "".join(rng.choices(string.ascii_letters + string.digits, k=32))


def random_address(rng):
    path = "/".join(quote(rng.choice(WORDS)) for _ in range(rng.randrange(1, 4)))
    names = rng.sample(["id", "page", "title", "q", "colour", "v"], rng.randrange(4))
    values = [rng.choice([str(rng.randrange(99)), quote(rng.choice(WORDS))]) for _ in names]
    return f"{rng.choice(['birds', 'a.birds'])}.example", f"/{path}", list(map("{}={}".format, names, values))


def stored_forms(url):
    address = parse_address(url)
    return [address.link, address.listed, address.page, address.edition, address.place("")]


@pytest.mark.parametrize("name", SECRET_NAMES)
def test_no_form_that_is_stored_holds_a_secret(name):
    for secret in (token(random.Random(name)), "48291337", "opensesame"):
        pair = f"{name}={secret}"
        nested = f"https://example.org/a?next={quote(f'https://example.org/b?{pair}', safe='')}"
        for url in (*(place.format(pair) for place in SECRET_PLACES), nested):
            assert not [form for form in stored_forms(url) if secret in form], url


def test_a_secret_that_could_be_guessed_leaves_no_fingerprint():
    for pair in ("code=482913", "otp=482913", "key=correcthorsebatterystaple"):
        assert parse_address(f"https://example.org/a?{pair}").fingerprint == ""


@pytest.mark.parametrize(
    "url",
    [
        "https://slash.example/article.pl?sid=1",
        "https://slash.example/article.pl?sid=04/05/12/1234567&mode=thread",
        "https://law.example/bills?session=2024",
        "https://example.org/country?code=FR&zipcode=90210&keyword=otter&author=ann",
        "https://example.org/browse?key=PROJ-123",
        "https://example.org/wiki/Steins;Gate",
        "https://example.org/a;v=2/b",
        "https://example.org/git?p=otter.git;a=summary",
        "https://example.org/#/posts/7?tab=a%20b",
    ],
)
def test_what_names_a_page_stays_in_its_link(url):
    assert parse_address(url).link == url


@pytest.mark.parametrize("seed", range(5))
def test_editions_are_one_page_and_any_other_change_is_another(seed):
    rng = random.Random(seed)
    for _ in range(100):
        site, path, query = random_address(rng)
        plain = parse_address(f"https://{site}{path}?{'&'.join(query)}")
        noisy = [*query, "utm_source=mail", f"PHPSESSID={token(rng)}"]
        start = rng.choice(["http://", "https://www.", "https://m.", "https://me:pw@"]) + site.upper()
        rng.shuffle(noisy)
        edition = parse_address(f"{start}{path}{rng.choice(['', '/', '/amp'])}?{'&'.join(noisy)}#top")
        assert (edition.page, edition.outline) == (plain.page, plain.outline)
        assert story_of(edition.link) == story_of(plain.link)
        assert parse_address(edition.link) == edition
        for other in (f"x{site}{path}?", f"{site}{path}x?", f"{site}{path}?sid=1&", f"{site}{path};v=1?"):
            assert parse_address(f"https://{other}{'&'.join(query)}").page != plain.page
        keys = [parse_address(f"https://{site}{path}?key={token(rng)}") for _ in range(2)]
        assert keys[0].link == keys[1].link
        assert keys[0].place("") != keys[1].place("")


@pytest.mark.parametrize("ending", ["?q={}", "?any={}&id=1", "?{}", ";x={}", "#/find/{}", "#/a?x={}"])
def test_words_that_are_not_listed_make_no_difference_to_what_is_hashed(ending):
    addresses = [parse_address(f"https://example.org/a{ending.format(quote(word))}") for word in WORDS]
    assert len({(each.listed, each.edition) for each in addresses}) == 1
    assert len({each.page for each in addresses}) == len(WORDS)


@pytest.mark.parametrize("seed", range(5))
def test_words_leave_an_address_in_any_order_and_nothing_else_does(seed):
    rng = random.Random(seed)
    for _ in range(100):
        site, path, query = random_address(rng)
        url, words = f"https://{site}{path}?{'&'.join(query)}", rng.sample(WORDS, 2)
        one, other = (without_word(url, word.__eq__) for word in words)
        assert one == url.replace(quote(words[0]), GAP)
        assert with_gaps_of(one, other) == with_gaps_of(other, one) == without_word(url, words.__contains__)
        assert may_have_been(one, url)
        assert not may_have_been(one, url.replace("example", "test"))


@pytest.mark.parametrize("seed", range(5))
def test_any_text_can_be_parsed_and_its_link_is_clean_already(seed):
    rng = random.Random(seed)
    pieces = [*"/?#&;=:@%[]!+.…é ", "key", "token", "a", "1", "%26", "%3D", "www."]
    for _ in range(500):
        link = parse_address("https://a.example/" + "".join(rng.choices(pieces, k=rng.randrange(12)))).link
        assert link.startswith("https://a.example/")
        assert parse_address(link).page == parse_address(parse_address(link).link).page


def test_only_the_international_labels_of_a_site_are_respelled():
    assert site_named("*.my_shop.Bücher.example") == "my_shop.xn--bcher-kva.example"
    assert is_within_site(f"{GAP}.bücher.example", "xn--bcher-kva.example")
    assert readable_site("my_shop.xn--strae-oqa.de") == "my_shop.straße.de"
    assert readable_site("xn--0.example") == "xn--0.example"


def test_a_site_holds_its_subdomains_and_no_lookalike():
    site = site_named("https://WWW.Straße.de/a")
    assert all(is_within_site(each, site) for each in ("xn--strae-oqa.de", "a.b.straße.de"))
    assert not any(is_within_site(each, site) for each in ("strasse.de", "axn--strae-oqa.de", f"{GAP}.de"))
