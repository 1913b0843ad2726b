import numpy as np
import pytest
import torch

import gardenpath as gp
from gardenpath.cy_ext.rollout import Rollout, Verdict
from gardenpath.cy_ext.slots import SlotScorer, slot_rows
from gardenpath.model import Model
from gardenpath.scorers.lexicon import N_FEATURES, Lexicon, count_features
from gardenpath.scorers.lstm import CoupledLstm
from gardenpath.scorers.slots import SlotClassifier
from gardenpath.training.losses import action_loss
from tests.small_trees import SYSTEMS
from tests.toy import toy_treebank

SENTENCES = [s.split() for s in ("Go !", "The old man the boat .", "Time flies like an arrow")]


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_compiled_slot_scorer_equals_the_torch_one(name):
    gold = toy_treebank("dependency" if name.startswith("arc") else "phrase", 30)
    system = gp.system(name, gold)
    torch.manual_seed(0)
    classifier = SlotClassifier(system, 8, 64, 0.0)
    projected = classifier.project(torch.randn(max(map(len, gold)), len(gold), 8))
    weights, vectors = classifier.compiled(), projected.numpy(force=True)
    rollouts = [Rollout.along(gp.oracle(system, tree), True, n) for n, tree in enumerate(gold)]
    weights.run(rollouts, vectors)
    scorer = SlotScorer(weights, vectors)
    lessons = [rollout.lessons for rollout in rollouts]
    rows = slot_rows(rollouts, lessons, classifier.n_vectors)
    expected = classifier.output(classifier.hidden(projected, rollouts, lessons)).numpy(force=True)
    assert len(rows) > 100
    np.testing.assert_allclose(scorer.score_rows(rows), expected, atol=1e-5)


@pytest.mark.parametrize("name", ["en-dep", "en-con", "en-dep-stream", "en-con-stream"])
def test_the_exported_encoder_matches_the_torch_one(name):
    network, exported = Model.load(name).network(), gp.load(name).encoder
    found, expected = (encoder.encode(SENTENCES)[0] for encoder in (exported, network))
    for place, words in enumerate(SENTENCES):
        difference = (found - expected)[: len(words), place]
        assert np.linalg.norm(difference) < 0.03 * np.linalg.norm(expected[: len(words), place])


def test_padding_changes_no_bit_of_the_exported_encoder():
    encoder = gp.load("en-dep").encoder
    together, _ = encoder.encode(SENTENCES)
    for place, words in enumerate(SENTENCES):
        assert np.array_equal(encoder.encode([words])[0][:, 0], together[: len(words), place])


def test_the_loss_is_that_of_all_best_actions_together():
    scores = torch.tensor([[9.0, 1.0, 2.0, 3.0]])
    verdicts = torch.tensor([[Verdict.ILLEGAL, Verdict.BEST, Verdict.COSTLY, Verdict.BEST]])
    probabilities = scores[0, 1:].softmax(0)
    expected = -(probabilities[0] + probabilities[2]).log()
    assert action_loss(scores, verdicts).item() == pytest.approx(expected.item())


@pytest.mark.parametrize(
    ("word", "twin"),
    [("(", "-LRB-"), (":-)", ":--RRB-"), ('"', "``"), ("n't", "n’t"), ("café", "cafe\u0301")],
)
def test_spellings_of_one_word_look_the_same(word, twin):
    lexicon = Lexicon(list(count_features([word])))
    rows = lexicon.look_up([[word, twin, "Else9"]])[:, 0]
    assert rows[0].tolist() == rows[1].tolist()
    assert rows[0].min() >= N_FEATURES
    assert rows[2].tolist() == list(range(N_FEATURES))


def test_a_coupled_lstm_follows_its_equations():
    torch.manual_seed(0)
    lstm, words = CoupledLstm(5, 4), torch.randn(6, 3, 5)
    hidden = cell = torch.zeros(3, 4)
    for word, found in zip(words, lstm(words)[0], strict=True):
        gates = word @ lstm.weight_ih_l0.T + hidden @ lstm.weight_hh_l0.T
        keep, fresh, show = (gates + lstm.bias_ih_l0 + lstm.bias_hh_l0).chunk(3, 1)
        cell = keep.sigmoid() * cell + (1 - keep.sigmoid()) * fresh.tanh()
        hidden = show.sigmoid() * cell.tanh()
        torch.testing.assert_close(found, hidden)
