import pytest
import torch

import gardenpath as gp
from gardenpath.cy_ext.beam_rollout import BeamRollout
from gardenpath.cy_ext.layer import Layer
from gardenpath.cy_ext.slots import SlotScorer, SlotWeights, table_rows
from gardenpath.scorers.slots import SlotClassifier
from gardenpath.training.losses import beam_loss
from tests.small_trees import FIVE_SYSTEMS, gold_trees, system_with


def all_derivations(state):
    if state.is_final:
        return [[]]
    return [[a, *rest] for a in state.legal() for rest in all_derivations(state.apply(a))]


@pytest.mark.parametrize("name", FIVE_SYSTEMS)
def test_a_beam_that_holds_everything_gives_the_exact_gradient(name, monkeypatch):
    """With only a bias for each action, the loss can be written out over all derivations."""
    monkeypatch.setattr("gardenpath.cy_ext.beam_rollout.NEGLIGIBLE", 0)
    system, gold = system_with(name, "ab"), gold_trees(name, 3, "ab")[5]
    torch.manual_seed(0)
    classifier = SlotClassifier(system, 8, 32, 0.0)
    torch.nn.init.zeros_(classifier.output.weight)
    bias = torch.nn.init.normal_(classifier.output.bias, std=0.3)
    oracle, derivations = gp.oracle(system, gold), all_derivations(system.start(gold.words))
    scores = torch.stack([bias[actions].sum() for actions in derivations])
    [expected] = torch.autograd.grad(scores.logsumexp(0) - bias[oracle.derivation()].sum(), bias)

    projected = classifier.project(torch.randn(3, 1, 8))
    scorer = SlotScorer(classifier.compiled(), projected.numpy(force=True))
    beam_loss(classifier, projected, scorer, [oracle], len(derivations)).backward()
    assert expected.abs().max() > 0.3
    torch.testing.assert_close(bias.grad, expected, atol=1e-4, rtol=0)


def test_the_search_goes_on_from_the_gold_prefix_when_it_falls_out():
    """Shifting and the label b score best, and the gold tree is a chain of arcs labelled a."""
    gold = gp.DependencyTree(list("wxyz"), [0, 1, 2, 3], ["root", "a", "a", "a"])
    system = system_with("arc-eager", "ab")
    names = [system.action_name(action) for action in range(system.n_actions)]
    bias = torch.tensor([{"shift": 30.0, "left-arc": 9.0, "b": 9.0}.get(n, 0.0) for n in names])
    table, output = torch.zeros(table_rows(system), 32), torch.zeros(system.n_actions, 32)
    weights = SlotWeights(system, table.numpy(), Layer(output.numpy(), bias.numpy()))
    rollout = BeamRollout(system, 2)
    rollout.walk(SlotScorer(weights, torch.zeros(4, 1, 96).numpy()), [gp.oracle(system, gold)])
    _, actions, gradient = rollout.arrays()
    assert gradient[actions == names.index("right-arc")].tolist() == pytest.approx([-1] * 3)
    assert gradient[actions == names.index("shift")].tolist() == pytest.approx([1] * 3, 1e-3)
