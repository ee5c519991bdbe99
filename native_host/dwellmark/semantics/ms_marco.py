"""The weights of ms-marco-MiniLM-L6-v2 (Apache-2.0): fetching them once, and keeping a checked model."""

import hashlib
import os
from pathlib import Path

from dwellmark.fetching import OnProgress
from dwellmark.paths import cache_dir, encoder_dir, private_dir, write_private
from dwellmark.semantics import minilm
from dwellmark.semantics.hub import HubFile, HubModel

WEIGHTS = "ms-marco-MiniLM-L6-v2.safetensors"
RELEVANCE, FIFTH_LAYER = (
    "relevance",
    "/encoder/layer.4/output/LayerNorm/Add_1_output_0",
)  # the model's outputs

RERANKER = HubModel(
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="c5ee24cb16019beea0893ab7796b1df96625c6b8",
    files={
        WEIGHTS: HubFile(
            "model.safetensors", "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"
        )
    },
)


def model_path() -> Path:
    return cache_dir() / "reranker-ms-marco-1" / "model.onnx"


def is_kept() -> bool:
    return os.path.isfile(model_path())  # noqa: PTH113  # never raises


def is_intact() -> bool:
    try:
        with model_path().open("rb") as model:
            return hashlib.file_digest(model, "sha256").digest() == _checksum_path().read_bytes()
    except OSError:
        return False


def keep_model(progress: OnProgress | None = None) -> None:
    """Fetch and convert it, unless a sound copy is kept. Progress is in bytes."""
    if is_intact():
        return
    from dwellmark.semantics.grafting import grafted

    minilm.keep_model(download=True)
    weights = RERANKER.on_disk(WEIGHTS) or RERANKER.download(WEIGHTS, progress)
    model = grafted((encoder_dir() / minilm.MODEL).read_bytes(), weights, RELEVANCE, FIFTH_LAYER)
    private_dir(model_path().parent)
    write_private(_checksum_path(), hashlib.sha256(model).digest())
    write_private(model_path(), model)


def _checksum_path() -> Path:
    return model_path().with_suffix(".sha256")
