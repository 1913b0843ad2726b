"""AdamW, with a rate for each part of a network that rises and then falls to zero."""

import torch

from gardenpath.scorers.network import TRANSFORMER, Network
from gardenpath.training.settings import Settings

WARM_UP = 0.03  # of the run
_TRANSFORMER_WARM_UP = 0.1  # the gradients that a new scorer sends it are mostly noise
_LARGEST_GRADIENT = 1.0
_WORD_VECTORS = "encoder.embedding."


class Optimizer(torch.optim.AdamW):
    def __init__(self, network: Network, settings: Settings) -> None:
        narrowing, own, self._transformer = (list[torch.Tensor]() for _ in range(3))
        for name, weight in network.named_parameters():
            if not weight.requires_grad:
                continue
            if name.startswith(TRANSFORMER):
                self._transformer.append(weight)
            elif network.architecture.pretrained and name.startswith(_WORD_VECTORS):
                # At the full rate its vectors grow until they saturate the LSTM's gates.
                narrowing.append(weight)
            else:
                own.append(weight)
        # A checkpoint numbers the weights in this order.
        groups = [
            {"params": weights, "peak": rate, "warm_up": warm_up}
            for weights, rate, warm_up in (
                (narrowing, settings.pretrained_learning_rate, WARM_UP),
                (own, settings.learning_rate, WARM_UP),
                (self._transformer, settings.pretrained_learning_rate, _TRANSFORMER_WARM_UP),
            )
            if weights
        ]
        super().__init__(groups, betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True)

    def update(self, done: float) -> None:
        """Use up the gradients, with this share of the run done."""
        if self._transformer:
            torch.nn.utils.clip_grad_norm_(self._transformer, _LARGEST_GRADIENT, foreach=True)
        for group in self.param_groups:
            group["lr"] = group["peak"] * min((done + 1e-3) / group["warm_up"], 1 - done)
        self.step()
        self.zero_grad()
