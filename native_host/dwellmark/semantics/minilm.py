"""The files of all-MiniLM-L6-v2 (Apache-2.0): fetching them once, and keeping a checked copy."""

import os

from dwellmark.errors import DwellmarkError
from dwellmark.fetching import OnProgress, not_saved
from dwellmark.paths import encoder_dir, private_dir, write_private
from dwellmark.semantics.hub import HubFile, HubModel

MODEL, TOKENIZER = "model_quantized.onnx", "tokenizer.json"
LAST_LAYER, FOURTH_LAYER = "last_hidden_state", "/encoder/layer.3/output/LayerNorm/Add_1_output_0"

ENCODER = HubModel(
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files={
        MODEL: HubFile(f"onnx/{MODEL}", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
        TOKENIZER: HubFile(TOKENIZER, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    },
)
# Concatenated protocol buffers are merged when parsed. These bytes are the ONNX message `graph { output {
# name: FOURTH_LAYER } }`, so appending them gives the model a second output.
_APPENDED = {MODEL: b"\x3a\x34\x62\x32\x0a\x30" + FOURTH_LAYER.encode(), TOKENIZER: b""}


def is_kept() -> bool:
    return all(os.path.isfile(encoder_dir() / name) for name in ENCODER.files)  # noqa: PTH113  # never raises


def is_intact() -> bool:
    return all(map(_is_intact, ENCODER.files))


def is_fetched() -> bool:
    """Whether `keep_model` would succeed without a download."""
    return all(_is_intact(name) or ENCODER.on_disk(name) for name in ENCODER.files)


def keep_model(*, download: bool, progress: OnProgress | None = None) -> None:
    """Put each file that is missing or damaged in our cache, so that the host needs no DWELLMARK_MODELS."""
    for name in [name for name in ENCODER.files if not _is_intact(name)]:
        if not (data := ENCODER.on_disk(name)) and not download:
            raise DwellmarkError(
                "the sentence encoder is missing; run `dwellmark install`", "model_unavailable"
            )
        data = data or ENCODER.download(name, progress)
        try:
            write_private(private_dir(encoder_dir()) / name, data + _APPENDED[name])
        except OSError as error:
            raise not_saved("The sentence encoder", error) from error


def _is_intact(name: str) -> bool:
    try:
        data = (encoder_dir() / name).read_bytes()
    except OSError:
        return False
    return data.endswith(_APPENDED[name]) and ENCODER.files[name].matches(data.removesuffix(_APPENDED[name]))
