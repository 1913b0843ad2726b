"""How well confidences are calibrated on EWT: python -m bench.confidence [dev]"""

import sys
import time
from collections.abc import Sequence

import numpy as np

import gardenpath as gp
from bench.corpora import gold_trees, layer_of
from bench.recipes import FAST
from bench.report import print_table
from gardenpath.decoding.confidence import outcomes

_BINS = 10


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float:
    """The expected calibration error over bins of equal width."""
    bins = np.minimum(np.multiply(confidences, _BINS).astype(int), _BINS - 1)
    return np.abs(np.bincount(bins, np.subtract(confidences, right))).sum() / len(right)


def area_under_roc(confidences: Sequence[float], right: Sequence[bool]) -> float:
    """How often a right part has more confidence than a wrong one."""
    values, right = np.array(confidences), np.array(right)
    wrong = np.sort(values[~right])
    below = sum(np.searchsorted(wrong, values[right], side) for side in ("left", "right"))
    return below.mean() / 2 / len(wrong)


def row(name: str, beam: int, split: str) -> list[object]:
    parser = gp.load(name)
    gold, seconds = gold_trees(split, layer_of(parser.system.name)), []
    for confidence in (False, True):
        started = time.process_time()
        trees = list(parser.parse_many(gold, beam, confidence=confidence))
        seconds.append(time.process_time() - started)
    right_parts, right_trees = outcomes(gold, trees)
    parts = [value for tree in trees for value in tree.scores.confidences]
    figures = (
        calibration_error(parts, right_parts),
        area_under_roc(parts, right_parts),
        calibration_error([tree.scores.confidence for tree in trees], right_trees),
    )
    return [f"`{name}`", beam, *(f"{x:.3f}" for x in figures), f"{seconds[1] / seconds[0]:.1f}x"]


if __name__ == "__main__":
    split = sys.argv[1] if sys.argv[1:] else "test"
    print_table(
        ["model", "beam", "error, parts", "area under ROC, parts", "error, trees", "time"],
        [row(name, beam, split) for name in FAST for beam in (1, 8)],
    )
