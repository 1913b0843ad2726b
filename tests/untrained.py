"""Networks with large random weights, which make every word that is seen matter."""

import torch

from gardenpath.registry import TRAINABLE
from gardenpath.training.building import build_network, plan_network
from gardenpath.training.settings import Settings
from tests.toy import toy_treebank

SIZES = {"embedding_size": 16, "lstm_size": 16, "attention_size": 64, "hidden_size": 32}


def untrained_network(name, **shape):
    trees = toy_treebank(TRAINABLE[name].codec_type.kind, 20)
    allowed = [shape.get("encoder", ""), shape.get("scorer", "")]
    settings = Settings(system=name, seed=1)
    plan = plan_network(trees, settings, SIZES | shape, None, allowed)
    network = build_network(trees, trees, settings, plan).eval()
    for weight_name, weight in network.named_parameters():
        torch.nn.init.normal_(weight, std=0.0 if "bias" in weight_name else 0.6)
    return network
