"""The base of the scorers that answer the search from torch, a batch of states at a time."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from gardenpath.cy_ext.search import Search
from gardenpath.cy_ext.slots import slot_rows
from gardenpath.cy_ext.system import System
from gardenpath.decoding.decoder import Projected


class States:
    """Some states of some searches, which are keyed by their sentence's column in the batch."""

    def __init__(
        self, searches: list[Search], numbers: dict[int, list[int]], device: torch.device
    ) -> None:
        self._searches, self._numbers, self._device = searches, numbers, device

    def rows(self, n_vectors: int) -> Tensor:
        """[states, slots], as `sum_slots` takes them."""
        numbers = [self._numbers.get(column, []) for column in range(len(self._searches))]
        return torch.from_numpy(slot_rows(self._searches, numbers, n_vectors)).to(self._device)

    def __iter__(self) -> Iterator[tuple[int, Search, list[int]]]:
        return ((i, self._searches[i], own) for i, own in self._numbers.items())


class StepwiseScorer(nn.Module):
    generative = False

    def __init__(self, system: System, project: nn.Linear) -> None:
        super().__init__()
        self.system, self.project = system, project

    def forward(self, projected: Tensor, states: States) -> Tensor:
        """The scores of all actions: [states, actions]."""
        raise NotImplementedError

    @torch.no_grad()
    def run(self, searches: list[Any], projected: Projected) -> None:
        device = self.project.weight.device
        vectors = torch.from_numpy(projected).to(device)
        pending: dict[int, list[int]] = {column: [] for column in range(len(searches))}
        while pending := {i: states for i in pending if (states := searches[i].pending())}:
            scores = self(vectors, States(searches, pending, device)).numpy(force=True)
            for column, states in pending.items():
                searches[column].advance(scores[: len(states)])
                scores = scores[len(states) :]
