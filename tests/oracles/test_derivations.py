import random

import pytest

import gardenpath as gp
from gardenpath.registry import systems_for, unrestricted_systems
from gardenpath.trees.projective import projectivize
from tests.small_trees import (
    DEPENDENCY_SYSTEMS,
    FIVE_SYSTEMS,
    SYSTEMS,
    gold_trees,
    loss,
    parts,
    system_with,
)
from tests.toy import conllu, from_conllu


def replay(system, gold):
    state = system.start(gold.words)
    for action in gp.oracle(system, gold).derivation():
        state = state.apply(action)
    assert state.is_final
    return state.tree


def as_costed(gold):
    """The tree that costs refer to: for dependencies, after the projective transform."""
    if gold.kind == "phrase":
        return gold
    heads, marks = projectivize(gold.heads, gold.deprels)
    deprels = [f"{d}↑{marks[w]}" if w in marks else d for w, d in enumerate(gold.deprels, 1)]
    return gp.DependencyTree(gold.words, heads, deprels)


@pytest.mark.parametrize("name", [*SYSTEMS, "rnng"])
@pytest.mark.parametrize("n", range(1, 7))
def test_static_oracle_rebuilds_every_small_tree(name, n):
    labels = "ab" if n < 5 else "a"
    system = system_with(name, labels)
    for gold in gold_trees(name, n, labels):
        assert parts(replay(system, gold)) == parts(gold)


def test_the_enumeration_is_complete():
    """Projective trees are counted by OEIS A006013."""
    trees = [gold_trees("arc-eager", n, "a") for n in range(1, 7)]
    assert [sum(t.heads.count(0) == 1 for t in found) for found in trees] == [1, 2, 7, 30, 143, 728]


@pytest.mark.parametrize("name", DEPENDENCY_SYSTEMS)
def test_a_non_projective_tree_is_derived_through_lifted_labels(name):
    [gold] = from_conllu(conllu("hearing/2/nsubj began/0/root on/4/case it/1/nmod"))
    tree = replay(gp.system(name, [gold]), gold)
    assert (tree.heads[3], tree.deprels[3]) == (2, "nmod↑nsubj")


def test_an_oracle_refuses_a_state_of_another_sentence():
    system = system_with("arc-eager", "a")
    with pytest.raises(gp.UsageError, match="another system or sentence"):
        gp.oracle(system, gold_trees("arc-eager", 2, "a")[0]).costs(system.start(list("abc")))


@pytest.fixture(scope="module", params=["conllu", "mrg"])
def layer(request):
    return request.param


def test_costs_add_up_to_the_loss_on_long_real_sentences(data, layer):
    trees = sorted(gp.read(data / "ewt" / f"ewt-dev.{layer}.gz"), key=len)[-100:]
    choose = random.Random(0)
    for name in sorted(set(systems_for(trees[0].kind)) & set(FIVE_SYSTEMS)):
        system = gp.system(name, trees)
        for gold in trees:
            oracle, state, paid = gp.oracle(system, gold), system.start(gold.words), 0
            straying = choose.choice([0.05, 0.3, 1])
            while not state.is_final:
                costs = oracle.costs(state)
                assert min(costs.values()) == 0
                strays = choose.random() < straying
                action = choose.choice([a for a in costs if strays or not costs[a]])
                state, paid = state.apply(action), paid + costs[action]
            assert paid == loss(as_costed(gold), state.tree)


def test_static_oracle_rebuilds_every_training_tree(data, layer):
    treebanks = sorted(data.glob(f"**/*train.{layer}.gz"))
    assert treebanks
    for treebank in treebanks:
        trees = list(gp.read(treebank))
        for name in unrestricted_systems(trees[0].kind) + ["rnng"] * (
            "ewt-train.mrg" in treebank.name
        ):
            system = gp.system(name, trees)
            for gold in trees:
                assert parts(replay(system, gold)) == parts(as_costed(gold)), gold.origin
