"""The loss of one batch: roll out in Cython, then score every visited state in one pass."""

from dataclasses import dataclass
from itertools import accumulate, chain
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from gardenpath.cy_ext.beam_rollout import BeamRollout
from gardenpath.cy_ext.oracle import Oracle
from gardenpath.cy_ext.rollout import Rollout, Verdict
from gardenpath.cy_ext.slots import SlotScorer, SlotWeights
from gardenpath.scorers.chart import SpanScorer, all_spans, place_of
from gardenpath.scorers.codes import CodeScorer
from gardenpath.scorers.network import Classifier, Network
from gardenpath.scorers.slots import SlotClassifier, sum_slots
from gardenpath.scorers.stepwise import States, StepwiseScorer
from gardenpath.training.examples import NO_TAG, Batch

_EXCLUDED = -1e4


@dataclass(frozen=True)
class Stage:
    """How one update goes about it."""

    explore: bool
    beam: int
    seed: int
    #: The share of the run that lies behind it.
    done: float
    tag_weight: float


def batch_loss(network: Network, batch: Batch, stage: Stage) -> Tensor:
    """The loss summed over the batch's words."""
    device = network.device
    tags = torch.from_numpy(batch.tags).to(device)
    with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
        layers = network.encoder(batch.words, torch.from_numpy(batch.features).to(device))
        projected = network.classifier.project(layers[-1]).float()
        # Asking the first layer for the tags too gives the later ones tags to build on.
        tag_scores = [network.tag_scores(vectors) for vectors in (layers[0], layers[-1])]
    loss = _tree_loss(network.classifier, projected, batch, stage)
    if network.hint_loss:
        loss = loss + network.hint_loss(layers[-1], batch.words)
    for columns in tag_scores:
        for scores, gold in zip(columns, tags, strict=True):
            loss = loss + stage.tag_weight * nn.functional.cross_entropy(
                scores.flatten(0, 1).float(), gold.flatten(), ignore_index=NO_TAG, reduction="sum"
            )
    return loss


def _tree_loss(classifier: Classifier, projected: Tensor, batch: Batch, stage: Stage) -> Tensor:
    if isinstance(classifier, CodeScorer):
        snapped, commitment = classifier.snap(projected, batch.lengths, stage.done)
        read = classifier.read(snapped, batch.lengths)
        return commitment + _span_loss(classifier.spans, read, batch)
    if isinstance(classifier, SpanScorer):
        return _span_loss(classifier, projected, batch)
    seeds = np.random.default_rng(stage.seed).integers(2**63, size=len(batch.targets)).tolist()
    drawing = getattr(classifier, "drawing", None)
    rollouts = [
        Rollout.along(oracle, stage.explore, seed, drawing is not None)
        for oracle, seed in zip(batch.targets, seeds, strict=True)
    ]
    if stage.explore or stage.beam > 1:
        scorer = classifier.compiled() if isinstance(classifier, SlotClassifier) else classifier
        scorer.run(rollouts, vectors := projected.numpy(force=True))
    for rollout in rollouts:
        rollout.pending()  # one that does not explore needs no scores
    lessons = [rollout.lessons for rollout in rollouts]
    if not any(lessons):
        return projected.new_zeros(())
    if isinstance(classifier, StepwiseScorer):
        states = States(list(rollouts), dict(enumerate(lessons)), projected.device)
        return action_loss(classifier(projected, states), _verdicts(rollouts))
    hidden = classifier.hidden(projected, rollouts, lessons)
    loss = _output_loss(classifier, hidden, _verdicts(rollouts))
    if drawing:
        firsts = accumulate(map(len, lessons), initial=0)
        rows = [
            first + row for r, first in zip(rollouts, firsts, strict=False) for row in r.drawings
        ]
        drawn = hidden.index_select(0, torch.tensor(rows, device=hidden.device))
        loss = loss + drawing(drawn, list(chain(*batch.words)))
    # The loss above stays, so that the model is as good a greedy parser as it can be.
    if stage.beam > 1:
        on_beam = SlotScorer(cast(SlotWeights, scorer), vectors)
        loss = loss + beam_loss(classifier, projected, on_beam, batch.targets, stage.beam)
    return loss


def _output_loss(classifier: SlotClassifier, hidden: Tensor, verdicts: Tensor) -> Tensor:
    """Most states choose among a few moves, and need no scores for the labels."""
    output, n_moves = classifier.output, classifier.system.n_moves
    with_labels = verdicts.numpy()[:, n_moves:].any(1)
    loss = hidden.new_zeros(())
    for chosen, width in ((with_labels, output.out_features), (~with_labels, n_moves)):
        rows = torch.from_numpy(np.flatnonzero(chosen))
        own = hidden.index_select(0, rows.to(hidden.device))
        scores = nn.functional.linear(own, output.weight[:width], output.bias[:width])
        loss = loss + action_loss(scores, verdicts[:, :width].index_select(0, rows))
    return loss


def _verdicts(rollouts: list[Rollout]) -> Tensor:
    return torch.from_numpy(np.concatenate([rollout.verdict_array() for rollout in rollouts]))


def _span_loss(scorer: SpanScorer, projected: Tensor, batch: Batch) -> Tensor:
    spans = all_spans(batch.lengths)
    gold, first = np.zeros(len(spans), np.int64), 0
    for length, brackets in zip(batch.lengths, batch.targets, strict=True):
        for start, end, label in brackets:
            gold[first + place_of(start, end, length)] = label
        first += length * (length + 1) // 2
    scores = scorer(scorer.edges(projected, batch.lengths), spans)
    wanted = torch.from_numpy(gold).to(scores.device)
    return nn.functional.cross_entropy(scores, wanted, reduction="sum")


def action_loss(scores: Tensor, verdicts: Tensor) -> Tensor:
    """Minus the log of the probability that the zero-cost actions share. Both [states, actions]."""
    array = verdicts.numpy()
    legal, best = array != int(Verdict.ILLEGAL), array == int(Verdict.BEST)
    one_best = torch.from_numpy(best.argmax(1)).to(scores.device)

    def surprisal_among(allowed: NDArray[np.bool_]) -> Tensor:
        excluded = torch.from_numpy(~allowed).to(scores.device)
        kept = torch.add(scores, excluded.view(torch.uint8).float(), alpha=_EXCLUDED)
        return nn.functional.cross_entropy(kept, one_best, reduction="sum")

    # P(a best action) = P(this one) / P(this one | a best one). The fused softmax is several
    # times faster than a logsumexp over scores that are mostly excluded.
    has_ties = np.count_nonzero(best) > len(best)
    return surprisal_among(legal) - (surprisal_among(best) if has_ties else 0)


def beam_loss(
    classifier: SlotClassifier,
    projected: Tensor,
    scorer: SlotScorer,
    oracles: list[Oracle],
    beam: int,
) -> Tensor:
    """A sum that has the gradient of the loss in cy_ext/beam_rollout.pyx, though not its value."""
    rollout = BeamRollout(classifier.system, beam)
    rollout.walk(scorer, oracles)
    rows, actions, weights = (torch.from_numpy(a).to(projected.device) for a in rollout.arrays())
    scores = classifier.output(sum_slots(classifier.table, projected, rows).relu())  # no dropout
    return scores.gather(1, actions[:, None])[:, 0] @ weights


def has_bfloat16(device: torch.device) -> bool:
    """Where it is only emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
