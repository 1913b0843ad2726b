"""Roles without PLTAG's classifiers: the majority role on its pairs, and on dependency arcs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import gardenpath as gp
from bench.corpora import gold_trees
from gardenpath.metrics.roles import RoleCourse
from gardenpath.roles.pairs import Pair
from gardenpath.roles.propagation import Judge, Propagation
from gardenpath.training.roles import Annotated, analyses
from gardenpath.trees.propositions import Triple

_FEWEST_CASES = 3


def majorities(cases: Iterable[tuple[Hashable, str | None]]) -> dict[Hashable, str | None]:
    counts: defaultdict[Hashable, Counter[str | None]] = defaultdict(Counter)
    for key, role in cases:
        counts[key][role] += 1
    return {key: c.most_common(1)[0][0] for key, c in counts.items() if c.total() >= _FEWEST_CASES}


def gold_judge(gold: set[Triple]) -> Judge:
    roles = {(triple.argument, triple.predicate): triple.role for triple in sorted(gold)}
    return lambda pair, features: roles.get((pair.argument.head, pair.predicate))


def majority_judge(system: Any, train: Annotated) -> Judge:
    """The commonest outcome, which may be no role, for the argument's label and place."""

    def key(pair: Pair) -> Hashable:
        return pair.argument.label, pair.argument.link, pair.path

    cases = []
    for tree, gold in train:
        judge = gold_judge(gold)
        noting = lambda pair, features: cases.append((key(pair), judge(pair, features)))  # noqa: B023, E731
        list(analyses(Propagation(system, noting), system, tree))
    table = majorities(cases)
    return lambda pair, features: table.get(key(pair))


def _arcs(tree: Any) -> Iterator[tuple[int, int, list[Hashable]]]:
    """(argument, predicate, keys from the most specific), in a tree or a snapshot.

    A copula takes over its complement, and that word's other dependents.
    """
    words, xpos = [word.lower() for word in tree.words], tree.xpos
    arcs = [arc for arc in tree.parts() if arc[1]]
    markers = {
        head: words[word - 1] for word, head, relation in arcs if relation in ("case", "mark")
    }
    copulas = {head: word for word, head, relation in arcs if relation == "cop"}
    for word, head, relation in arcs:
        predicate = copulas.get(head, head)
        if (xpos[predicate - 1] or "").startswith("VB"):
            word, general = head if relation == "cop" else word, (relation, head in copulas)
            own = markers.get(word, words[word - 1] if relation in ("aux", "advmod") else "")
            yield word, predicate, [(general, own, words[predicate - 1]), (general, own), general]


def over_dependencies(train: Annotated, test: Annotated) -> Iterator[RoleCourse]:
    """Each arc of en-dep-stream gets the commonest role of such arcs in the gold trees."""
    trees, cases = {tuple(tree.words): tree for tree in gold_trees("train", "conllu")}, []
    for tree, gold in train:
        roles = {(triple.argument, triple.predicate): triple.role for triple in sorted(gold)}
        for argument, predicate, keys in _arcs(trees[tuple(tree.words)]):
            cases += [(key, roles.get((argument, predicate))) for key in keys]
    table, stream = majorities(cases), gp.load("en-dep-stream").stream(8)

    def triples(parsed: Any) -> list[Triple]:
        found = (
            Triple(next((table[k] for k in keys if k in table), None), *pair)
            for *pair, keys in _arcs(parsed)
        )
        return [triple for triple in found if triple.role]

    for tree, _ in test:
        # The parser reads one word ahead, so what it has for a word is known a word later.
        after = [triples(stream.push(word)) for word in tree.words]
        final = triples(stream.finish())
        yield RoleCourse(tree.words, [*after[1:], final], final)
