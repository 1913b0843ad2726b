import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gardenpath as gp
from gardenpath.cy_ext.layer import Layer
from gardenpath.cy_ext.search import Search
from gardenpath.cy_ext.slots import SlotScorer, SlotWeights, table_rows
from gardenpath.decoding.transitions import TransitionDecoder
from tests.small_trees import FIVE_SYSTEMS, SYSTEMS, is_tree, system_with, words_of
from tests.toy import conllu, from_brackets, from_conllu

WIDTH = 32


class RandomEncoder:
    delay = None

    def __init__(self, system, numbers):
        self.system, self.numbers = system, numbers

    def encode(self, sentences):
        shape = max(map(len, sentences)), len(sentences)
        tags = np.zeros((*shape, len(self.system.codec.tagsets)), np.int64)
        return self.numbers((*shape, self.system.n_word_slots * WIDTH)), tags


def random_parser(system, seed, spoil=1.0):
    generator = np.random.default_rng(seed)

    def numbers(shape):
        return generator.standard_normal(shape, np.float32)

    table, output = numbers((table_rows(system), WIDTH)), numbers((system.n_actions, WIDTH))
    bias = numbers(system.n_actions)
    bias[::2] *= spoil
    decoder = TransitionDecoder(SlotWeights(system, table, Layer(output, bias)))
    return gp.Parser(RandomEncoder(system, numbers), decoder)


@pytest.mark.parametrize("name", [*SYSTEMS, "rnng", "pltag"])
@given(
    seed=st.integers(0, 2**32),
    beam=st.sampled_from([1, 2, 8]),
    spoil=st.sampled_from([1.0, 50.0, math.inf, math.nan]),
)
def test_random_scores_give_one_valid_tree(name, seed, beam, spoil):
    # Lifted labels among the arcs', so that the inverse transform runs too.
    crossing = conllu("a/2/x b/0/root c/4/y d/1/y", "a/3/y b/4/x c/0/root d/3/x")
    is_arcs = name.startswith("arc")
    system = gp.system(name, from_conllu(crossing)) if is_arcs else system_with(name, "AB")
    sentences = [words_of(n) for n in (1, 2, 3, 5, 9, 30)]
    trees = random_parser(system, seed, spoil).parse_many(sentences, beam)
    for words, tree in zip(sentences, trees, strict=True):
        assert tree.words == words
        if is_arcs:
            assert is_tree(tree.heads)
            assert [d == "root" for d in tree.deprels] == [head == 0 for head in tree.heads]
            assert set(tree.deprels) <= {"x", "y", "root"}
        else:
            assert len({span[:2] for span in tree.brackets}) == len(tree.brackets)
            assert from_brackets(str(tree)) == [tree]


def scores_after(history, legal):
    choose = random.Random(str(history))
    scores = [choose.gauss(0, 2) for _ in range(max(legal) + 1)]
    return [scores[action] for action in legal]


def searched(system, n, width, normalised=True):
    search = Search(system, width, normalised)
    search.start(n)
    while pending := search.pending():
        rows = [scores_after(search.history(state), range(system.n_actions)) for state in pending]
        search.advance(np.array(rows, np.float32))
    return search.best()


@pytest.mark.parametrize("name", FIVE_SYSTEMS)
@pytest.mark.parametrize("normalised", [True, False])
def test_a_wide_beam_finds_the_best_derivation(name, normalised):
    system = system_with(name, "ab")
    finished, pending = [], [(0.0, [], system.start(words_of(3)))]
    while pending:
        score, history, state = pending.pop()
        if state.is_final:
            finished.append((score, history))
            continue
        scores = scores_after(history, state.legal())
        total = math.log(sum(map(math.exp, scores))) if normalised else 0
        for action, own in zip(state.legal(), scores, strict=True):
            pending.append((score + own - total, [*history, action], state.apply(action)))
    assert searched(system, 3, len(finished), normalised) == max(finished)[1]


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_beam_of_one_is_greedy(name):
    system = system_with(name, "ab")
    state, history = system.start(words_of(12)), []
    while legal := state.legal():
        history.append(legal[int(np.argmax(scores_after(history, legal)))])
        state = state.apply(history[-1])
    assert searched(system, 12, 1) == history


def test_arrays_of_the_wrong_shape_are_refused():
    system = system_with("arc-eager", "a")
    weights = random_parser(system, 0).decoder.scorer
    with pytest.raises(ValueError, match="does not fit"):
        SlotScorer(weights, np.zeros((2, 1, WIDTH), np.float32))
    for lengths in ([3], [2, 2]):
        searches = [Search(system, 1).start(length) for length in lengths]
        with pytest.raises(ValueError, match="other sentences"):
            weights.run(searches, np.zeros((2, 1, 3 * WIDTH), np.float32))
