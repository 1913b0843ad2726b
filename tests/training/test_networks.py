"""Every encoder, scorer and system without transitions, from training to a loaded model."""

import json
import pickle
import shutil
import sys

import numpy as np
import pytest

import gardenpath as gp
from gardenpath.model import Model
from gardenpath.registry import TRAINABLE
from gardenpath.training import losses
from gardenpath.training.building import build_network, plan_network
from gardenpath.training.examples import Examples
from gardenpath.training.loop import Loop
from gardenpath.training.settings import Settings
from tests import own_modules
from tests.toy import TINY, conllu, from_brackets, from_conllu, toy_treebank, write
from tests.training.test_train import same_weights, score

FAST = TINY | {"attention_size": 32, "epochs": 5, "learning_rate": 0.015}


def trained(folder, name, tiny, **options):
    kind = TRAINABLE[name].codec_type.kind
    options = {key: tiny.get(value, value) for key, value in options.items()}
    train, dev = toy_treebank(kind, 150), toy_treebank(kind, 6, seed=1)
    return gp.train(train, dev, folder, system=name, **FAST | options)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("arc-eager", {"encoder": "attention"}),
        ("in-order", {"encoder": "attention", "delay": 1}),
        ("arc-eager", {"encoder": "tiny-roberta", "pretrained_learning_rate": 0.003}),
        ("attach-juxtapose", {"encoder": "tiny-gpt2", "frozen": True, "delay": 1, "epochs": 8}),
        ("arc-eager", {"coupled": True, "layers": 2}),
        ("in-order", {"coupled": True, "delay": 1}),
        ("arc-eager", {"scorer": "stack"}),
        ("in-order", {"scorer": "stack"}),
        ("attach-juxtapose", {"scorer": "gcn"}),
        ("chart", {}),
        ("learned-tags", {"codes": 8, "epochs": 8}),
    ],
    ids=str,
)
def test_each_learns_a_small_language(tmp_path, tiny, name, options):
    parser = trained(tmp_path, name, tiny, **options)
    test = toy_treebank(parser.system.codec.kind, 40, seed=2)
    assert score(parser, test) > 97
    assert score(pickle.loads(pickle.dumps(parser)), test, beam=3) > 97
    assert [len(tree) for tree in parser.parse_many([[], ["kulo"], ["?"] * 300])] == [0, 1, 300]
    sure = [
        c for tree in parser.parse_many(test[:5], confidence=True) for c in tree.scores.confidences
    ]
    assert sum(sure) / len(sure) > 0.7


@pytest.mark.parametrize("frozen", [True, False])
def test_a_saved_pretrained_model_stands_alone(tmp_path, tiny, frozen):
    source = shutil.copytree(tiny["tiny-gpt2"].removeprefix("hf:"), tmp_path / "source")
    options = {"encoder": f"hf:{source}", "frozen": frozen, "epochs": 1}
    parser = trained(tmp_path / "model", "arc-eager", tiny, **options)
    from gardenpath.scorers.transformer import fetch

    original = fetch(str(source))[1].h[0].mlp.c_fc.weight
    shutil.rmtree(source)
    loaded = gp.load(tmp_path / "model")
    words = ["kulo", "vela", "tomi"]
    assert (loaded.delay, loaded.parse(words)) == (0, parser.parse(words))
    now = loaded.encoder.encoder.embedding.transformer.h[0].mlp.c_fc.weight
    assert now.equal(original) == frozen
    more = from_conllu(conllu("kulo/2/nsubj tomi/0/root zap/2/discourse")) * 20
    options = {"init": tmp_path / "model", "learning_rate": 0.02, "threads": 1, "verbose": False}
    assert score(gp.train(more, more[:1], tmp_path / "tuned", epochs=12, **options), more) == 100


