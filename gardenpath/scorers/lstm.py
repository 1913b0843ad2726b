"""Recurrent layers. Their vectors lie in [-1, 1] throughout, which int8 inference relies on."""

from itertools import zip_longest
from typing import Any

import torch
from torch import Tensor, nn

from gardenpath.scorers.dropout import PooledDropout
from gardenpath.scorers.encoder import Context


class CoupledLstm(nn.Module):
    """An LSTM that admits as much as it forgets, so it needs three gates and not four.

    Since 1 - sigmoid(x) = sigmoid(-x), it still trains in torch's fast kernel.
    """

    def __init__(self, input_size: int, units: int) -> None:
        super().__init__()
        self.units = units
        for name, weight in nn.LSTM(input_size, units).named_parameters():
            self.register_parameter(name, nn.Parameter(weight.detach()[units:].clone()))

    def forward(self, vectors: Tensor, state: Any = None) -> tuple[Tensor, Any]:
        """As `nn.LSTM`, for [words, sentences, size]."""
        weights = [torch.cat([-weight[: self.units], weight]) for weight in self.parameters()]
        state = state or [vectors.new_zeros(1, vectors.shape[1], self.units)] * 2
        found, *state = torch.lstm(vectors, state, weights, True, 1, 0, self.training, False, False)
        return found, state


class LstmLayers(Context):
    def __init__(
        self,
        input_size: int,
        units: int,
        layers: int,
        causal: bool,
        dropout: float,
        coupled: bool = False,
    ) -> None:
        super().__init__()
        self.size = units * (1 if causal else 2)
        self.dropout = PooledDropout(dropout)
        inputs = [input_size] + [self.size] * (layers - 1)
        kind = CoupledLstm if coupled else nn.LSTM
        # One module a direction: packed sequences, the usual way round padding, are slow on a CPU.
        self.rightward = nn.ModuleList(kind(size, units) for size in inputs)
        self.leftward = nn.ModuleList(kind(size, units) for size in inputs if not causal)

    def forward(self, vectors: Tensor, lengths: Tensor) -> list[Tensor]:
        if vectors.is_cuda and torch.is_autocast_enabled("cuda"):
            # cuDNN's LSTM may be given float16, in which small gradients vanish.
            with torch.autocast("cuda", enabled=False):
                return self(vectors.float(), lengths)
        mirror = _mirror(lengths, len(vectors))

        def reverse(vectors: Tensor) -> Tensor:
            return vectors.flatten(0, 1).index_select(0, mirror).view_as(vectors)

        layers = []
        for rightward, leftward in zip_longest(self.rightward, self.leftward):
            found = rightward(vectors)[0]
            if leftward:
                found = torch.cat([found, reverse(leftward(reverse(vectors))[0])], -1)
            vectors = self.dropout(found)
            layers.append(vectors)
        return layers

    def step(self, vector: Tensor, memory: Any) -> tuple[Tensor, Any]:
        states, vector = [], vector[None]
        for layer, state in zip_longest(self.rightward, memory or ()):
            vector, state = layer(vector, state)
            states.append(state)
        return vector[0], states


def _mirror(lengths: Tensor, n_words: int) -> Tensor:
    """Flat indices that reverse each sentence and leave its padding behind it."""
    word = torch.arange(n_words, device=lengths.device)[:, None]
    mirrored = torch.where(word < lengths, lengths - 1 - word, word)
    return (mirrored * len(lengths) + torch.arange(len(lengths), device=lengths.device)).flatten()
