"""Trains PLTAG's reranker: an averaged perceptron over the beam after each word.

The parser's score has the fixed weight one. The hypothesis to prefer is the one with the most gold
nodes and triples, less its wrong ones. Dev decides how much the perceptron's weights then count.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gardenpath.cy_ext.online import OnlineSearch
from gardenpath.decoding.roles import RoleDecoder
from gardenpath.parser import Parser
from gardenpath.roles.labeller import Floats, rows_of
from gardenpath.roles.propagation import Analysis
from gardenpath.roles.reranking import Follower, step_features
from gardenpath.training.roles import Annotated
from gardenpath.trees.phrase import single_brackets
from gardenpath.trees.propositions import PropBankTree, Triple

_SIZE, _EPOCHS, _STEP = 1 << 16, 3, 0.1
_SCALES = 0.25, 0.5, 1, 2
_MOST_WORDS = 60_000


class Contender(NamedTuple):
    score: float
    merit: int
    #: The rows of its features, since the last word at which all the contenders were one.
    rows: list[int]


def train_reranker(parser: Parser, train: Annotated, dev: Annotated) -> Floats:
    contests = list(_contests(parser, train))
    weights, delayed, seen = np.zeros(_SIZE), np.zeros(_SIZE), 1
    for _ in range(_EPOCHS):
        for contest in contests:
            chosen, best = _winner(contest, weights), max(contest, key=lambda c: c.merit)
            if chosen.merit < best.merit:
                for rows, step in ((best.rows, _STEP), (chosen.rows, -_STEP)):
                    np.add.at(weights, rows, step)
                    np.add.at(delayed, rows, step * seen)
            seen += 1
    averaged, held_out = weights - delayed / seen, list(_contests(parser, dev))

    def merit(scale: float) -> int:
        scaled = scale * averaged
        return sum(_winner(contest, scaled).merit for contest in held_out)

    return (max(_SCALES, key=merit) * averaged).astype(np.float32)


def _winner(contest: list[Contender], weights: np.ndarray) -> Contender:
    return max(contest, key=lambda contender: contender.score + weights[contender.rows].sum())


def _contests(parser: Parser, annotated: Annotated) -> Iterator[list[Contender]]:
    decoder = parser.decoder
    assert isinstance(decoder, RoleDecoder)
    stride = 1 + sum(len(tree) for tree, _ in annotated) // _MOST_WORDS
    for tree, gold in annotated[::stride]:
        projected, tags = parser.encode([tree])
        search = decoder.online(decoder.default_beam)
        follower = decoder.follower(tree.words, tags.ravel())
        for word in range(len(tree) + 1):
            (search.add_word if word < len(tree) else search.end)()
            decoder.scorer.run([search], projected)
            contest = _contest(search, follower, tree, gold)
            if len({contender.merit for contender in contest}) > 1:
                yield contest


def _contest(
    search: OnlineSearch, follower: Follower, tree: PropBankTree, gold: set[Triple]
) -> list[Contender]:
    contenders, codec = follower.contenders(search), search.system.codec
    common = search.common_ancestor([state for state, _ in contenders])
    shared = max(search.consumed(common) - 1, 0)
    brackets = set(single_brackets(tree.brackets))
    found = []
    for state, score in contenders:
        analysis: Analysis | None = follower.analysis(search, state)
        assert analysis is not None
        closed = single_brackets(codec.parts(search.items(state, common)))
        growing = {(start, label) for start, end, label in brackets if end >= analysis.words}
        right = [bracket in brackets for bracket in closed]
        right += [
            (start, "".join(codec.labels[label])) in growing for start, label in search.stack(state)
        ]
        right += [triple in gold for triple in analysis.triples()]
        rows: list[int] = []
        while analysis is not None and analysis.words > shared:
            rows += rows_of(step_features(analysis, follower.propagation.text), _SIZE)
            analysis = analysis.before
        found.append(Contender(score, 2 * sum(right) - len(right), rows))
    return found
