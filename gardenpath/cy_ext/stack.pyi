from typing import Any

import numpy as np
from numpy.typing import NDArray

from gardenpath.cy_ext.slots import SlotWeights
from gardenpath.cy_ext.system import System

class StackWeights:
    slots: SlotWeights
    system: System
    generative: bool
    def __init__(
        self,
        slots: SlotWeights,
        layers: Any,
        labels: NDArray[np.float32],
        empty: NDArray[np.float32],
    ) -> None: ...
    def run(self, searches: list[Any], projected: NDArray[np.float32]) -> None: ...
