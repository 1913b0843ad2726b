"""Learned incremental tags (Kitaev, Lu and Klein 2022).

Each word's vector from a left-to-right encoder snaps to the nearest of a few codes. A bidirectional
read-out sees the codes alone, and a chart finds the tree.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from gardenpath.decoding.decoder import Encoded, Projected
from gardenpath.scorers.chart import SpanScorer
from gardenpath.scorers.lstm import LstmLayers
from gardenpath.scorers.settings import Architecture
from gardenpath.transitions.charts import Chart
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence

# In few dimensions the codes cover the vectors closely, so snapping changes them little.
_CODE_SIZE = 16
# Shares of the run: vectors pass as they are until the first, and as codes from the second on.
_SNAPPING_STARTS, _SNAPPING_ENDS = 0.15, 0.45
_DECAY = 0.97
_COMMITMENT = 0.1
_SAMPLE_BATCHES = 16
_K_MEANS_ROUNDS = 20


class CodeScorer(nn.Module):
    codebook: Tensor
    usage: Tensor  # all zero until the codebook is started

    def __init__(self, system: Chart, input_size: int, shape: Architecture, dropout: float) -> None:
        super().__init__()
        self.system = system
        self.project = nn.Sequential(
            nn.Linear(input_size, _CODE_SIZE), nn.LayerNorm(_CODE_SIZE, elementwise_affine=False)
        )
        self.register_buffer("codebook", torch.randn(shape.codes, _CODE_SIZE))
        self.register_buffer("usage", torch.zeros(shape.codes))
        size = shape.hidden_size
        self.widen = nn.Sequential(nn.Linear(_CODE_SIZE, size), nn.Tanh())
        self.read_out = LstmLayers(size, size, 2, False, dropout / 2)
        self.spans = SpanScorer(system, self.read_out.size, size, dropout / 2)
        self.longest, self.default_beam = self.spans.longest, 1
        self._recent: list[Tensor] = []

    def nearest(self, vectors: Tensor) -> Tensor:
        return (self.codebook.square().sum(1) - 2 * vectors @ self.codebook.T).argmin(-1)

    def read(self, vectors: Tensor, lengths: list[int]) -> Tensor:
        """The span scorer's projected words."""
        counts = torch.tensor(lengths, device=vectors.device)
        return self.spans.project(self.read_out(self.widen(vectors), counts)[-1])

    def snap(self, vectors: Tensor, lengths: list[int], done: float) -> tuple[Tensor, Tensor]:
        """In training: the vectors, moved towards their codes, and a loss that keeps them near."""
        word = torch.arange(len(vectors), device=vectors.device)[:, None]
        is_word = word < word.new_tensor(lengths)
        self._learn_codebook(vectors.detach()[is_word], done)
        if not self.usage.any():
            return vectors, vectors.new_zeros(())
        gap = self.codebook[self.nearest(vectors.detach())] - vectors
        blend = min(max((done - _SNAPPING_STARTS) / (_SNAPPING_ENDS - _SNAPPING_STARTS), 0), 1)
        # The gradient passes straight through the snap.
        return vectors + blend * gap.detach(), _COMMITMENT * gap[is_word].square().mean(1).sum()

    def _learn_codebook(self, words: Tensor, done: float) -> None:
        if self.usage.any():
            counts, sums = self._assigned(words)
            totals = _DECAY * self.usage[:, None] * self.codebook + (1 - _DECAY) * sums
            self.usage.lerp_(counts, 1 - _DECAY).clamp_(min=1e-6)
            self.codebook[counts > 0] = (totals / self.usage[:, None])[counts > 0]
            return
        self._recent = [*self._recent[1 - _SAMPLE_BATCHES :], words]
        if done >= _SNAPPING_STARTS:
            sample = torch.cat(self._recent)
            self.codebook.copy_(sample[torch.randint(len(sample), [len(self.codebook)])])
            for _ in range(_K_MEANS_ROUNDS):
                counts, sums = self._assigned(sample)
                self.codebook[counts > 0] = (sums / counts[:, None])[counts > 0]
            self.usage.fill_(1)

    def _assigned(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """How many of the words each code has, and their sum."""
        codes = self.nearest(words)
        counts = torch.bincount(codes, minlength=len(self.codebook)).float()
        return counts, torch.zeros_like(self.codebook).index_add(0, codes, words)

    def codes(self, projected: Projected) -> NDArray[np.int64]:
        return self.nearest(torch.from_numpy(projected).to(self.codebook.device)).numpy(force=True)

    @torch.no_grad()
    def _read_codes(self, projected: Projected, lengths: list[int]) -> Projected:
        return self.read(self.codebook[self.codes(projected)], lengths).numpy(force=True)

    def decode(self, sentences: list[Sentence], encoded: Encoded, beam: int) -> list[Tree]:
        projected = self._read_codes(encoded[0], list(map(len, sentences)))
        return self.spans.decode(sentences, (projected, encoded[1]), beam)

    def shares(self, trees: list[Tree], projected: Projected) -> list[list[float]]:
        return self.spans.shares(trees, self._read_codes(projected, list(map(len, trees))))
