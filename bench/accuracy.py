"""The fast bundled models' scores on EWT test: python -m bench.accuracy [NAME... | rivals]

The rows before export need the checkpoints that bench/recipes.py leaves behind.
"""

import sys
from collections.abc import Iterator

import gardenpath as gp
from bench.corpora import RUNS, ewt, gold_trees, layer_of
from bench.raw_text import raw_text
from bench.recipes import FAST, RECIPES
from bench.report import headline, print_table
from bench.runs import trained
from gardenpath.model import Model
from gardenpath.training.checkpoint import CHECKPOINT, Checkpoint

COLUMNS = {
    "conllu": ["las", "uas", "upos", "xpos", "words", "sentences"],
    "mrg": ["f1", "precision", "recall", "complete_match", "tagging"],
}
_RIVAL_EPOCHS = 14


def before_export(name: str) -> gp.Parser:
    model = Model.load(name)
    network = model.network()
    best = Checkpoint.load(RUNS / name).best  # which has the layer for hints too
    network.set_weights({key: best[key] for key in network.weights()})
    return gp.Parser(network, network.decoder(), model.language)


def rows(name: str, layer: str) -> Iterator[list[str]]:
    parser, gold = gp.load(name), gold_trees("test", layer)
    runs = {"greedy": parser.parse_many(gold), "beam 8": parser.parse_many(gold, beam=8)}
    if (RUNS / name / CHECKPOINT).exists():
        runs["greedy, before export"] = before_export(name).parse_many(gold)
    if "words" in COLUMNS[layer]:
        runs["greedy, from raw text"] = iter(parser.parse_text(raw_text(ewt("test"))))
    for title, trees in runs.items():
        scores = gp.evaluate(gold, trees)
        yield [title, *(f"{scores[column]:.2f}" for column in COLUMNS[layer])]


def rival(system: str) -> list[object]:
    """A phrase system other than that of `en-con`."""
    recipe = {"system": system, "oracle": "dynamic", "epochs": _RIVAL_EPOCHS}
    parser = trained(f"en-con-{system}", **recipe)
    gold = gold_trees("test", "mrg")
    return [system, _RIVAL_EPOCHS, f"{headline(gold, parser.parse_many(gold)):.2f}"]


if __name__ == "__main__":
    if sys.argv[1:] == ["rivals"]:
        print_table(["system", "epochs", "f1"], map(rival, ("in-order", "attach-juxtapose")))
    else:
        for name in sys.argv[1:] or FAST:
            layer = layer_of(RECIPES[name]["system"])
            print_table([name, *COLUMNS[layer]], rows(name, layer))
