"""Training and parsing on a GPU, where there is one."""

import pytest
import torch

import gardenpath as gp
from gardenpath.metrics.evaluation import HEADLINE
from gardenpath.registry import TRAINABLE
from tests.toy import TINY, toy_treebank, write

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
    parser = gp.load(tmp_path, "cuda")
    found = list(parser.parse_many(test))
    assert gp.evaluate(test, found)[HEADLINE[kind]] > 70
    assert gp.evaluate(found, on_cpu.parse_many(test))[HEADLINE[kind]] > 95
    if parser.delay is not None:
        streamed = [pushed(parser.stream(), tree.words) for tree in test]
        assert gp.evaluate(found, streamed)[HEADLINE[kind]] > 95


def pushed(stream, words):
    for word in words:
        stream.push(word)
    return stream.finish()


def test_the_commands_distil_and_parse_on_the_gpu(cli, toy_model, tmp_path):
    trees = toy_treebank("dependency", 200)
    write(tmp_path / "gold.conllu", trees)
    (tmp_path / "text.txt").write_text("\n".join(" ".join(tree.words) for tree in trees))
    (tmp_path / "small.toml").write_text("lstm_size = 24\ncoupled = true\nepochs = 2\n")
    cli(
        "distil", "text.txt", "--from", "tokens", "--teacher", toy_model, "--train", "gold.conllu",
        "--config", "small.toml", "--out", "student", "--device", "cuda",
    )  # fmt: skip
    cli("parse", "gold.conllu", "-m", "student", "--device", "cuda", "-o", "found.conllu")
    assert gp.evaluate("gold.conllu", "found.conllu")["las"] > 90
