# Generated from shared/protocol/profile.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class ProfileStatus(Struct, tag_field="type", tag="profile_status"):
    fault: (
        Annotated[str, Meta(description="Why reading cannot be saved, and the cure. Absent when it can.")]
        | UnsetType
    ) = UNSET


class ProfileChanged(Struct, tag_field="type", tag="profile_changed"):
    pass


class CountOutsideChanges(Struct, tag_field="type", tag="count_outside_changes"):
    id: int


class OutsideChanges(Struct, tag_field="type", tag="outside_changes"):
    id: int
    count: Annotated[
        int,
        Meta(
            description="Goes up when another program has changed the profile, the library or the host's settings."
        ),
    ]


class GetProfile(Struct, tag_field="type", tag="get_profile"):
    id: int
    lang: (
        Annotated[
            str,
            Meta(description="Absent or not in the profile: the language with the most words.", max_length=8),
        ]
        | UnsetType
    ) = UNSET


Source: TypeAlias = Annotated[
    Literal["gaze", "visible", "selected", "feedback"],
    Meta(description="The evidence that an interest mostly rests on."),
]


Step: TypeAlias = Literal["day", "week", "month", "quarter", "year"]


class Series(Struct):
    word: str
    levels: Annotated[
        list[float],
        Meta(description="For each period, from 0 to 1, the strongest interest of that period. Never faded."),
    ]


class FindWord(Struct, tag_field="type", tag="find_word"):
    id: int
    word: Annotated[str, Meta(description="As typed, in any inflection.", max_length=200)]
    lang: Annotated[str, Meta(description="The language to look in first.", max_length=8)] | UnsetType = UNSET


class ListedPage(Struct):
    handle: Annotated[str, Meta(description="Names the page in forget.")]
    site: Annotated[str, Meta(description="Empty if it has none, or if it spelled a forgotten word.")]
    address: Annotated[
        str,
        Meta(description="Without query or fragment. An ellipsis stands where it spelled a forgotten word."),
    ]
    read: int
    title: Annotated[str, Meta(description="Absent unless the library holds it.")] | UnsetType = UNSET


class Mute(Struct, tag_field="type", tag="mute"):
    id: int
    lang: Annotated[str, Meta(max_length=8)]
    word: Annotated[str, Meta(max_length=200)]
    muted: bool


class SetFading(Struct, tag_field="type", tag="set_fading"):
    id: int
    half_life_days: Annotated[int, Meta(description="0 never fades.", ge=0, le=36500)]


class GetRetention(Struct, tag_field="type", tag="get_retention"):
    id: int


class Retention(Struct, tag_field="type", tag="retention"):
    id: int
    keep_days: int


class SetRetention(Struct, tag_field="type", tag="set_retention"):
    id: int
    keep_days: Annotated[int, Meta(description="0 keeps everything.", ge=0, le=36500)]


class Excerpt(Struct):
    before: str
    word: Annotated[str, Meta(description="As it is written there. Empty if the text does not hold it.")]
    after: str


Scope: TypeAlias = Annotated[
    Literal["page", "listed_page", "site", "word", "listed_word", "period", "all"],
    Meta(
        description="page, site and word take a name as typed. listed_page takes a handle and listed_word a dictionary form, from a reply."
    ),
]


class Forgotten(Struct, tag_field="type", tag="forgotten"):
    id: int
    readings: int
    pages: int
    words: int
    passages: Annotated[int, Meta(description="Kept passages. Absent for none.")] | UnsetType = UNSET
    summarized: (
        Annotated[int, Meta(description="Articles whose stored key points or title went. Absent for none.")]
        | UnsetType
    ) = UNSET


class Subject(Struct):
    words: Annotated[list[str], Meta(description="The best first.")]
    page_count: int
    pages: Annotated[list[ListedPage], Meta(description="Up to ten, the most typical first.")]


class Interest(Struct):
    word: str
    strength: Annotated[float, Meta(description="From 0 to 1, the strongest interest.")]
    source: Source


class Trend(Struct):
    step: Step
    starts: Annotated[
        list[str],
        Meta(description="Each period's first day as YYYY-MM-DD, from the first reading to the last."),
    ]
    series: list[Series]


