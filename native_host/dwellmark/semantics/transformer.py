"""Runs an ONNX model with MiniLM's architecture, which the sentence encoder and the reranker share."""

import importlib
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import TypeVar

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.concurrency import checkpoint
from dwellmark.errors import DwellmarkError

_BATCH_TOKENS = 256  # larger batches are no quicker, and hold up a checkpoint
_MOST_THREADS = 4

Item = TypeVar("Item")
Result = TypeVar("Result")


def load_runtime() -> ModuleType:
    """onnxruntime, with its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        runtime = importlib.import_module("onnxruntime")
    except (ImportError, OSError) as error:
        cure = (
            "Install Microsoft's Visual C++ Redistributable, then run `dwellmark install`"
            if sys.platform == "win32"
            else "Install Dwellmark again"
        )
        raise DwellmarkError(
            f"The sentence encoder's library, onnxruntime, does not load ({error}). {cure}.",
            "model_unavailable",
        ) from error
    runtime.disable_telemetry_events()  # Windows ignores the variable
    return runtime


class Transformer:
    """Several threads may use it at once."""

    def __init__(self, path: Path) -> None:
        onnxruntime = load_runtime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches side by side use the cores better than one batch does
        options.enable_cpu_mem_arena = False  # it would keep the largest batch's memory for good
        self._session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])

    def run(
        self, rows: Sequence[list[int]], outputs: list[str], first_tokens: int | None = None
    ) -> tuple[list[Floats], Bools]:
        """The outputs for rows of token ids, and which of their places are not padding.

        In a row that is a pair of texts, the second starts after `first_tokens`.
        """
        lengths = np.array([len(row) for row in rows])
        places = np.arange(lengths.max())
        mask = places < lengths[:, None]
        ids = np.zeros(mask.shape, np.int64)
        ids[mask] = np.concatenate(rows)
        is_second = mask & (places >= (first_tokens or len(places)))
        inputs = {
            "input_ids": ids,
            "attention_mask": mask.astype(np.int64),
            "token_type_ids": is_second.astype(np.int64),
        }
        return self._session.run(outputs, inputs), mask


def batched(sizes: Mapping[Item, int], most_padding: int) -> list[list[Item]]:
    """Groups items of about one size in tokens."""
    batches: list[list[Item]] = []
    for item in sorted(sizes, key=sizes.__getitem__):
        last, size = batches[-1] if batches else [], sizes[item]
        if last and (len(last) + 1) * size <= _BATCH_TOKENS and size - sizes[last[0]] <= most_padding:
            last.append(item)
        else:
            batches.append([item])
    return batches


def side_by_side(work: Callable[[Item], Result], batches: Sequence[Item]) -> Iterator[Result]:
    """The results in order, worked out on several cores."""
    width = min(_MOST_THREADS, os.cpu_count() or 1)
    with ThreadPoolExecutor(width) as threads:
        # Queue only a few batches ahead, so that the threads soon idle when the caller pauses.
        started = deque(threads.submit(work, batch) for batch in batches[:width])
        for number in range(len(batches)):
            if number + width < len(batches):
                started.append(threads.submit(work, batches[number + width]))
            yield started.popleft().result()
            checkpoint()
