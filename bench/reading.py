"""Surprisal against human reading: python -m bench.reading [PLOT]

Garden paths: the ambiguous sentence's surprisal less its control's, at the disambiguating word.
Natural Stories: a linear model of each word's mean reading time, from predictors of that word and
of the one before it. A story is predicted by a model that was fitted on the other nine.
"""

import csv
import gzip
import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

import gardenpath as gp
from bench.corpora import DATA, ROOT
from bench.report import print_table
from gardenpath.formats import sentences_for
from gardenpath.plots import figure_at
from gardenpath.readings import token_rows
from gardenpath.trees.files import read_lines

PATHS, STORIES = DATA / "psycholing" / "garden_paths", DATA / "psycholing" / "naturalstories"
CONSTRUCTIONS = {"MVRR": "MV/RR", "NPS": "NP/S", "NPZ": "NP/Z"}
MODELS = {
    "length and frequency": [0, 1],
    "+ surprisal": [0, 1, 2],
    "+ components": [0, 1, 3],
    "+ both": [0, 1, 2, 3],
}


def table(path: Path, **options: object) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file, **options))


def garden_paths(parser: gp.Parser) -> dict[str, tuple[float, float, list[float]]]:
    """Our mean effect in bits, its 95% margin over the items, and the human one in ms."""
    items = table(PATHS / "items_ClassicGP.pivot.csv.gz")
    by_word: Counter[tuple[int, int]] = Counter()
    for row in token_rows(gp.surprisal(parser, [item["Sentence"] for item in items]), False):
        by_word[row[0], row[1] - 1] += row[6]
    effects: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, item in enumerate(items, 1):
        sign = 1 if item["ambiguity"] == "ambiguous" else -1
        bits = by_word[number, int(item["disambPosition_0idx"])]
        effects[item["condition"].partition("_")[0]][item["item"]] += sign * bits
    humans = table(PATHS / "ClassicGP_human_by_construction.csv.gz")
    found = {}
    for key, name in CONSTRUCTIONS.items():
        own = np.array(list(effects[key].values()))
        [human] = [row for row in humans if row["coef"] == f"GPE_{key}" and not float(row["ROI"])]
        margin = 1.96 * own.std(ddof=1) / math.sqrt(len(own))
        found[name] = own.mean(), margin, [float(human[k]) for k in ("mean", "lower", "upper")]
    return found


def predictors(parser: gp.Parser) -> dict[tuple[int, int], list[float]]:
    """Length, log frequency, surprisal, and the components of en-dep-stream after the word."""
    sentences = list(sentences_for("en", STORIES / "all_stories.tok.gz", "table"))
    raw = (line for file in (DATA / "raw").glob("*.xz") for line in read_lines(file))
    counts = Counter(_bare(word) for line in raw for word in line.split())
    result = gp.parser_incrementality(gp.load("en-dep-stream"), sentences)
    found: dict[tuple[int, int], list[float]] = {}
    rows = token_rows(gp.surprisal(parser, sentences), False)
    for (item, zone, word, *_, bits, _, _, _), components in zip(
        rows, result.values["per_word"], strict=True
    ):
        own = found.setdefault(
            (int(item), int(zone)), [len(word), math.log1p(counts[_bare(word)]), 0, 0]
        )
        own[2:] = own[2] + bits, components
    return found


def _bare(word: str) -> str:
    return word.strip(".,;:!?'\"()“”‘’").lower()


def reading_times(parser: gp.Parser) -> dict[str, tuple[float, float, float]]:
    """Held-out R², the gain in log-likelihood a word, and its 95% margin over the stories."""
    known = predictors(parser)
    rows = table(STORIES / "processed_wordinfo.tsv.gz", delimiter="\t", quoting=csv.QUOTE_NONE)
    times = {(int(r["item"]), int(r["zone"])): float(r["meanItemRT"]) for r in rows}
    keys = [
        (item, zone) for item, zone in times if (item, zone - 1) in known and (item, zone) in known
    ]
    both = np.array([[known[item, zone], known[item, zone - 1]] for item, zone in keys])
    time, story = np.array([times[key] for key in keys]), np.array([item for item, _ in keys])
    found, baseline = {}, None
    for name, columns in MODELS.items():
        design = np.column_stack([both[:, :, columns].reshape(len(keys), -1), np.ones(len(keys))])
        likelihoods, squares = [], 0.0
        for held in (story == number for number in np.unique(story)):
            errors = time - design @ np.linalg.lstsq(design[~held], time[~held], rcond=None)[0]
            variance = errors[~held].var()
            likelihoods.append(-0.5 * (math.log(variance) + np.mean(errors[held] ** 2) / variance))
            squares += np.sum(errors[held] ** 2)
        baseline = np.array(likelihoods) if baseline is None else baseline
        gains = likelihoods - baseline
        margin = 2.26 * gains.std(ddof=1) / math.sqrt(len(gains))
        found[name] = 1 - squares / len(time) / time.var(), gains.mean(), margin
    return found


if __name__ == "__main__":
    rnng = gp.load("en-rnng")
    paths, stories = garden_paths(rnng), reading_times(rnng)
    print_table(
        ["construction", "surprisal, bits", "people, ms"],
        [
            [n, f"{m:.2f} ± {e:.2f}", f"{h[0]:.0f} ({h[1]:.0f} to {h[2]:.0f})"]
            for n, (m, e, h) in paths.items()
        ],
    )
    print_table(
        ["predictors", "held-out R²", "gain in log-likelihood, nats a word"],
        [[n, f"{r2:.3f}", f"{g:.4f} ± {e:.4f}" if e else ""] for n, (r2, g, e) in stories.items()],
    )
    with figure_at(
        Path(sys.argv[1] if sys.argv[1:] else ROOT / "docs" / "reading.png"), 10, 3
    ) as figure:
        ours, theirs, gained = figure.subplots(1, 3)
        means, margins, humans = zip(*paths.values(), strict=True)
        human = np.array(humans).T
        ours.bar(list(paths), means, yerr=margins)
        ours.set(title="Garden paths: en-rnng", ylabel="extra surprisal, bits")
        theirs.bar(list(paths), human[0], yerr=abs(human[1:] - human[0]), color="C1")
        theirs.set(title="Garden paths: people", ylabel="extra reading time, ms")
        _, gains, margins = zip(*list(stories.values())[1:], strict=True)
        gained.bar([name[2:] for name in list(stories)[1:]], gains, yerr=margins, color="C2")
        gained.set(title="Natural Stories: what is added", ylabel="gain in log-likelihood a word")
