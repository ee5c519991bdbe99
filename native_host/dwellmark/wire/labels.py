# Generated from shared/labels.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

Link: TypeAlias = Annotated[list[str | int], Meta(max_length=2, min_length=2)]


Quotation: TypeAlias = Annotated[str, Meta(min_length=1)]


Index: TypeAlias = Annotated[int, Meta(ge=0)]


class CommentLabel(Struct):
    kind: Literal["correction", "objection", "question", "addition", "agreement", "answer", "other"]
    worth: Annotated[int, Meta(ge=0, le=2)]
    about: Annotated[list[Index | Quotation], Meta(description="The sentences that it responds to.")]


Indexes: TypeAlias = list[Index]


Place: TypeAlias = Annotated[
    Indexes | Quotation, Meta(description="A line of the text: its start and end, or a quotation from it.")
]


class PointLabel(Struct):
    weight: Annotated[int, Meta(ge=1, le=2)]
    any: Annotated[list[Place], Meta(description="Each tells the point by itself.", min_length=1)]


class TurnLabel(Struct):
    claim: Annotated[list[Place], Meta(description="What misleads if it is shown alone.", min_length=1)]
    any: Annotated[list[Place], Meta(description="Each corrects the claim by itself.", min_length=1)]


class QuestionLabel(Struct):
    question: str
    any: Annotated[list[Place], Meta(description="Each answers it. Empty if the document does not.")]


class Labels(Struct):
    points: (
        Annotated[
            list[PointLabel],
            Meta(
                description="What a press must tell. Needs `main` and `turns`, which may be empty.",
                min_length=1,
            ),
        ]
        | UnsetType
    ) = UNSET
    main: (
        Annotated[
            list[Indexes | Quotation],
            Meta(
                description="With `points`: the places that state the main point. Without: those sentences, in the form of `gold`."
            ),
        ]
        | UnsetType
    ) = UNSET
    turns: list[TurnLabel] | UnsetType = UNSET
    questions: list[QuestionLabel] | UnsetType = UNSET
    comments: (
        Annotated[dict[str, CommentLabel], Meta(description="By the comment's id, for every comment.")]
        | UnsetType
    ) = UNSET
    gold: (
        Annotated[
            list[Indexes],
            Meta(description="The key sentences: one list of sentence indexes for each labeller."),
        ]
        | UnsetType
    ) = UNSET
    junk: Annotated[list[Indexes], Meta(description="Boilerplate, in the form of `gold`.")] | UnsetType = (
        UNSET
    )
    links: (
        Annotated[
            list[Link], Meta(description="A comment's id, and the index of a sentence that it is about.")
        ]
        | UnsetType
    ) = UNSET
    quotes: (
        Annotated[
            dict[str, list[Indexes]],
            Meta(description="By the comment's id: the start and end of each quotation in its text."),
        ]
        | UnsetType
    ) = UNSET
