"""What a model knows of roles: the lexicon's candidates, two classifiers, and the reranker."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gardenpath.roles.pairs import Pair

ROLES = "roles.json"
Floats = NDArray[np.float32]


def hashed(features: Iterable[str], size: int) -> list[int]:
    """A saved model depends on these numbers."""
    return [zlib.crc32(feature.encode(errors="replace")) % size for feature in features]


@dataclass(frozen=True)
class Labeller:
    roles: list[str]
    #: The roles that a node may have, the likeliest first. None at all overrides a later key's.
    candidates: dict[str, list[str]]
    #: The classifiers share a hidden layer. Output 0 identifies an argument; the roles follow.
    table: Floats
    output: Floats
    bias: Floats
    reranker: Floats

    @classmethod
    def from_saved(cls, data: bytes, weight: Any) -> "Labeller":
        arrays = (weight(f"roles.{name}") for name in ("table", "output", "bias", "reranker"))
        described = json.loads(data)
        found = cls(described["roles"], described["candidates"], *arrays)
        if found.output.shape != (len(found.bias), found.table.shape[1]) or not (
            len(found.bias) == 1 + len(found.roles) > 1 and len(found.table) and len(found.reranker)
        ):
            raise ValueError("the weights for roles do not fit each other")
        return found

    def to_bytes(self) -> bytes:
        described = {"roles": self.roles, "candidates": self.candidates}
        return json.dumps(described, separators=(",", ":")).encode()

    def __call__(self, pair: Pair, features: tuple[str, ...]) -> str | None:
        hidden = self.table.take(hashed(features, len(self.table)), 0).sum(0)
        scores = self.output.dot(np.maximum(hidden, 0)) + self.bias
        return self.roles[scores[1:].argmax()] if scores[0] > 0 else None

    def candidates_for(self, keys: Iterable[str]) -> list[str]:
        return next((self.candidates[key] for key in keys if key in self.candidates), [])
