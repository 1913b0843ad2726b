"""Accuracy against speed: python -m bench.frontier [SPACY_LAS]

Speeds are of one pass, in a fresh process, over Wikipedia text that no model has seen. A spaCy that
was trained only for timing needs the LAS of its full training as the argument.
"""

import json
import statistics
import sys
import tempfile
import time
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import gardenpath as gp
from bench.contenders import Spacy
from bench.corpora import DATA, ROOT, RUNS, ewt, gold_trees, layer_of
from bench.measure import in_new_process
from bench.peers import ROUNDS, las, run
from bench.pretrained import roberta
from bench.raw_text import raw_text
from bench.recipes import FAST
from bench.report import headline, print_table
from bench.runs import score
from gardenpath.formats import sentences_for
from gardenpath.plots import figure_at
from gardenpath.trees.files import read_lines
from gardenpath.trees.speech import as_speech, is_spoken

_SENTENCES, _SPACY_PARAGRAPHS = 3000, 1200


def speech_scores(parser: gp.Parser) -> tuple[float, float]:
    """On the words that are no punctuation: as written, and as a recogniser gives them."""
    gold = [tree for tree in gold_trees("test", layer_of(parser.system.name)) if as_speech(tree)]
    spoken = list(map(as_speech, gold))
    if gold[0].kind == "phrase":  # whose scorer leaves punctuation out anyway
        return headline(gold, parser.parse_many(gold)), headline(spoken, parser.parse_many(spoken))
    right = [
        (ours[1], ours[2].partition(":")[0]) == (theirs[1], theirs[2].partition(":")[0])
        for tree, parse in zip(gold, parser.parse_many(gold), strict=True)
        for word, theirs, ours in zip(tree.words, tree.parts(), parse.parts(), strict=True)
        if is_spoken(word)
    ]
    return 100 * statistics.mean(right), headline(spoken, parser.parse_many(spoken))


def raw_speeds(folder: Path) -> list[str]:
    """The command's whole run, start-up included, against spaCy's pipe once it is loaded."""
    lines = list(read_lines(DATA / "raw" / "stackexchange.txt.xz"))
    (folder / "raw.txt").write_text("\n".join(lines), "utf-8")
    (folder / "part.json").write_text(json.dumps(lines[-_SPACY_PARAGRAPHS:]))
    seconds = in_new_process(
        "gardenpath", "parse", folder / "raw.txt", "-o", folder / "out.conllu"
    )[0]
    words = sum(map(len, gp.read(folder / "out.conllu")))
    peer = float(in_new_process("bench.frontier", "--spacy", folder / "part.json")[1])
    scores = gp.evaluate(ewt("test"), gp.load().parse_text(raw_text(ewt("test"))))
    accuracy = [f"{scores[key]:.2f}" for key in ("words", "sentences", "las")]
    return [*accuracy, f"{words:,}", f"{words / seconds:,.0f} ({words / seconds / peer:.1f}x)"]


def spacy_from_raw(file: str) -> float:
    nlp, lines = Spacy(blis=False).nlp, json.loads(Path(file).read_text())
    started = time.perf_counter()
    return sum(map(len, nlp.pipe(lines, batch_size=64))) / (time.perf_counter() - started)


def profile(parser: gp.Parser, sentences: list[list[str]]) -> list[str]:
    """Microseconds a word. Each stage is timed with those before it, which are then taken off."""

    def seconds(stage: Any) -> float:
        started = time.perf_counter()
        for _ in parser.in_batches(lambda batch: (stage(batch), batch)[1], sentences):
            pass
        return time.perf_counter() - started

    stages = [
        lambda batch: None,
        lambda batch: parser.encoder._lexicon.look_up([sentence.words for sentence in batch]),
        parser.encode,
        lambda batch: parser.decoder.search(batch, parser.encode(batch)[0], 1),
        lambda batch: parser.decoder.decode(batch, parser.encode(batch), 1),
    ]
    rounds = [list(map(seconds, stages)) for _ in range(ROUNDS)]
    totals = [0, *(1e6 * min(own) / sum(map(len, sentences)) for own in zip(*rounds, strict=True))]
    return [*(f"{b - a:.2f}" for a, b in pairwise(totals)), f"{totals[-1]:.2f}"]


