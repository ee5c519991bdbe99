"""The encoder's vectors for one page's comments, so that no text is encoded twice."""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.semantics.encoder import DIMENSIONS, Encoder

_MOST_VECTORS = 2000  # 6 MB


class RememberedVectors:
    """A least-recently-used cache of vectors. It keeps hashes of the texts, never the texts."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._vectors: dict[int, Floats] = {}  # by the text's hash, the last used last

    def encode(self, texts: Sequence[str]) -> Floats:
        found = {text: self._vectors[hash(text)] for text in texts if hash(text) in self._vectors}
        missing = [text for text in dict.fromkeys(texts) if text not in found]
        found.update(zip(missing, map(np.copy, self.encoder.encode(missing)), strict=True))
        used = {hash(text): vector for text, vector in found.items()}
        unused = [item for item in self._vectors.items() if item[0] not in used]
        self._vectors = dict([*unused, *used.items()][-_MOST_VECTORS:])
        return np.array([found[text] for text in texts], np.float32).reshape(-1, 2, DIMENSIONS)
