"""Damaged files through the readers, and nonsense through the compiled API.

Either may be refused, but nothing may crash. `make fuzz` runs many more rounds, in a build with
bounds checks and AddressSanitizer.
"""

import inspect
import os
import pkgutil
import random
from collections import Counter
from contextlib import suppress
from importlib import import_module

import numpy as np
import pytest

import gardenpath as gp
from gardenpath.cy_ext.online import OnlineSearch
from gardenpath.cy_ext.rollout import Rollout
from gardenpath.cy_ext.search import Search
from gardenpath.cy_ext.slots import SlotScorer
from gardenpath.formats import INPUT_FORMATS, constrained_sentences, sentences_for
from gardenpath.registry import systems_for
from gardenpath.writers import WRITERS, output_format
from tests.cli.test_parse import RAW
from tests.cy_ext.test_search import random_parser
from tests.small_trees import SYSTEMS, gold_trees
from tests.trees.test_conllu import RICH

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
BRACKETS = "( (S (NP-1 (A a) (-NONE- *)) (VP (B -LRB-)\n (NP (NP (C c))))) (ID 1))\n(X (Y y))\n"
PIECES = [*"()\t\n\r _-.#01239", "\n\n", "1-2", "0.1", "99999999999", "\xa0", "\ufeff", "²", "root"]


def damaged(text, choose):
    for _ in range(choose.randint(1, 4)):
        at = choose.randrange(len(text) + 1)
        other = choose.randrange(len(text) + 1)
        new = choose.choice(["", choose.choice(PIECES), text[other : other + 40]])
        text = text[:at] + new + text[at + choose.choice([0, 1, 1, 30]) :]
    return text


@pytest.mark.parametrize("sample", [RICH, BRACKETS, RAW], ids=["conllu", "brackets", "text"])
def test_a_damaged_file_is_parsed_or_refused_with_its_line(sample, tmp_path, en_dep, en_con):
    choose, file, outcomes = random.Random(0), tmp_path / "file", Counter()
    for _ in range(40 * ROUNDS):
        file.write_text(damaged(sample, choose), "utf-8")
        parser = choose.choice([en_dep, en_con])
        kind = parser.system.codec.kind
        readers = [sentences_for("en", file, name, with_trees=True) for name in INPUT_FORMATS]
        for sentences in (*readers, constrained_sentences(kind, file)):
            try:
                for sentence in sentences:
                    use(sentence, parser)
                outcomes["read"] += 1
            except gp.InputError as error:
                assert str(error).startswith(f"{file}:")
                outcomes["refused"] += 1
    assert len(outcomes) == 2


def use(sentence, parser):
    tree = parser.parse(sentence)
    assert tree.words == sentence.words
    for name in (output_format(tree.kind), "jsonl", "pretty", "svg"):
        WRITERS[name].text(tree, 1)
    for system in systems_for(getattr(sentence, "kind", "none")):
        gp.gold_incrementality(system, [sentence])


def compiled_callables():
    for found in pkgutil.walk_packages(gp.__path__, "gardenpath."):
        spec = found.module_finder.find_spec(found.name)
        if spec.origin.endswith((".so", ".pyd")):
            members = vars(import_module(found.name)).values()
            yield from (m for m in members if callable(m) and m.__module__ == found.name)


def things_of(name, choose):
    """Objects that fit each other, and trees that are wrong in some way."""
    trees = choose.sample(gold_trees(name, 3, "ab"), 3) + gold_trees(name, 1, "ab")[:1]
    system = gp.system(name, gold_trees(name, 2, "ab") + trees)
    parser, words = random_parser(system, 0), trees[0].words
    projected, tags = parser.encode(trees[:3])
    oracles = [gp.oracle(system, tree) for tree in trees]
    states = [system.start(words)]
    while legal := states[-1].legal():
        states.append(states[-1].apply(choose.choice(legal)))
    searches = [
        Search(system, 2).start(3),
        OnlineSearch(system, 2),
        Rollout.along(oracles[0], 1, 0),
    ]

    def number():
        return choose.randint(-1, 4)

    broken = [
        gp.DependencyTree(words, [number() for _ in range(number())], ["a"] * 3),
        gp.PhraseTree(words, [(number(), number(), (choose.choice("ab"),)) for _ in range(3)]),
        gp.Constrained(words, [(number(), number()) for _ in range(2)]),
    ]
    weights = parser.decoder.scorer
    return [
        system, system.codec, system.codec.labels, system.codec.tagsets, weights, projected, tags,
        SlotScorer(weights, projected), words, trees, oracles[:3], searches, searches[:1],
        oracles[0].derivation(), np.ones((2, system.n_actions), np.float32), choose.choice(states),
        *oracles[::3], *searches, trees[0], *broken,
    ]  # fmt: skip


NONSENSE = [
    None, -1, 0, 1, 2, 3, 7, 2**31, -(2**31), 2**70, 0.5, "", "a", b"", b"\xff" * 24, [], [None],
    [0], [2], [-5, 9], [[0]], [[1, 99]], [["a"]], [(0, 1, 1)], [(9, -9, 9)], {}, {1: "a"}, (),
    {(7, 1, 1): 1}, np.ones(6, np.float32), np.zeros((0, 0, 0), np.float32), np.full((1, 9), 999),
]  # fmt: skip


def arguments_for(target, pool, choose):
    try:
        count = len(inspect.signature(target).parameters)
    except ValueError:
        count = choose.randint(0, 4)
    count = choose.randint(0, 4) if inspect.isclass(target) else count
    return [choose.choice(choose.choice([pool, pool, NONSENSE])) for _ in range(count)]


@pytest.mark.parametrize("seed", range(9 * ROUNDS))
def test_no_call_crashes_the_process(seed):
    choose, outcomes = random.Random(seed), Counter()
    functions = list(compiled_callables())
    pool = things_of((*SYSTEMS, "rnng", "pltag")[seed % (len(SYSTEMS) + 2)], choose)
    pool += choose.sample(things_of(choose.choice(SYSTEMS), choose), 6)
    kinds = tuple(filter(inspect.isclass, functions))
    for _ in range(1500):
        owner = choose.choice([thing for thing in pool if isinstance(thing, kinds)])
        name = choose.choice([name for name in dir(owner) if name[0] != "_"] or ["none"])
        target = None
        with suppress(Exception):
            target = choose.choice(functions) if choose.random() < 0.3 else getattr(owner, name)
        if isinstance(target, list) and target and choose.random() < 0.02:
            target.pop()
        # Most guesses have the wrong types, so try until one gets past those.
        for _ in range(40 if callable(target) else 0):
            try:
                result = target(*arguments_for(target, pool, choose))
                if inspect.isgenerator(result):
                    result = list(result)
            except (TypeError, AttributeError):
                continue
            except Exception:
                outcomes["refused"] += 1
                break
            outcomes["returned"] += 1
            if isinstance(result, kinds) and result is not owner:
                pool = [*pool[:30], *pool[30:][-15:], result]
            break
    assert min(outcomes["returned"], outcomes["refused"]) > 50
