"""en-rnng's perplexity and F1, beside an LSTM language model: python -m bench.language_model

The language model has en-rnng's recipe, words and encoder, but every tree is flat and there is no
stack. So it has one derivation for a sentence, and its probabilities are exact.
"""

import time
from collections.abc import Iterable, Iterator

import gardenpath as gp
from bench.corpora import gold_trees
from bench.recipes import RECIPES
from bench.report import headline, print_table
from bench.runs import trained
from bench.teachers import taught
from gardenpath.cy_ext.search import best_items
from gardenpath.decoding.decoder import trees_from
from gardenpath.metrics.surprisal import measures, surprisal_of_the_end


def flat(trees: Iterable[gp.PhraseTree]) -> Iterator[gp.PhraseTree]:
    return (gp.PhraseTree(tree.words, [], tree.tags) for tree in trees)


def lstm() -> gp.Parser:
    recipe = RECIPES["en-rnng"] | {"scorer": "slots"}
    labelled = flat(taught("mrg", recipe.pop("teachers"))["labelled"])
    files = tuple(flat(gold_trees(split, "mrg")) for split in ("train", "dev"))
    return trained("lstm-language-model", files, labelled=labelled, **recipe)


def row(name: str, parser: gp.Parser, beam: int) -> list[str]:
    """One search gives both the tree and the probability."""

    def run(batch: list[gp.Sentence]) -> list[tuple[gp.PhraseTree, float]]:
        projected, tags = parser.encode(batch)
        searches = parser.decoder.search(batch, projected, beam)
        bits = [
            sum(word.surprisal for word in measures(s, 0, s.length)) + surprisal_of_the_end(s)
            for s in searches
        ]
        return list(
            zip(trees_from(parser.system, batch, *best_items(searches), tags), bits, strict=True)
        )

    gold, started = gold_trees("test", "mrg"), time.process_time()
    trees, bits = zip(*parser.in_batches(run, gold, beam), strict=True)
    seconds, words = time.process_time() - started, sum(map(len, gold))
    f1 = f"{headline(gold, trees):.1f}" if parser.system.n_labels > 1 else ""
    return [
        name,
        str(beam),
        f1,
        f"{2 ** (sum(bits) / (words + len(gold))):.1f}",
        f"{words / seconds:,.0f}",
    ]


if __name__ == "__main__":
    rnng = gp.load("en-rnng")
    rows = [row("`en-rnng`", rnng, 100), row("`en-rnng`", rnng, 10), row("LSTM", lstm(), 1)]
    print_table(["model", "beam", "F1", "perplexity", "words/s"], rows)
