"""A stack LSTM over composed subtrees (after Dyer et al. 2015), added to the slot scorer.

A subtree's vector is a layer over its label, its first and last children, and their mean. The LSTM
reads the stack of those, and of the open nodes, from the bottom up. Only what the asked states
need is computed, a level at a time across all their sentences.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from gardenpath.cy_ext.schedule import from_scratch
from gardenpath.scorers.slots import SlotClassifier


class StackScorer(SlotClassifier):
    n_more = 1  # the word as a leaf

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        size = self.size
        # Rows: no label, and each label of an arc in both directions. Columns: open, and finished.
        self.labels = nn.Parameter(0.1 * torch.randn(1 + 2 * self.system.n_labels, 2, size))
        self.compose = nn.Linear(3 * size, size)
        self.lstm = nn.LSTMCell(size, size)
        # A generative model is exported to int8, where all inputs must stay within [-1, 1].
        self.empty = nn.Parameter(torch.zeros(2 * size), requires_grad=not self.drawing)
        self.read = nn.Linear(3 * size, size, bias=False)

    def composed(self, labels: Tensor, children: Tensor) -> Tensor:
        return (self.labels[:, 1].index_select(0, labels) + self.compose(children)).tanh()

    def pushed(self, relations: Tensor, inputs: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        """`inputs` are a subtree's vector, and the output of the entry below."""
        subtrees, below = inputs.chunk(2, 1)
        return self.lstm(subtrees + self.labels[:, 0].index_select(0, relations), (below, cells))

    def compiled(self, stack_layers: Any = None) -> Any:
        def on_arrays(layer: Any) -> Callable[..., Any]:
            @torch.no_grad()
            def run(*arrays: Any) -> Any:
                found = layer(*(torch.from_numpy(a).to(self.empty.device) for a in arrays))
                if isinstance(found, Tensor):
                    return found.numpy(force=True)
                return [tensor.numpy(force=True) for tensor in found]

            return run

        compose, push, read = map(on_arrays, (self.composed, self.pushed, self.read.forward))
        return super().compiled(SimpleNamespace(compose=compose, push=push, read=read))

    def before_relu(
        self, projected: Tensor, searches: list[Any], states: list[list[int]]
    ) -> Tensor:
        leaves = projected[:, :, -self.size :]
        summary = self.summarise(leaves, searches, states)
        return super().before_relu(projected, searches, states) + summary

    def summarise(self, words: Tensor, searches: list[Any], states: list[list[int]]) -> Tensor:
        """words: [words, sentences, size]. Returns [states, size]."""
        arrays, n_levels = from_scratch(searches, states)
        flat = torch.from_numpy(np.concatenate([a.ravel() for a in arrays])).to(words.device).long()
        parts = flat.split([array.size for array in arrays])
        leaves, *levels, asked = (p.view(a.shape) for p, a in zip(parts, arrays, strict=True))
        subtrees = self._subtrees(words, leaves, levels[: 2 * n_levels])
        outputs = self._entries(subtrees, levels[2 * n_levels :])
        read = [outputs.index_select(0, asked[:, 0]), _rows(subtrees, asked[:, 1:]).flatten(1)]
        return self.read(self.dropout(torch.cat(read, 1)))

    def _subtrees(self, words: Tensor, leaves: Tensor, levels: list[Tensor]) -> Tensor:
        column, word, label = leaves.T
        table = torch.cat([self.labels[:, 0], words.flatten(0, 1)])
        rows = (len(self.labels) + word * words.shape[1] + column).where(word >= 0, label + 1)
        found = torch.cat([self.empty[None, : self.size], table.index_select(0, rows).tanh()])
        for nodes, children in zip(levels[::2], levels[1::2], strict=True):
            label, count = nodes.T
            vectors, ends = found.index_select(0, children), count.cumsum(0)
            parents = torch.repeat_interleave(count, output_size=len(children))
            sums = vectors.new_zeros(len(nodes), self.size).index_add(0, parents, vectors)
            outer = _rows(vectors, torch.stack([ends - count, ends - 1], 1)).flatten(1)
            composed = self.composed(label + 1, torch.cat([outer, sums / count[:, None]], 1))
            found = torch.cat([found, composed])
        return found

    def _entries(self, subtrees: Tensor, levels: list[Tensor]) -> Tensor:
        hidden, cells = self.empty[None].chunk(2, 1)
        outputs = [hidden]
        if levels:
            inputs = subtrees.index_select(0, torch.cat(levels)[:, 0]).split(list(map(len, levels)))
            for own, (_, relation, below) in zip(
                inputs, (level.T for level in levels), strict=True
            ):
                both = torch.cat([own, hidden.index_select(0, below)], 1)
                hidden, cells = self.pushed(relation + 1, both, cells.index_select(0, below))
                outputs.append(hidden)
        return torch.cat(outputs)


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)
