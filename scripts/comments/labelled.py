"""Posts whose comments are labelled with their kind, their worth and the sentences that they are about."""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

# Model-labelled, one line for each post: {"id": ..., "comments": {comment id: [kind, worth, about]}}.
LABELS = Path(__file__).with_name("labels.jsonl.gz")


def read_labelled(paths: Iterable[Path]) -> Iterator[dict[str, Any]]:
    """The records that have `labels.comments`, or get them from ours. Each keeps its labelled comments."""
    ours = {line["id"]: line["comments"] for line in _lines(LABELS)}
    for record in (record for path in paths for record in _lines(path)):
        labels = (record.get("labels") or {}).get("comments") or {
            name: dict(zip(("kind", "worth", "about"), label, strict=True))
            for name, label in ours.get(record["id"], {}).items()
        }
        if comments := [comment for comment in record["comments"] if comment["id"] in labels]:
            yield record | {"comments": comments, "labels": {"comments": labels}}


def _lines(path: Path) -> list[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
