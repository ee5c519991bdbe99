# Generated from shared/protocol/library.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class Lesson(Struct):
    tab: int
    revision: Annotated[str, Meta(max_length=64)]
    unprompted: Annotated[
        bool,
        Meta(
            description="No summary was painted or listed on this visit, so the choice is a fair test of the ranking."
        ),
    ]


class Kept(Struct):
    uuid: str
    text: str
    before: str
    after: str
    start: int
    note: str
    kept: int
    link: Annotated[
        str,
        Meta(description="Opens the page at the passage. Empty unless its address is http, https or file."),
    ]
    page: int | UnsetType = UNSET
    elsewhere: (
        Annotated[
            bool,
            Meta(
                description="In the answer to get_kept: it was kept at a similar address, which may be another article. Show it only if it is found."
            ),
        ]
        | UnsetType
    ) = UNSET


class GetKept(Struct, tag_field="type", tag="get_kept"):
    id: int
    url: Annotated[str, Meta(max_length=65536)]
    title: Annotated[str, Meta(max_length=4096)]
    file: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")] | UnsetType = UNSET


class KeptList(Struct, tag_field="type", tag="kept"):
    id: int
    passages: list[Kept]


class EditKept(Struct, tag_field="type", tag="edit_kept"):
    id: int
    uuid: Annotated[str, Meta(max_length=64)]
    note: Annotated[
        str,
        Meta(
            description="Up to MAX_KEPT_CHARS or, if notes were joined into a longer one, the next multiple of that.",
            max_length=1000000,
        ),
    ]
    seen: (
        Annotated[
            str,
            Meta(
                description="The note that the writer started from. Whatever was saved since then stays beside the new one.",
                max_length=1000000,
            ),
        ]
        | UnsetType
    ) = UNSET


class EditTitle(Struct, tag_field="type", tag="edit_title"):
    id: int
    uuid: Annotated[str, Meta(max_length=64)]
    title: Annotated[str, Meta(max_length=4096)]


class RemoveKept(Struct, tag_field="type", tag="remove_kept"):
    id: int
    uuid: Annotated[str, Meta(max_length=64)]


class RestoreKept(Struct, tag_field="type", tag="restore_kept"):
    id: int
    uuid: Annotated[str, Meta(max_length=64)]


class ListLibrary(Struct, tag_field="type", tag="list_library"):
    id: int
    offset: Annotated[int, Meta(ge=0, le=1000000000)]
    limit: Annotated[int, Meta(ge=1, le=200)]
    site: (
        Annotated[str, Meta(description="Only sites whose name has this in it.", max_length=255)] | UnsetType
    ) = UNSET
    since: (
        Annotated[
            int,
            Meta(
                description="Only articles that were last kept from at this time or later.",
                ge=0,
                le=9007199254740991,
            ),
        ]
        | UnsetType
    ) = UNSET
    until: (
        Annotated[int, Meta(description="And before this time.", ge=0, le=9007199254740991)] | UnsetType
    ) = UNSET


class SearchLibrary(Struct, tag_field="type", tag="search_library"):
    id: int
    query: Annotated[str, Meta(max_length=500)]


AnswerKind: TypeAlias = Annotated[
    Literal["passage", "note", "key_point"], Meta(description="A note is the user's own words.")
]


FoundBy: TypeAlias = Annotated[
    Literal["words", "meaning", "reading"],
    Meta(description="reading: the profile has these words for the page, and none of its text."),
]


class KeyPoint(Struct):
    text: str
    link: str


class GetNotes(Struct, tag_field="type", tag="get_notes"):
    id: int


class Notes(Struct, tag_field="type", tag="notes"):
    id: int
    files: int
    zip: Annotated[
        str, Meta(description="One Markdown file for each article with kept passages, zipped, in Base64.")
    ]


class GetLibraryState(Struct, tag_field="type", tag="get_library_state"):
    id: int


class StoreKeyPoints(Struct, tag_field="type", tag="store_key_points"):
    id: int
    enabled: bool
    erase: (
        Annotated[bool, Meta(description="With enabled false: also erase those that are stored.")] | UnsetType
    ) = UNSET


class Backlog(Struct):
    done: int
    total: int


class Undoable(Struct):
    uuid: str
    text: str


class Trials(Struct):
    count: int
    needed: Annotated[int, Meta(description="Fewer than this say too little to be shown.")]
    with_profile: int
    without_profile: int


