from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

N_FEATURES: int

def count_features(words: Iterable[str]) -> Counter[int]: ...

class Lexicon:
    keys: NDArray[np.uint64]
    def __init__(self, keys: ArrayLike) -> None: ...
    def __len__(self) -> int: ...
    def look_up(self, sentences: list[list[str]], at_least: int = 0) -> NDArray[np.int32]: ...

def plain_form(word: str) -> str: ...
