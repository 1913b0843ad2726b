"""What a model knows of roles: the lexicon's candidates, two classifiers, and the reranker."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gardenpath.roles.pairs import Pair

ROLES = "roles.json"
ARRAYS = "keys", "table", "output", "bias", "reranker"
Floats = NDArray[np.float32]


def hashed(features: Iterable[str]) -> Iterator[int]:
    """A saved model depends on these numbers."""
    return map(zlib.crc32, map(str.encode, features))


def rows_of(features: Iterable[str], n_rows: int) -> list[int]:
    return [key % n_rows for key in hashed(features)]


@dataclass(frozen=True)
class Labeller:
    roles: list[str]
    #: The roles that a node may have, the likeliest first. None at all overrides a later key's.
    candidates: dict[str, list[str]]
    #: The hashes of the features that have a row in the table.
    keys: NDArray[np.uint32]
    #: The classifiers share a hidden layer. Output 0 identifies an argument; the roles follow.
    table: Floats
    output: Floats
    bias: Floats
    reranker: Floats

    @classmethod
    def from_saved(cls, data: bytes, weight: Any) -> "Labeller":
        arrays = (weight(f"roles.{name}") for name in ARRAYS)
        described = json.loads(data)
        found = cls(described["roles"], described["candidates"], *arrays)
        n_outputs, (n_rows, width) = 1 + len(found.roles), found.table.shape
        shapes = found.output.shape, found.bias.shape, found.keys.shape
        if shapes != ((n_outputs, width), (n_outputs,), (n_rows,)) or not len(found.reranker):
            raise ValueError("the weights for roles do not fit each other")
        return found

    def to_bytes(self) -> bytes:
        described = {"roles": self.roles, "candidates": self.candidates}
        return json.dumps(described, separators=(",", ":")).encode()

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {key: row for row, key in enumerate(self.keys.tolist())}

    def __call__(self, pair: Pair, features: tuple[str, ...]) -> str | None:
        rows = [row for row in map(self._rows.get, hashed(features)) if row is not None]
        hidden = self.table.take(rows, 0).sum(0)
        scores = self.output.dot(np.maximum(hidden, 0)) + self.bias
        return self.roles[scores[1:].argmax()] if scores[0] > 0 else None

    def candidates_for(self, keys: Iterable[str]) -> list[str]:
        return next((self.candidates[key] for key in keys if key in self.candidates), [])
