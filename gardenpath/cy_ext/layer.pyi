import numpy as np
from numpy.typing import NDArray

class Layer:
    width: int
    n_outputs: int
    def __init__(self, weight: NDArray[np.float32], bias: NDArray[np.float32]) -> None: ...
