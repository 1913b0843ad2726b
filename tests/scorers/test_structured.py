"""The stack and GCN scorers, against plain recursive versions over the finished tree."""

import random
from collections import namedtuple
from itertools import pairwise

import numpy as np
import pytest
import torch

import gardenpath as gp
from gardenpath.cy_ext.forest import forest_of
from gardenpath.cy_ext.rollout import Rollout
from gardenpath.cy_ext.search import Search
from gardenpath.scorers.stepwise import States
from tests.small_trees import DEPENDENCY_SYSTEMS, PHRASE_SYSTEMS, SYSTEMS, system_with, words_of
from tests.toy import VOCABULARY, from_brackets
from tests.untrained import untrained_network

CPU = torch.device("cpu")


def random_search(system, length, seed):
    search, random = Search(system, 1).start(length), np.random.default_rng(seed)
    while search.pending():
        search.advance(random.standard_normal((1, system.n_actions), np.float32))
    state = system.start(words_of(length))
    for action in search.best():
        state = state.apply(action)
    return search, state.tree


Subtree = namedtuple("Subtree", "start word label children")
Entry = namedtuple("Entry", "subtree relation depth")


def subtree_of(forest, number):
    *own, children = forest.subtree(number)
    return Subtree(*own, [subtree_of(forest, child) for child in children])


def standing(search, state):
    forest = forest_of(search)
    return [Entry(subtree_of(forest, number), *own) for number, *own in forest.stack(state)][::-1]


def descendants(subtree):
    return [subtree, *(found for child in subtree.children for found in descendants(child))]


@pytest.mark.parametrize("name", [*SYSTEMS, "rnng"])
def test_the_subtrees_are_those_of_the_tree(name):
    system = system_with(name, "ab")
    for seed in range(40):
        search, tree = random_search(system, 7, seed)
        entries = [entry for entry in standing(search, len(search.best())) if not entry.depth]
        nodes = [node for entry in entries for node in descendants(entry.subtree)]
        assert sorted(node.word for node in nodes if not node.children) == list(range(7))
        if name in DEPENDENCY_SYSTEMS:
            arcs = [(n.children[1].start, n.start, n.label // 2) for n in nodes if n.children]
            for below, entry in pairwise(entries):
                if entry.relation >= 0:
                    arcs.append((entry.subtree.start, below.subtree.start, entry.relation // 2))
            assert system.codec.assemble(tree.words, arcs) == tree
        else:
            spans = [(n.start, n.word + 1, n.label) for n in nodes if n.children]
            assert system.codec.assemble(tree.words, spans) == tree


@pytest.mark.parametrize("name", DEPENDENCY_SYSTEMS + PHRASE_SYSTEMS)
@torch.no_grad()
def test_the_stack_lstm_in_levels_equals_a_recursive_one(name):
    scorer = untrained_network(name, scorer="stack").classifier
    vectors = torch.randn(7, 3, scorer.size)
    searches = [random_search(scorer.system, 7, seed)[0] for seed in range(3)]
    numbers = [list(range(len(search.best()) + 1)) for search in searches]
    found = iter(scorer.summarise(vectors, searches, numbers))

    def vector(subtree, column):
        if subtree is None:
            return scorer.empty[: scorer.size]
        if not subtree.children:
            word = vectors[subtree.word, column]
            return (scorer.labels[subtree.label + 1, 0] if subtree.word < 0 else word).tanh()
        children = torch.stack([vector(child, column) for child in subtree.children])
        inputs = torch.cat([children[0], children[-1], children.mean(0)])
        return (scorer.labels[subtree.label + 1, 1] + scorer.compose(inputs)).tanh()

    for column, search in enumerate(searches):
        for number in numbers[column]:
            state, entries = scorer.empty.chunk(2), standing(search, number)
            for entry in entries:
                relation = scorer.labels[entry.relation + 1, 0]
                state = scorer.lstm(vector(entry.subtree, column) + relation, state)
            top = vector(entries[-1].subtree if entries else None, column)
            front = forest_of(search).front(number)
            front = vector(subtree_of(forest_of(search), front) if front >= 0 else None, column)
            expected = scorer.read(torch.cat([state[0], top, front]))
            torch.testing.assert_close(next(found), expected, atol=2e-3, rtol=1e-3)


@pytest.mark.parametrize("name", [*DEPENDENCY_SYSTEMS, *PHRASE_SYSTEMS, "rnng"])
@torch.no_grad()
def test_the_compiled_stack_scorer_equals_the_torch_one(name):
    network = untrained_network(name, scorer="stack", generative=False)
    scorer, words = network.classifier, VOCABULARY[:7]
    projected = network.encode([words])[0]
    watched = network.decoder().watch(len(words), projected, 3)
    states = [0, *(state for state, _ in watched.trail(watched.ranking()[0][0], {0})[0])][:-1]
    scores = scorer.output(scorer.hidden(torch.from_numpy(projected), [watched], [states]))
    for row, choices in zip(scores, watched.choices(), strict=True):
        assert row[list(choices)].softmax(0).tolist() == pytest.approx(
            [*choices.values()], abs=5e-3
        )


@torch.no_grad()
def test_the_gcn_equals_a_dense_one_over_the_whole_partial_tree():
    scorer = untrained_network("attach-juxtapose", scorer="gcn").classifier
    system, vectors = scorer.system, torch.randn(6, 1, scorer.n_vectors, scorer.size)
    [gold] = from_brackets("(S (NP (X a) (X b)) (VP (X c) (VP (NP (NP (X d)) (X e)) (X f))))")
    rollout = Rollout.along(gp.oracle(system, gold), False, 0)
    assert rollout.pending() == []
    # After e: each node's word, label and parent. Node 5, the outer NP, is the target.
    nodes = [(0, "S", None), (1, "NP", 0), (0, None, 1), (1, None, 1), (2, "VP", 0), (3, "NP", 4)]
    nodes += [(2, None, 4), (3, "NP", 5), (3, None, 7), (4, None, 5)]
    number = next(i for i in range(99) if rollout.record(i).consumed == 5)
    up = torch.tensor([[float(node[2] == j) for j in range(len(nodes))] for node in nodes])
    down = up.T / up.T.sum(1, keepdim=True).clamp(min=1)
    labels = [system.codec.labels.index((label,)) + 1 if label else 0 for _, label, _ in nodes]
    start = vectors[[word for word, _, _ in nodes], 0, -3:] + scorer.labels[labels]
    first = (start[:, 0] + up @ start[:, 1] + down @ start[:, 2]).relu()
    second = scorer.second(torch.cat([first, up @ first, down @ first], 1)).relu()
    found = scorer.summarise(vectors, States([rollout], {0: [number]}, CPU))
    torch.testing.assert_close(found[0], scorer.read(second)[5], atol=2e-3, rtol=1e-3)


@pytest.mark.parametrize(
    ("name", "scorer"),
    [(name, "stack") for name in SYSTEMS] + [(name, "gcn") for name in SYSTEMS[3:]],
)
def test_a_batch_gives_the_trees_of_its_sentences_alone(name, scorer):
    network, choose = untrained_network(name, scorer=scorer), random.Random(0)
    parser = gp.Parser(network, network.decoder())
    sentences = [choose.choices(VOCABULARY, k=length) for length in (1, 5, 5, 6, 7)]
    for beam in (1, 3):
        assert list(parser.parse_many(sentences, beam)) == [
            parser.parse(s, beam) for s in sentences
        ]
