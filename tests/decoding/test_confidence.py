import numpy as np
import pytest

import gardenpath as gp
from bench.confidence import calibration_error
from gardenpath.decoding.confidence import Calibration, outcomes


def test_the_calibration_error_of_a_worked_example():
    confidences, right = [0.95] * 6 + [0.25] * 4, [True] * 6 + [True, True, False, False]
    assert calibration_error(confidences, right) == pytest.approx(0.6 * 0.05 + 0.4 * 0.25)


def test_fitting_undoes_a_known_distortion():
    random = np.random.default_rng(0)
    chances = random.uniform(0.05, 0.95, 20_000)
    shares = [[share] for share in chances**3 / (chances**3 + (1 - chances) ** 3)]
    gold, wrong = (gp.DependencyTree(["a"], [0], [label]) for label in ("root", "other"))
    trees = [gold if random.random() < chance else wrong for chance in chances]
    fitted = Calibration.fit([gold] * len(trees), trees, shares)
    assert fitted.parts[:2] == pytest.approx([0, 1 / 3], abs=0.03)


def test_each_part_has_one_whatever_the_batch(parser):
    sentences = ["She saw him.", "Of the because ran who blue under if.", ""]
    easy, hard, empty = parser.parse_many(sentences, confidence=True)
    assert (easy, parser.parse(sentences[0]).scores) == (parser.parse(sentences[0]), None)
    assert hard.scores == parser.parse(sentences[1], confidence=True).scores
    assert [len(t.scores.confidences) for t in (easy, empty)] == [len(easy.parts()), 0]
    assert 0 < hard.scores.confidence < 0.5 < easy.scores.confidence < 1


def test_the_bundled_models_are_calibrated(data, parser):
    layer = "conllu" if parser.system.codec.kind == "dependency" else "mrg"
    gold = list(gp.read(data / "ewt" / f"ewt-dev.{layer}.gz"))[::3]
    trees = list(parser.parse_many(gold, confidence=True))
    confidences = [value for tree in trees for value in tree.scores.confidences]
    assert calibration_error(confidences, outcomes(gold, trees)[0]) < 0.03
