from collections.abc import Iterable
from typing import Any, ClassVar

from gardenpath.trees.codec import Codec

class System:
    name: ClassVar[str]
    codec_type: ClassVar[type[Codec]]
    moves: ClassVar[tuple[str, ...]]
    slot_counts: ClassVar[tuple[int, int]]
    stack_is_open: ClassVar[bool]
    scorers: ClassVar[tuple[str, ...] | None]
    defaults: ClassVar[dict[str, Any]]
    drawing_moves: ClassVar[tuple[str, str] | None]
    generative_beam: ClassVar[int]
    draws_last: ClassVar[bool]
    word_move: int
    end_move: int
    codec: Codec
    n_moves: int
    n_labels: int
    n_actions: int
    n_word_slots: int
    n_value_slots: int
    n_values: int
    def __init__(self, codec: Codec) -> None: ...
    def start(self, words: Iterable[str]) -> Configuration: ...
    def action_name(self, action: int) -> str: ...
    def transition_name(self, actions: list[int]) -> str: ...
    def show_stack(self, state: Configuration) -> list[str]: ...

class Configuration:
    system: System
    words: list[str]
    def legal(self) -> list[int]: ...
    def apply(self, action: int) -> Configuration: ...
    @property
    def is_final(self) -> bool: ...
    @property
    def mid_transition(self) -> bool: ...
    @property
    def consumed(self) -> int: ...
    @property
    def components(self) -> int: ...
    @property
    def stack(self) -> list[tuple[int, int]]: ...
    @property
    def predicted(self) -> list[bool]: ...
    @property
    def tree(self) -> Any: ...
