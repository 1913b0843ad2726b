from typing import ClassVar

from gardenpath.cy_ext.system import Configuration, System
from gardenpath.trees.sentence import Sentence

class Oracle:
    serves: ClassVar[tuple[str, ...]]
    takes_constraints: ClassVar[bool]
    is_dynamic: ClassVar[bool]
    system: System
    length: int
    def __init__(self, system: System, gold: Sentence) -> None: ...
    def costs(self, state: Configuration) -> dict[int, int]: ...
    def derivation(self) -> list[int]: ...
