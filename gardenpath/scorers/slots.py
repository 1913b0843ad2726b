"""The slot scorer in torch, for training. Search runs its twin in cy_ext/slots.pyx."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from gardenpath.cy_ext.slots import slot_rows, table_rows
from gardenpath.cy_ext.system import System
from gardenpath.scorers.compiled import compiled_scorer
from gardenpath.scorers.drawing import WordDrawing
from gardenpath.scorers.dropout import PooledDropout
from gardenpath.scorers.vocabulary import Vocabulary


def sum_slots(table: Tensor, projected: Tensor, rows: Tensor) -> Tensor:
    """projected: [words, sentences, vectors * size]; rows: [states, slots]."""
    vectors = torch.cat([table, projected.view(-1, table.shape[1])])
    return nn.functional.embedding_bag(rows, vectors, mode="sum")


class SlotClassifier(nn.Module):
    #: How many vectors a projected word has besides one for each word slot.
    n_more: ClassVar[int] = 0

    def __init__(
        self,
        system: System,
        input_size: int,
        size: int,
        dropout: float,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        super().__init__()
        self.system, self.size, self.vocabulary = system, size, vocabulary
        self.n_vectors = system.n_word_slots + self.n_more
        self.dropout = PooledDropout(dropout)
        self.project = nn.Linear(input_size, self.n_vectors * size, bias=False)
        self.table = nn.Parameter(0.05 * torch.randn(table_rows(system), size))
        self.output = nn.Linear(size, system.n_actions)
        self.drawing = vocabulary and WordDrawing(vocabulary, size)

    def before_relu(
        self, projected: Tensor, searches: list[Any], states: list[list[int]]
    ) -> Tensor:
        """[states, size], given a list of states' numbers for each sentence's search."""
        rows = torch.from_numpy(slot_rows(searches, states, self.n_vectors))
        return sum_slots(self.table, projected, rows.to(projected.device))

    def hidden(self, projected: Tensor, searches: list[Any], states: list[list[int]]) -> Tensor:
        return self.dropout(self.before_relu(projected, searches, states).relu())

    def compiled(self, stack_layers: Any = None) -> Any:
        """The current weights, for the twin."""

        def weight(name: str) -> Any:
            return self.get_parameter(name).numpy(force=True)

        return compiled_scorer(self.system, weight, self.vocabulary, stack_layers)
