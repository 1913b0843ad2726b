"""Fits a user's own torch modules into a network. docs/extending.md gives their interfaces."""

from typing import Any

import torch
from torch import Tensor, nn

from gardenpath.cy_ext.slots import table_rows
from gardenpath.cy_ext.system import System
from gardenpath.errors import UsageError
from gardenpath.plugins import path_of
from gardenpath.scorers.dropout import PooledDropout
from gardenpath.scorers.encoder import Context
from gardenpath.scorers.settings import Architecture
from gardenpath.scorers.stepwise import States, StepwiseScorer

_TRIAL_WORDS = 6


class OwnLayers(Context):
    def __init__(self, kind: type, input_size: int, architecture: Architecture, dropout: float):
        super().__init__()
        self.dropout = PooledDropout(dropout)
        words, lengths = torch.randn(_TRIAL_WORDS, 2, input_size), torch.full([2], _TRIAL_WORDS)
        self.module, whole = _tried(kind, (input_size, architecture), (words, lengths))
        if whole.dim() != 3 or whole.shape[:2] != words.shape[:2]:
            raise UsageError(f"{path_of(kind)} must return [words, sentences, size]")
        self.size = whole.shape[2]
        if architecture.delay is not None:
            with torch.no_grad():
                prefix = self.module(words[:-2], lengths - 2)
            if not torch.allclose(prefix, whole[:-2], atol=1e-4):
                raise UsageError(f"{path_of(kind)} looks at later words, so it cannot have a delay")
        self.train()

    def forward(self, vectors: Tensor, lengths: Tensor) -> list[Tensor]:
        return [self.dropout(self.module(vectors, lengths))]

    def step(self, vector: Tensor, memory: Any) -> tuple[Tensor, Any]:
        """The module has no memory, so it reads the whole prefix again."""
        prefix = vector[None] if memory is None else torch.cat([memory, vector[None]])
        return self.module(prefix, torch.tensor([len(prefix)], device=prefix.device))[-1], prefix


class OwnScorer(StepwiseScorer):
    def __init__(self, kind: type, system: System, input_size: int, size: int) -> None:
        super().__init__(system, nn.Linear(input_size, size))
        words = torch.randn(2, system.n_word_slots, size)
        values = torch.zeros(2, system.n_value_slots, dtype=torch.int64)
        self.module, scores = _tried(kind, (size, system), (words, values))
        if scores.shape != (2, system.n_actions):
            raise UsageError(f"{path_of(kind)} must return [states, system.n_actions]")
        self.train()

    def forward(self, projected: Tensor, states: States) -> Tensor:
        system, n_words = self.system, self.system.n_word_slots
        word_rows, value_rows = (
            states.rows(n_words).long().split([n_words, system.n_value_slots], 1)
        )
        word = (word_rows - table_rows(system)).div(n_words, rounding_mode="floor")
        words = projected.flatten(0, 1)[word.clamp(min=0)].where(word[..., None] >= 0, 0)
        return self.module(words, (value_rows - n_words) % system.n_values)


def _tried(
    kind: type, arguments: tuple[Any, ...], inputs: tuple[Tensor, ...]
) -> tuple[Any, Tensor]:
    """The module and what it returns, so that a fault shows before training starts."""
    try:
        module = kind(*arguments).eval()
        with torch.no_grad():
            return module, module(*inputs).float()
    except Exception as error:  # whatever the user's code raises
        raise UsageError(f"{path_of(kind)} failed on a trial batch: {error!r}") from error