def test_a_pretrained_encoder_does_not_saturate_the_lstm_above_it(tmp_path, tiny):
    parser = trained(tmp_path, "arc-eager", tiny, encoder="tiny-roberta", frozen=True)
    vectors = parser.encoder.encoder.embedding([["kulo", "vela", "mano", "tomi"]], 4, None)
    assert vectors.std() < 1.5  # over 2 if the narrowing layer learns at the full rate


def test_a_frozen_encoder_thaws_and_then_serves_another_parser(tmp_path, tiny, toy_model):
    def weight(parser):
        return parser.encoder.encoder.embedding.transformer.h[0].mlp.c_fc.weight

    frozen = trained(tmp_path / "a", "arc-eager", tiny, encoder="tiny-gpt2", frozen=True, epochs=1)
    trees = toy_treebank("dependency", 150)
    options = {"init": tmp_path / "a", "epochs": 2, "threads": 1, "verbose": False}
    assert weight(gp.train(trees, trees[:9], tmp_path / "still", **options)).equal(weight(frozen))
    thawed = gp.train(trees, trees[:9], tmp_path / "b", frozen=False, **options)
    assert not weight(thawed).equal(weight(frozen))
    options = {"encoder": f"hf:{tmp_path / 'b'}", "frozen": True, "epochs": 1}
    assert weight(trained(tmp_path / "c", "in-order", tiny, **options)).equal(weight(thawed))
    with pytest.raises(gp.UsageError, match="a parser without a pretrained encoder"):
        trained(tmp_path / "d", "in-order", tiny, encoder=f"hf:{toy_model}")


@pytest.mark.parametrize(
    ("name", "options"), [("in-order", {"scorer": "gcn"}), ("chart", {}), ("learned-tags", {})]
)
def test_fine_tuning_adds_labels_to_any_scorer(tmp_path, tiny, name, options):
    trained(tmp_path / "old", name, tiny, epochs=1, **options)
    more = from_brackets("(S (NP (NOUN kulo)) (NEW (VERB tomi) (X zap)))") * 40
    options = {"init": tmp_path / "old", "learning_rate": 0.02, "threads": 1, "verbose": False}
    assert score(gp.train(more, more[:1], tmp_path / "new", epochs=6, **options), more) == 100


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("arc-eager", {"encoder": "attention", "scorer": "stack"}),
        ("in-order", {"encoder": "tiny-gpt2", "scorer": "gcn", "delay": 1}),
        ("chart", {"encoder": "tiny-roberta"}),
        ("learned-tags", {"encoder": "tests.own_modules:RunningMean"}),
    ],
    ids=str,
)
def test_bfloat16_gives_about_the_same_loss(tiny, monkeypatch, name, shape):
    shape = {key: tiny.get(value, value) for key, value in shape.items()}
    trees, settings = toy_treebank(TRAINABLE[name].codec_type.kind, 8), Settings(system=name)
    plan = plan_network(trees, settings, shape, None, shape["encoder"])
    network = build_network(trees, trees, settings, plan).eval()
    batch = Examples(trees, network, settings).batch(range(8), np.random.default_rng(0))
    found = []
    for has_it in (False, True):
        monkeypatch.setattr(losses, "has_bfloat16", lambda _, has_it=has_it: has_it)
        loss = losses.batch_loss(network, batch, losses.Stage(False, 1, 0, 0.0, 0.5))
        loss.backward()
        found.append(loss.item())
    assert found[0] != found[1] == pytest.approx(found[0], rel=0.02)


def test_a_pretrained_run_resumes(tmp_path, tiny, monkeypatch):
    options, update = {"encoder": "tiny-roberta", "epochs": 2}, Loop.update
    trained(tmp_path / "whole", "arc-eager", tiny, **options)

    def interrupted(loop, *arguments):
        if loop.progress.epoch == 1 and loop.progress.batch == 3:
            raise KeyboardInterrupt
        update(loop, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Loop, "update", interrupted)
        trained(tmp_path / "broken", "arc-eager", tiny, **options)
    trained(tmp_path / "broken", "arc-eager", tiny, resume=True, **options)
    assert same_weights(tmp_path / "whole", tmp_path / "broken")


