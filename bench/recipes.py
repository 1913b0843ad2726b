"""Train a bundled model on EWT and on model-labelled text, and copy it into the package.

    python -m bench.recipes en-dep

A run that was stopped goes on where it left off.
"""

import sys
from dataclasses import replace

import gardenpath as gp
from bench.corpora import RUNS, ewt, layer_of
from bench.runs import score, trained
from bench.teachers import taught
from gardenpath.metrics.evaluation import HEADLINE
from gardenpath.model import BUNDLED, Model

_SMALL = {"embedding_size": 96, "hidden_size": 96, "gold_repeats": 2, "batch_words": 1200}
_FAST = _SMALL | {
    "teachers": {"fine-tuned": 1_500_000}, "most_features": 36_000, "coupled": True,
    "hidden_size": 128, "dropout": 0.06, "learning_rate": 0.01, "tag_weight": 0.2,
}  # fmt: skip
_WHOLE = _FAST | {"layers": 3, "lstm_size": 80, "hint_weight": 4.0, "speech": 0.3}
_GENERATIVE = _SMALL | {
    "teachers": {"frozen": 680_000}, "lstm_size": 192, "speech": 0.0, "dropout": 0.1,
    "hint_weight": 0.0,
}  # fmt: skip
RECIPES = {
    "en-dep": _WHOLE | {"system": "arc-eager", "epochs": 8},
    "en-con": _WHOLE
    | {"system": "shift-reduce", "epochs": 5}
    | {"teachers": {"frozen": 930_000, "thawed": 2_000_000}},
    "en-dep-stream": _FAST
    | {"system": "arc-eager", "delay": 1, "lstm_size": 144, "beam": 8, "epochs": 5}
    | {"hint_weight": 2.0, "speech": 0.25},
    "en-con-stream": _SMALL
    | {"system": "in-order", "oracle": "dynamic", "delay": 1, "lstm_size": 160, "epochs": 5}
    | {"teachers": {"frozen": 930_000}, "most_features": 34_000}
    | {"dropout": 0.08, "hint_weight": 0.0},
    "en-rnng": _GENERATIVE
    | {"system": "rnng", "most_features": 24_000, "vocabulary_size": 8_000, "epochs": 6},
    "en-pltag": _GENERATIVE | {"system": "pltag", "most_features": 20_000, "epochs": 6},
}
FAST = "en-dep", "en-con", "en-dep-stream", "en-con-stream"


def student(name: str) -> gp.Parser:
    recipe = RECIPES[name].copy()
    recipe |= taught(layer_of(recipe["system"]), recipe.pop("teachers"))
    if recipe["system"] == "pltag":
        recipe["files"] = ewt("train", "srl"), ewt("dev", "srl")
        recipe["dependencies"] = [ewt("train"), ewt("dev")]
    return trained(name, keep_checkpoint=True, **recipe)


def bundle(name: str, model: Model) -> None:
    """With the test scores that `gardenpath models` lists."""
    for old in (BUNDLED / name).glob("*"):
        if old.name != "README.md":
            old.unlink()
    model.save(BUNDLED / name)
    test, parser = ewt("test", layer_of(model.system.name)), gp.load(BUNDLED / name)
    by_beam = {beam: round(score(parser, test, beam), 2) for beam in {1, 8, parser.width(None)}}
    scores = {"greedy": by_beam[1], "beam_8": by_beam[8], "default": by_beam[parser.width(None)]}
    found = {"test": {"metric": HEADLINE[model.system.codec.kind]} | scores}
    replace(model, provenance=model.provenance | found).save(BUNDLED / name)


if __name__ == "__main__":
    student(sys.argv[1])
    bundle(sys.argv[1], Model.load(RUNS / sys.argv[1]))
