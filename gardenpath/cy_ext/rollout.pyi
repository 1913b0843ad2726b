from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from gardenpath.cy_ext.oracle import Oracle
from gardenpath.cy_ext.sampling import SampledSearch

class Verdict(IntEnum):
    ILLEGAL = 0
    COSTLY = 1
    BEST = 2

class Rollout(SampledSearch):
    lessons: list[int]
    drawings: list[int]
    visited: int
    @staticmethod
    def along(oracle: Oracle, explore: bool, seed: int, generative: bool = False) -> Rollout: ...
    def verdict_array(self) -> NDArray[np.uint8]: ...