def plot(points: dict[str, tuple[float, float]]) -> None:
    with figure_at(ROOT / "docs" / "frontier.png", 6.4, 3.4) as figure:
        axes = figure.subplots()
        for name, point in points.items():
            axes.plot(*point, "o", color="C1" if name == "spaCy" else "C0")
            axes.annotate(
                name,
                point,
                xytext=(0, 7 if "stream" not in name else -14),
                textcoords="offset points",
                ha="right" if "beam" in name else "center",
            )
        axes.set(xscale="log", xlabel="words a second on one core", ylabel="LAS on EWT test")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.margins(0.2, 0.15)
        axes.grid(alpha=0.3)


def main(spacy_las: list[str]) -> None:
    text = list(sentences_for("en", DATA / "raw" / "wikipedia.txt.xz", "paragraphs"))
    sentences = [sentence.words for sentence in islice(reversed(text), _SENTENCES)]
    names = ["spacy-numpy", *FAST, *(f"{name}:1:8" for name in FAST)]
    with tempfile.TemporaryDirectory() as name:
        corpus, small, test = (Path(name, f"{part}.json") for part in ("all", "small", "test"))
        corpus.write_text(json.dumps(sentences))
        small.write_text(json.dumps(sentences[:150]))
        test.write_text(json.dumps([tree.words for tree in gold_trees("test", "conllu")]))
        rounds = [[run(n, "speed", corpus)["words_a_second"] for n in names] for _ in range(ROUNDS)]
        speeds = dict(zip(names, map(statistics.median, zip(*rounds, strict=True)), strict=True))
        teacher = score(roberta("thawed", "arc-eager"), ewt("test"))
        slow = run(str(RUNS / "roberta" / "thawed-arc-eager"), "speed", small)["words_a_second"]
        peer = (
            float(spacy_las[0])
            if spacy_las
            else las("spacy-numpy", gold_trees("test", "conllu"), test)
        )
        raw = raw_speeds(Path(name))
    spacy, rows = speeds["spacy-numpy"], []
    points = {"spaCy": (spacy, peer), "roberta-base": (slow, teacher)}
    for name in FAST:
        parser, fast, wide = gp.load(name), speeds[name], speeds[f"{name}:1:8"]
        greedy, beam = (score(parser, ewt("test", layer_of(parser.system.name)), k) for k in (1, 8))
        written, spoken = speech_scores(parser)
        rows.append([
            f"`{name}`", f"{greedy:.2f}", f"{fast:,.0f} ({fast / spacy:.1f}x)", f"{beam:.2f}",
            f"{wide / fast:.2f}", f"{written:.1f} to {spoken:.1f}",
        ])  # fmt: skip
        points |= {name: (fast, greedy)} if "dep" in name else {}
        points |= {"en-dep, beam 8": (wide, beam)} if name == "en-dep" else {}
    print(f"spaCy: {spacy:,.0f} words/s; the teacher: {slow:,.0f}")
    print_table(
        ["model", "LAS or F1", "words/s", "beam 8", "its share of the speed", "as speech"], rows
    )
    print_table(["word F1", "sentence F1", "LAS", "words", "words/s"], [raw])
    stages = "input and batching", "features", "network", "search", "trees", "all"
    print_table(
        ["µs a word", *stages], [[f"`{n}`", *profile(gp.load(n), sentences)] for n in FAST[:2]]
    )
    plot(points)


if __name__ == "__main__":
    print(spacy_from_raw(sys.argv[2])) if sys.argv[1:2] == ["--spacy"] else main(sys.argv[1:])
