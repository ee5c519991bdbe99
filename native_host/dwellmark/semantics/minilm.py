"""The default source of word vectors: all-MiniLM-L6-v2 (Apache-2.0), run once over the vocabulary."""

import hashlib
import os
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_MODEL, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_SHA256 = {
    _MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_BATCH_WORDS = 128


def _model_file(name: str) -> Path:
    """From DWELLMARK_MODELS, the hub's cache, or the hub."""
    folder = os.environ.get("DWELLMARK_MODELS")
    if folder and (given := Path(folder, Path(name).name)).exists():
        return given
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(_REPOSITORY, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(_REPOSITORY, name))
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise DwellmarkError(
            f"cannot fetch {_REPOSITORY} from huggingface.co ({type(error).__name__}); "
            "run `dwellmark install` again when you are online",
            "model_unavailable",
        ) from error


def _checked_file(name: str) -> str:
    path = _model_file(name)
    if hashlib.sha256(path.read_bytes()).hexdigest() != _SHA256[name]:
        raise DwellmarkError(
            f"{path} is not the expected model file; delete it and try again", "model_unavailable"
        )
    return str(path)


def embed(words: Sequence[str], progress: Callable[[int, int], None]) -> Floats:
    os.environ.update(
        ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1"
    )
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(_checked_file(_TOKENIZER))
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = onnxruntime.InferenceSession(_checked_file(_MODEL), options, providers=["CPUExecutionProvider"])
    pieces = [tokenizer.encode(word).ids for word in words]
    vectors = np.zeros((len(words), model.get_outputs()[0].shape[-1]), dtype=np.float32)
    done = 0
    # Words of one length go together, so that none is padded.
    by_length = sorted(range(len(words)), key=lambda row: len(pieces[row]))
    for _, group in groupby(by_length, key=lambda row: len(pieces[row])):
        rows = list(group)
        for first in range(0, len(rows), _BATCH_WORDS):
            batch = rows[first : first + _BATCH_WORDS]
            ids = np.array([pieces[row] for row in batch], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[batch] = model.run(None, inputs)[0].mean(axis=1)
            done += len(batch)
            progress(done, len(words))
    return vectors