class WordReport(Struct):
    word: Annotated[str, Meta(description="The dictionary form, or a compound as it was typed.")]
    lang: str
    known: Annotated[bool, Meta(description="The profile holds it.")]
    muted: bool
    vectors: Annotated[
        bool,
        Meta(description="The neighbours are close in meaning. Otherwise they begin with the same letters."),
    ]
    neighbours: Annotated[list[str], Meta(description="Words of the profile.")]
    pages: Annotated[list[ListedPage], Meta(description="Newest first.")]
    more_pages: Annotated[bool, Meta(description="The search stopped before the oldest reading.")]
    interest: Interest | UnsetType = UNSET
    trend: Trend | UnsetType = UNSET
    parts: (
        Annotated[
            list[str],
            Meta(
                description="The words that a compound such as open-source is counted under. Its pages are those that had them all."
            ),
        ]
        | UnsetType
    ) = UNSET


class HoldingPassage(Struct):
    uuid: str
    title: Annotated[str, Meta(description="Of its article, or else the site.")]
    text: Excerpt
    note: Excerpt


class Target(Struct):
    scope: Scope
    name: Annotated[str, Meta(description="Of the page, site or word.", max_length=65536)] | UnsetType = UNSET
    since: (
        Annotated[
            int, Meta(description="A period's first moment.", ge=-9000000000000000, le=9000000000000000)
        ]
        | UnsetType
    ) = UNSET
    until: (
        Annotated[
            int,
            Meta(
                description="The moment after its last. Absent: it has no end.",
                ge=-9000000000000000,
                le=9000000000000000,
            ),
        ]
        | UnsetType
    ) = UNSET


class Overview(Struct):
    pages: Annotated[int, Meta(description="In all languages.")]
    words: Annotated[int, Meta(description="In all languages.")]
    half_life_days: int
    languages: Annotated[list[str], Meta(description="The one with the most words first.")]
    lang: Annotated[str, Meta(description="The language of what follows.")]
    subjects: Annotated[list[Subject], Meta(description="The one with the most pages first, after fading.")]
    interests: Annotated[
        list[Interest], Meta(description="The single words that pull summaries most, strongest first.")
    ]
    trend: Trend
    muted: list[str]


class WordFound(Struct, tag_field="type", tag="word"):
    id: int
    report: WordReport


class Forget(Struct, tag_field="type", tag="forget"):
    id: int
    target: Target
    only_passages: (
        Annotated[
            list[str],
            Meta(
                description="The UUIDs of the kept passages that the user agreed to lose. Any others stay. Absent: none is spared."
            ),
        ]
        | UnsetType
    ) = UNSET


class CountKept(Struct, tag_field="type", tag="count_kept"):
    id: int
    target: Target


class KeptCount(Struct, tag_field="type", tag="kept_count"):
    id: int
    passages: int
    pages: (
        Annotated[int, Meta(description="Those whose reading would go. Absent for a word or a period.")]
        | UnsetType
    ) = UNSET
    names: (
        Annotated[
            list[str],
            Meta(
                description="The site as it is understood and its editions that are not subdomains, or the parts of a compound word, which each go."
            ),
        ]
        | UnsetType
    ) = UNSET
    summarized: (
        Annotated[
            int,
            Meta(
                description="Articles that would lose stored key points, or a word of their title. Absent for none."
            ),
        ]
        | UnsetType
    ) = UNSET
    forms: (
        Annotated[list[str], Meta(description="For a word: the spellings that count as it.")] | UnsetType
    ) = UNSET
    holding: (
        Annotated[list[HoldingPassage], Meta(description="For a word: the latest 200 of the passages.")]
        | UnsetType
    ) = UNSET


Request: TypeAlias = (
    GetProfile
    | FindWord
    | Mute
    | SetFading
    | GetRetention
    | SetRetention
    | Forget
    | CountKept
    | CountOutsideChanges
)


class ProfileShown(Struct, tag_field="type", tag="profile"):
    id: int
    overview: Overview


Reply: TypeAlias = (
    ProfileShown
    | WordFound
    | Retention
    | Forgotten
    | KeptCount
    | ProfileStatus
    | ProfileChanged
    | OutsideChanges
)
