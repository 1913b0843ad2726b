"""Training and parsing on a GPU, where there is one."""

import pytest
import torch

import gardenpath as gp
from gardenpath.metrics.evaluation import HEADLINE
from gardenpath.registry import TRAINABLE
from tests.toy import TINY, toy_treebank

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
RECIPES = {
    "slots": {"system": "arc-eager"},
    "beam": {"system": "in-order", "delay": 1, "beam": 4},
    "attention": {"system": "shift-reduce", "encoder": "attention", "attention_size": 32},
    "stack": {"system": "arc-standard", "scorer": "stack", "oracle": "static"},
    "gcn": {"system": "attach-juxtapose", "scorer": "gcn", "oracle": "static"},
    "rnng": {"system": "rnng"},
    "pltag": {"system": "pltag"},
    "chart": {"system": "chart"},
    "learned-tags": {"system": "learned-tags", "codes": 8},
    "tiny-roberta": {"system": "arc-eager", "learning_rate": 0.01},
    "tiny-gpt2": {"system": "in-order", "frozen": True, "learning_rate": 0.01},
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_model_learns_on_the_gpu_and_parses_alike_on_the_cpu(name, tiny, tmp_path):
    recipe = TINY | RECIPES[name] | ({"encoder": tiny[name]} if name in tiny else {})
    kind = TRAINABLE[recipe["system"]].codec_type.kind
    trees, test = toy_treebank(kind, 200), toy_treebank(kind, 40, seed=1)
    on_cpu = gp.train(trees, None, tmp_path, device="cuda", epochs=3, dropout=0.0, **recipe)
    found = list(gp.load(tmp_path, "cuda").parse_many(test))
    assert gp.evaluate(test, found)[HEADLINE[kind]] > 70
    assert gp.evaluate(found, on_cpu.parse_many(test))[HEADLINE[kind]] > 95
