"""Two layers of graph convolution over the partial tree (after Yang and Deng 2020).

A layer gives each node relu(A own + B parent + C mean of the children). The action depends on the
innermost open node, the target, so the second layer is computed there alone, and the first at its
neighbours. A node starts as its label and one word: the first if it is open, or else the last.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gardenpath.cy_ext.forest import Forest, forest_of
from gardenpath.cy_ext.search import Search
from gardenpath.cy_ext.slots import table_rows
from gardenpath.cy_ext.system import System
from gardenpath.scorers.dropout import PooledDropout
from gardenpath.scorers.slots import sum_slots
from gardenpath.scorers.stepwise import States, StepwiseScorer

NONE = -1
# Only the last children count, so that a step takes constant time however wide a node is.
_CHILDREN = 6
_OWN, _PARENT, _CHILD = range(3)
Start = tuple[int, int]
"""A node's word and label."""
_NO_NODE = NONE, NONE


class Neighbourhood(NamedTuple):
    """All that a node's first layer depends on."""

    column: int
    own: Start
    parent: Start
    children: tuple[Start, ...]


class GcnScorer(StepwiseScorer):
    """A projected word has a vector for each word slot, and then one for each of three roles."""

    def __init__(self, system: System, input_size: int, size: int, dropout: float) -> None:
        self.size, self.n_vectors = size, system.n_word_slots + 3
        super().__init__(system, nn.Linear(input_size, self.n_vectors * size, bias=False))
        self.table = nn.Parameter(0.05 * torch.randn(table_rows(system), size))
        self.dropout = PooledDropout(dropout)
        self.output = nn.Linear(size, system.n_actions)
        # The first layer's three matrices are already in these, and in the projected words.
        self.labels = nn.Parameter(0.1 * torch.randn(1 + system.n_labels, 3, size))
        self.second = nn.Linear(3 * size, size)
        self.read = nn.Linear(size, size, bias=False)

    def forward(self, projected: Tensor, states: States) -> Tensor:
        slots = sum_slots(self.table, projected, states.rows(self.n_vectors))
        summary = self.summarise(projected.unflatten(2, (self.n_vectors, self.size)), states)
        return self.output(self.dropout((slots + summary).relu()))

    def summarise(self, vectors: Tensor, states: States) -> Tensor:
        nodes: dict[Neighbourhood, int] = {}
        members: list[int] = []
        offsets = []
        for column, search, numbers in states:
            forest = forest_of(search)
            for number in numbers:
                for group in _around_target(column, search, forest, number):
                    offsets.append(len(members))
                    members += [nodes.setdefault(node, len(nodes)) for node in group]
        first = self.dropout(self._first_layer(vectors, list(nodes)))
        indices = (torch.tensor(values, device=first.device) for values in (members, offsets))
        around = nn.functional.embedding_bag(next(indices), first, next(indices), mode="mean")
        return self.read(self.second(around.view(-1, 3 * self.size)).relu())

    def _first_layer(self, vectors: Tensor, nodes: list[Neighbourhood]) -> Tensor:
        terms: list[int] = []
        offsets = []
        for column, own, parent, children in nodes:
            offsets.append(len(terms) // 5)
            terms += (column, _OWN, 1, *own, column, _PARENT, 1, *parent)
            for child in children:
                terms += (column, _CHILD, len(children), *child)
        columns, roles, among, words, labels = (
            torch.tensor(terms, device=vectors.device).view(-1, 5).T
        )
        starts = torch.tensor(offsets, device=vectors.device)

        def summed(rows: Tensor, table: Tensor, weights: Tensor) -> Tensor:
            return nn.functional.embedding_bag(
                rows, table.flatten(0, -2), starts, mode="sum", per_sample_weights=weights
            )

        word_rows = (words.clamp(0) * vectors.shape[1] + columns + 1) * self.n_vectors + roles - 3
        of_words = summed(word_rows, vectors, (words != NONE) / among)
        return (of_words + summed((labels + 1) * 3 + roles, self.labels, 1 / among)).relu()


def _around_target(
    column: int, search: Search, forest: Forest, number: int
) -> list[list[Neighbourhood]]:
    """The target, its parent, and its children."""

    def starts(subtrees: list[int]) -> tuple[Start, ...]:
        return tuple([forest.subtree(subtree)[1:3] for subtree in subtrees[-_CHILDREN:]])

    state = search.record(number)
    if not state.depth:
        return [[Neighbourhood(column, _NO_NODE, _NO_NODE, ())], [], []]
    target, outer = (state.position, state.label), search.record(state.below)
    parent = outer.position, outer.label
    children = _last_subtrees(forest, number, state.position, state.consumed)
    groups = [
        [Neighbourhood(column, target, parent, starts(children))],
        [],
        [
            Neighbourhood(column, (word, label), target, starts(below))
            for _, word, label, below in map(forest.subtree, children)
        ],
    ]
    if outer.depth:
        above = search.record(outer.below)
        siblings = starts(_last_subtrees(forest, state.below, parent[0], state.position))
        grandparent = above.position, above.label
        groups[1] = [Neighbourhood(column, parent, grandparent, (*siblings, target)[-_CHILDREN:])]
    return groups


def _last_subtrees(forest: Forest, state: int, start: int, end: int) -> list[int]:
    """The last finished ones that begin in this span, from left to right."""
    found: list[int] = []
    for subtree, _, is_open in forest.stack(state):
        first = forest.subtree(subtree)[0]
        if len(found) == _CHILDREN or (not is_open and first < start):
            break
        if not is_open and first < end:
            found.append(subtree)
    return found[::-1]
