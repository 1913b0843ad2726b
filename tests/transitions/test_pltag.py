import random

import pytest

import gardenpath as gp
from gardenpath.derivations import rebuilds, replay, transition_rows
from gardenpath.trees.induction import Cut
from tests.small_trees import gold_trees, words_of
from tests.toy import from_brackets

[BANKS] = from_brackets("(S (NP (NNS Banks)) (VP (MD will) (VP (VB take) (NP (NNS measures)))))")


def test_the_trees_and_the_derivation_of_banks_will_take_measures():
    entries = [
        tree.show(word) for tree, word in zip(Cut(BANKS).entries(), BANKS.words, strict=True)
    ]
    assert entries == ["(NP Banks)", "(VP will VP*)", "(S NP↓ (VP take NP↓))", "(NP measures)"]
    steps = list(replay(gp.oracle(gp.system("pltag", [BANKS]), BANKS), BANKS.words))
    assert [row[2] for row in transition_rows(steps)] == [
        "begin (NP ◊)",
        "up substitute-up (S? NP↓ (VP?)) adjoin (VP ◊ VP*)",
        "descend verify (S NP↓ (VP ◊ NP↓))",
        "substitute (NP ◊)",
        "finish",
    ]
    predicted = [step.state.predicted for step in steps if not step.state.mid_transition]
    assert predicted == [[], [False], [True, True], [False] * 3, [False] * 4]


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.parametrize("labels", [("NP", "PP"), ("S", "VP")])
def test_the_induced_lexicon_rebuilds_every_small_tree(n, labels):
    choose, trees = random.Random(n), gold_trees("pltag", n, labels)
    trees = choose.sample(trees, min(len(trees), 1500))
    for tree in trees:
        tree.tags = choose.choices(["NN", "VB", "IN", "CC", ","], k=n)
    system = gp.system("pltag", trees)
    for tree in trees:
        assert rebuilds(gp.oracle(system, tree), tree), tree


def test_any_derivation_keeps_one_connected_tree_and_knows_whether_it_is_complete():
    """Counted on the nodes themselves: one of them, or a lone word, covers the whole prefix."""
    [other] = from_brackets("(S (NP (NP (DT a) (NN b)) (PP (IN c) (NP (NN d)))) (VP (VB e)) (. f))")
    system, choose, endings = gp.system("pltag", [BANKS, other]), random.Random(0), set()
    for _ in range(400):
        state = system.start(words_of(choose.randint(1, 6)))
        while legal := state.legal():
            if system.action_name(legal[0]) == "finish":
                assert not any(state.predicted)
            endings.add(system.action_name(legal[0]))
            state = state.apply(choose.choice(legal))
            if not state.mid_transition:
                starts = [start for start, _ in state.stack]
                assert starts == sorted(starts)
                assert starts[:1] == [0] or (state.consumed, starts) == (1, [])
                assert state.components == 1
        assert state.consumed == len(state.words)
        assert not state.stack
    assert {"finish", "give-up"} <= endings


def test_a_tree_outside_the_lexicon_and_a_state_off_the_derivation_are_refused():
    system = gp.system("pltag", [BANKS])
    [other] = from_brackets("(S (NP (NN a)) (VP (VB b) (NP (NN c)) (NP (NN d))))")
    with pytest.raises(gp.InputError, match="test:1: the lexicon has no way to"):
        gp.oracle(system, other)
    oracle, state = gp.oracle(system, BANKS), system.start(BANKS.words)
    for action in oracle.derivation()[:2]:
        state = state.apply(action)
    costs = oracle.costs(state)
    with pytest.raises(gp.UsageError, match="static"):
        oracle.costs(state.apply(max(costs, key=costs.get)))