def test_own_code_is_imported_only_when_it_is_allowed(tmp_path, tiny, cli, monkeypatch):
    shutil.copy(own_modules.__file__, tmp_path / "mine.py")
    options = {"encoder": "mine:RunningMean", "scorer": own_modules.Linear, "epochs": 1}
    expected = trained("model", "arc-eager", tiny, **options).parse(["kulo", "tomi"])
    monkeypatch.delitem(sys.modules, "mine")
    for allow in ([], ["mine:RunningMean"], ["mine:Peeking", own_modules.Linear]):
        with pytest.raises(gp.ModelError, match="If you trust it, add --allow"):
            gp.load("model", allow=allow)
    with pytest.raises(gp.ModelError, match="--allow"):
        gp.train(toy_treebank("dependency", 5), None, "tuned", init="model")
    assert "mine" not in sys.modules
    flags = "--allow", "mine:RunningMean", "--allow", "tests.own_modules:Linear"
    found = cli("parse", "-m", "model", "--from", "tokens", *flags, stdin="kulo tomi").stdout
    assert from_conllu(found) == [expected]


def test_the_codes_command(tmp_path, tiny, cli):
    trained("model", "learned-tags", tiny, codes=4, epochs=2)
    trees = toy_treebank("phrase", 20)
    found = json.loads(
        cli("codes", write(tmp_path / "a.mrg", trees), "-m", "model", "--json").stdout
    )
    assert 1 < len(found) <= Model.load("model").architecture.codes == 4
    assert sum(usage["count"] for usage in found.values()) == sum(map(len, trees))
    for usage in found.values():
        assert any(f"[{word}]" in usage["contexts"][0] for word in usage["words"])
    assert cli("codes", "a.mrg", "-m", "model").stdout.startswith("tag ")
    step = cli("stream", "-m", "model", "--from", "tokens", stdin="kulo tomi\n").stdout.split("\n")[
        0
    ]
    assert str(json.loads(step)["codes"][0][1]) in found
    assert "no learned tags" in cli("codes", "a.mrg", "-m", "en-con", fails=True).stderr
    for arguments in (["incrementality"], ["parse", "--nbest", "2"]):
        assert "no transitions" in cli(*arguments, "a.mrg", "-m", "model", fails=True).stderr


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("arc-eager", {"scorer": "gcn"}, "needs a tree with open nodes"),
        ("shift-reduce", {"scorer": "gcn"}, "needs a tree with open nodes"),
        ("arc-eager", {"scorer": "stack", "beam": 4}, "slots scorer"),
        ("arc-eager", {"scorer": "spans"}, "unknown scorer"),
        ("arc-eager", {"codes": 8}, "learned-tags"),
        ("arc-eager", {"frozen": True}, "only a pretrained encoder"),
        ("arc-eager", {"encoder": "tiny-roberta", "delay": 1}, "reads the whole sentence"),
        ("arc-eager", {"encoder": "hf:/no/such/folder"}, "cannot be loaded"),
        ("arc-eager", {"encoder": "nowhere:Nothing"}, "cannot be imported"),
        ("arc-eager", {"encoder": own_modules.Peeking, "delay": 0}, "looks at later words"),
        ("arc-eager", {"encoder": own_modules.Linear}, "failed on a trial batch"),
        ("chart", {"delay": 1}, "needs the whole sentence"),
        ("chart", {"scorer": "stack"}, "takes no --scorer"),
        ("chart", {"oracle": "static"}, "takes no --oracle"),
        ("learned-tags", {"encoder": "bilstm"}, "reads left to right"),
        ("learned-tags", {"encoder": "tiny-roberta"}, "reads the whole sentence"),
    ],
    ids=str,
)
def test_what_cannot_work_is_refused_before_training(tmp_path, tiny, name, options, message):
    with pytest.raises(gp.UsageError, match=message):
        trained(tmp_path / "model", name, tiny, **options)
    assert not (tmp_path / "model").exists()
