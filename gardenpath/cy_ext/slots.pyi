from typing import Any

import numpy as np
from numpy.typing import NDArray

from gardenpath.cy_ext.layer import Layer
from gardenpath.cy_ext.scorer import Scorer
from gardenpath.cy_ext.system import System

WIDEST: int
WIDTH_MULTIPLE: int

def table_rows(system: System) -> int: ...

class SlotWeights:
    word_size: int
    width: int
    n_vectors: int
    generative: bool
    system: System
    def __init__(
        self,
        system: System,
        table: NDArray[np.float32],
        output: Layer,
        drawing: tuple[Layer, Layer, list[int]] | None = None,
        n_more: int = 0,
    ) -> None: ...
    def run(self, searches: list[Any], projected: NDArray[np.float32]) -> None: ...

class SlotScorer(Scorer):
    def __init__(self, weights: SlotWeights, projected: NDArray[np.float32]) -> None: ...
    def score_rows(self, states: NDArray[np.int32]) -> list[list[float]]: ...

def slot_rows(
    searches: list[Any], states: list[list[int]], n_vectors: int
) -> NDArray[np.int32]: ...
