"""How a generative model draws a word, in torch: first its group, and then the word in it."""

import numpy as np
import torch
from torch import Tensor, nn

from gardenpath.scorers.vocabulary import Vocabulary


class WordDrawing(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        super().__init__()
        self.vocabulary, sizes = vocabulary, np.array(vocabulary.sizes)
        self.groups = nn.Linear(size, len(sizes))
        self.words = nn.Linear(size, int(sizes.sum()))
        self._group_of = np.repeat(np.arange(len(sizes)), sizes)
        self._starts = sizes.cumsum() - sizes
        places = np.arange(sizes.max())
        self._members = np.where(places < sizes[:, None], self._starts[:, None] + places, -1)

    def forward(self, hidden: Tensor, words: list[str]) -> Tensor:
        """Minus the log-probability of the words, each under its row of `hidden`."""
        numbers = np.array(list(map(self.vocabulary.number, words)))
        groups = self._group_of[numbers]
        # Laid out by group, all the rows take one batched product.
        order, counts = groups.argsort(), np.bincount(groups, minlength=len(self._members))
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order)) - np.repeat(counts.cumsum() - counts, counts)
        most, places = int(counts.max()), numbers - self._starts[groups]
        rows, group, place, members = (
            torch.from_numpy(array).to(hidden.device)
            for array in (groups * most + ranks, groups, places, self._members)
        )
        laid_out = hidden.new_zeros(len(members) * most, hidden.shape[1]).index_copy(
            0, rows, hidden
        )
        known = members.clamp(min=0)
        weights = self.words.weight.index_select(0, known.flatten()).unflatten(0, known.shape)
        bias = self.words.bias.gather(0, known.flatten()).view_as(known).where(members >= 0, -1e4)
        scores = laid_out.unflatten(0, (-1, most)) @ weights.mT
        scores = scores.flatten(0, 1).index_select(0, rows) + bias.index_select(0, group)
        loss = nn.functional.cross_entropy(scores, place, reduction="sum")
        return loss + nn.functional.cross_entropy(self.groups(hidden), group, reduction="sum")
