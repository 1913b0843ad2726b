"""Scores every span's labels, and finds the best tree with CKY (Stern et al. 2017).

A span is the sum of four projected words, those on both sides of both edges, and a vector for its
width. Having no label scores zero. Each span is trained by itself, with a softmax over its labels.
"""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from gardenpath.cy_ext.chart import LONGEST, best_spans
from gardenpath.decoding.decoder import Encoded, Projected, trees_from
from gardenpath.scorers.dropout import PooledDropout
from gardenpath.transitions.charts import Chart
from gardenpath.trees.constraints import Constrained
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence

Spans = NDArray[np.int64]
"""[spans, 3]: the sentence's column, the start and the end."""
_WIDTHS = torch.tensor([1, 2, 3, 4, 5, 7, 10, 15, 23, 39])
_SPANS_AT_ONCE = 4096  # so that they stay in the cache
_GIVEN_GAIN = 1e4


def all_spans(lengths: list[int]) -> Spans:
    """Sentence by sentence, in the order that `best_spans` takes."""
    edges = {length: np.stack(np.triu_indices(length + 1, 1), 1) for length in set(lengths)}
    return np.concatenate([np.insert(edges[n], 0, column, 1) for column, n in enumerate(lengths)])


def place_of(start: int, end: int, length: int) -> int:
    """Where a span stands among those of its sentence."""
    return start * length - start * (start - 1) // 2 + end - start - 1


class SpanScorer(nn.Module):
    longest, default_beam = LONGEST, 1

    def __init__(self, system: Chart, input_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.system = system
        self.project = nn.Linear(input_size, 4 * size, bias=False)
        self.outside = nn.Parameter(torch.zeros(2, size))
        self.widths = nn.Embedding(len(_WIDTHS) + 1, size)
        nn.init.zeros_(self.widths.weight)
        self.dropout = PooledDropout(dropout)
        self.output = nn.Linear(size, len(system.codec.labels))
        # Most spans are no phrase, and the labels come in order of frequency. A network that had to
        # learn those odds first would saturate the layers below.
        ranks = torch.arange(self.output.out_features).clamp(min=1)
        self.output.bias = nn.Parameter(-3 - 1.6 * ranks.log())

    def edges(self, projected: Tensor, lengths: list[int]) -> tuple[Tensor, Tensor]:
        """[words, sentences, size] for a span that starts with each word, and for one that ends."""
        first, before, last, after = projected.chunk(4, 2)
        word = torch.arange(len(projected), device=projected.device)[:, None, None]
        is_last = word + 1 >= word.new_tensor(lengths)[:, None]
        return (
            first + before.roll(1, 0).where(word > 0, self.outside[0]),
            last + after.roll(-1, 0).where(~is_last, self.outside[1]),
        )

    def hidden(self, edges: tuple[Tensor, Tensor], spans: Spans) -> Tensor:
        starts, ends = edges
        column, start, end = torch.from_numpy(spans).to(starts.device).T
        vectors = self.widths(torch.bucketize(end - start, _WIDTHS.to(starts.device)))
        for table, word in ((starts, start), (ends, end - 1)):
            vectors = vectors + table.flatten(0, 1).index_select(0, word * table.shape[1] + column)
        return vectors.relu()

    def forward(self, edges: tuple[Tensor, Tensor], spans: Spans) -> Tensor:
        """[spans, labels]. Label 0 stands for none."""
        scores = self.output(self.dropout(self.hidden(edges, spans)))
        return nn.functional.pad(scores[:, 1:], (1, 0))

    def scores(self, projected: Projected, lengths: list[int], spans: Spans) -> Iterator[Tensor]:
        """As `forward`, for a few spans at a time."""
        edges = self.edges(torch.from_numpy(projected).to(self.outside.device), lengths)
        for first in range(0, max(len(spans), 1), _SPANS_AT_ONCE):
            yield self(edges, spans[first : first + _SPANS_AT_ONCE])

    @torch.no_grad()
    def best_labels(
        self, projected: Projected, lengths: list[int], spans: Spans
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """Each span's best score and label, which are both 0 if it is best left without."""
        best = [scores.max(1) for scores in self.scores(projected, lengths, spans)]
        gains, labels = (torch.cat(parts).numpy(force=True) for parts in zip(*best, strict=True))
        return gains, labels

    def decode(self, sentences: list[Sentence], encoded: Encoded, beam: int) -> list[Tree]:
        """The search is exact, so a beam changes nothing."""
        lengths = list(map(len, sentences))
        spans = all_spans(lengths)
        gains, labels = self.best_labels(encoded[0], lengths, spans)
        chosen: list[int] = []
        first, ends = 0, []
        for sentence, length in zip(sentences, lengths, strict=True):
            own = gains[first : first + length * (length + 1) // 2]
            if isinstance(sentence, Constrained):
                own[[place_of(*span, length) for span in sentence.brackets()]] = _GIVEN_GAIN
            chosen += [first + place for place in best_spans(own, length)]
            ends.append(len(chosen))
            first += len(own)
        items = np.column_stack([spans[chosen, 1:], labels[chosen]]).astype(np.int32)
        return trees_from(self.system, sentences, items.tobytes(), ends, encoded[1])

    @torch.no_grad()
    def shares(self, trees: list[Tree], projected: Projected) -> list[list[float]]:
        numbers = {label: number for number, label in enumerate(self.system.codec.labels)}
        parts = [(column, *part) for column, tree in enumerate(trees) for part in tree.parts()]
        spans = np.array([part[:3] for part in parts], np.int64).reshape(-1, 3)
        rows = torch.cat(list(self.scores(projected, list(map(len, trees)), spans))).softmax(1)
        found: list[list[float]] = [[] for _ in trees]
        for (column, _, _, label), row in zip(parts, rows.numpy(force=True), strict=True):
            found[column].append(float(row[numbers[label]]) if label in numbers else 0.0)
        return found
