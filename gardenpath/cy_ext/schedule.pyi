from typing import Any

import numpy as np
from numpy.typing import NDArray

def from_scratch(
    searches: list[Any], states: list[list[int]]
) -> tuple[list[NDArray[np.int32]], int]: ...