class ImportPart(Struct, tag_field="type", tag="import_part"):
    id: int
    upload: Annotated[int, Meta(description="The sender's number for this file.")]
    offset: Annotated[int, Meta(description="How many bytes have been sent before.", ge=0)]
    data: Annotated[str, Meta(description="In Base64.", max_length=8000000)]


class ImportFile(Struct, tag_field="type", tag="import_file"):
    id: int
    upload: int
    name: Annotated[str, Meta(description="For error messages.", max_length=4096)]
    size: Annotated[int, Meta(description="In bytes.", ge=0)]


class ImportProgress(Struct, tag_field="type", tag="import_progress"):
    upload: int
    done: int
    total: int


class ImportReport(Struct):
    summary: str
    left_out: Annotated[list[str], Meta(description="Each names a row, and says why.")]
    doubts: Annotated[list[str], Meta(description="The same, for rows that went in.")]


class LibraryChanged(Struct, tag_field="type", tag="library_changed"):
    pass


class Keep(Struct, tag_field="type", tag="keep"):
    id: int
    url: Annotated[str, Meta(max_length=65536)]
    title: Annotated[str, Meta(max_length=4096)]
    lang: Annotated[str, Meta(description="As the page declares it; may be empty or wrong.", max_length=64)]
    text: Annotated[str, Meta(max_length=10000, min_length=1)]
    before: Annotated[
        str, Meta(description="The text just before it, by which it is found again.", max_length=64)
    ]
    after: Annotated[str, Meta(max_length=64)]
    start: Annotated[int, Meta(ge=0)]
    file: Annotated[str, Meta(description="A PDF's SHA-256.", pattern="^[0-9a-f]{64}$")] | UnsetType = UNSET
    page: Annotated[int, Meta(description="Of a PDF.", ge=1)] | UnsetType = UNSET
    lesson: Lesson | UnsetType = UNSET


class LibraryAnswer(Struct):
    kind: AnswerKind
    text: Annotated[str, Meta(description="Of a long text, the sentences that answer.")]
    is_likely: Annotated[
        bool, Meta(description="False if it is merely the closest match, as always without the reranker.")
    ]
    link: Annotated[
        str, Meta(description="Opens the page there, or at a note's passage. May be empty, as a passage's.")
    ]
    url: str
    site: str
    title: str
    is_pdf: bool
    page: Annotated[int, Meta(description="Of a PDF.")] | UnsetType = UNSET
    noted_on: Annotated[str, Meta(description="The passage that a note was written on.")] | UnsetType = UNSET


class Entry(Struct):
    url: str
    site: str
    title: Annotated[str, Meta(description="Empty for a page that is known only by the profile's words.")]
    time: Annotated[int, Meta(description="When it was last kept from, or else read.")]
    is_pdf: bool
    passages: Annotated[list[Kept], Meta(description="In reading order.")]
    key_points: list[KeyPoint]
    found_by: FoundBy | UnsetType = UNSET


class LibraryState(Struct, tag_field="type", tag="library_state"):
    id: int
    passages: int
    summarized: Annotated[int, Meta(description="Articles whose key points are stored.")]
    stores_key_points: bool
    trials: Trials
    undoable: Annotated[
        list[Undoable],
        Meta(
            description="The latest first: at most 20, from the last day, and none from before anything was forgotten."
        ),
    ]
    backlog: Backlog | UnsetType = UNSET


class Imported(Struct, tag_field="type", tag="imported"):
    id: int
    report: ImportReport


Request: TypeAlias = (
    Keep
    | GetKept
    | EditKept
    | EditTitle
    | RemoveKept
    | RestoreKept
    | ListLibrary
    | SearchLibrary
    | GetNotes
    | GetLibraryState
    | StoreKeyPoints
    | ImportPart
    | ImportFile
)


class Entries(Struct, tag_field="type", tag="entries"):
    id: int
    entries: list[Entry]
    more: Annotated[bool, Meta(description="There are further ones.")]
    sought: (
        Annotated[
            list[str],
            Meta(
                description="The words of a search that were looked for, as typed: no stop words, unless it has nothing else."
            ),
        ]
        | UnsetType
    ) = UNSET
    is_question: (
        Annotated[
            bool,
            Meta(
                description="The search was for a question, so without an answer nothing stored seems to answer it."
            ),
        ]
        | UnsetType
    ) = UNSET
    answer: LibraryAnswer | UnsetType = UNSET


Reply: TypeAlias = KeptList | Entries | Notes | LibraryState | LibraryChanged | ImportProgress | Imported
