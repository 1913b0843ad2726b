"""The loss that has a student predict its teacher's hints. Its layer is not kept in the model."""

import numpy as np
import torch
from torch import Tensor, nn

from gardenpath.corpus.hints import HINT_SIZE, Hints
from gardenpath.trees.files import Tree
from gardenpath.trees.speech import is_spoken, spoken_words

_SAMPLE = 2_000  # sentences


class HintLoss(nn.Module):
    mean: Tensor

    def __init__(self, hints: Hints, size: int, weight: float) -> None:
        super().__init__()
        sample = np.concatenate(list(hints.values())[:: 1 + len(hints) // _SAMPLE])
        self.register_buffer("mean", torch.from_numpy(sample.mean(0, np.float32)), persistent=False)
        self.spread = float(np.sqrt(sample.var(0).mean())) + 1e-3
        self.hints, self.weight = hints, weight
        self.guess = nn.Linear(size, HINT_SIZE)

    def forward(self, vectors: Tensor, sentences: list[list[str]]) -> Tensor:
        """vectors: [words, sentences, size]. A guess of the mean costs a word about `weight`."""
        hints = {
            c: h for c, s in enumerate(sentences) if (h := self.hints.get(tuple(s))) is not None
        }
        if not hints:
            return vectors.new_zeros(())
        rows = np.concatenate([np.arange(len(h)) * len(sentences) + c for c, h in hints.items()])
        own = vectors.flatten(0, 1).index_select(0, torch.from_numpy(rows).to(vectors.device))
        wanted = torch.from_numpy(np.concatenate(list(hints.values()))).to(self.mean)
        error = nn.functional.mse_loss(
            self.guess(own.float()), (wanted - self.mean) / self.spread, reduction="sum"
        )
        return error * (self.weight / HINT_SIZE)


def with_speech(hints: Hints, trees: list[Tree]) -> Hints:
    """The spoken copies among the trees get the hints of their words as they were written."""
    wanted = {tuple(tree.words) for tree in trees}
    spoken = {
        copy: hint[list(map(is_spoken, words))]
        for words, hint in hints.items()
        if (copy := tuple(spoken_words(words))) in wanted
    }
    return {**spoken, **hints}
