"""PLTAG's lexicon, brackets and roles: python -m bench.roles [dev | speed]"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import gardenpath as gp
from bench.corpora import ROOT, ewt
from bench.report import headline, print_table
from bench.role_baselines import gold_judge, majority_judge, over_dependencies
from gardenpath.derivations import rebuilds
from gardenpath.metrics.counts import Counts
from gardenpath.metrics.roles import RoleCourse, gold_triples
from gardenpath.plots import plot_roles
from gardenpath.roles.reranking import Follower
from gardenpath.training.roles import Annotated
from gardenpath.trees.induction import Cut
from gardenpath.trees.phrase import single_brackets


def lexicon(parser: gp.Parser, train: Annotated) -> None:
    system, codec = parser.system, parser.system.codec
    rebuilt = np.mean([rebuilds(gp.oracle(system, tree), tree) for tree, _ in train])
    entries = [entry for tree in gp.read(ewt("dev", "srl")) for entry in Cut(tree).entries()]
    rows = [
        [f"{kind} trees", f"{n:,}"] for kind, n in Counter(t.category for t in codec.trees).items()
    ]
    rows += [["entries: a word with a tree", f"{sum(map(len, codec.entries.values())):,}"]]
    rows += [["training trees rebuilt", f"{rebuilt:.2%}"]]
    rows += [
        [
            "dev words whose tree is there",
            f"{np.mean([e in codec.tree_numbers for e in entries]):.2%}",
        ]
    ]
    print_table(["lexicon", ""], rows)


class Reading:
    """One way of taking roles from a search, and what it has found."""

    def __init__(self, labeller: Any, judge: Any = None) -> None:
        self.labeller, self.judge = labeller, judge
        self.courses: list[RoleCourse] = []
        self.trees: list[Any] = []
        self.prefixes = Counts()


def follow(parser: gp.Parser, test: Annotated, readings: list[Reading], gold_entries: bool) -> None:
    """All the readings share one search, since none of them changes it."""
    decoder, system, codec = parser.decoder, parser.system, parser.system.codec
    contested = [False] * system.n_moves + [not tree.is_prediction for tree in codec.trees]
    for tree, gold in test:
        projected, tags = parser.encode([tree])
        search = decoder.online(decoder.default_beam)
        if gold_entries:
            numbers = [codec.tree_numbers.get(entry, -1) for entry in Cut(tree).entries()]
            search.insist([system.n_moves + number for number in numbers], contested)
        followers = [Follower(system, r.labeller, r.judge and r.judge(gold)) for r in readings]
        after: list[list[Any]] = [[] for _ in readings]
        for word, form in enumerate(tree.words):
            search.add_word()
            decoder.scorer.run([search], projected)
            closed = {bracket for bracket in single_brackets(tree.brackets) if bracket[1] <= word}
            for reading, follower, own in zip(readings, followers, after, strict=True):
                follower.propagation.add_word(form, codec.tagsets[0][tags[word, 0, 0]])
                own.append(follower.triples(best := follower.best(search)))
                found = set(single_brackets(codec.parts(search.items(best))))
                reading.prefixes.add(len(found & closed), len(closed), len(found))
        search.end()
        decoder.scorer.run([search], projected)
        for reading, follower, own in zip(readings, followers, after, strict=True):
            parse = decoder.finish(search.copy(), follower, tree, tags)
            reading.trees.append(parse)
            reading.courses.append(RoleCourse(tree.words, own, parse.triples, parse.fallback))


def speed(work: Any, sentences: list[list[str]]) -> str:
    started = time.process_time()
    for _ in work(sentences):
        pass
    return f"{sum(map(len, sentences)) / (time.process_time() - started):,.0f}"


def pushed(parser: gp.Parser, sentences: list[list[str]]) -> Iterator[Any]:
    stream = parser.stream()
    for words in sentences:
        yield [stream.push(word).triples for word in words], stream.finish()


def main(split: str) -> None:
    parser = gp.load("en-pltag")
    train, test = (gold_triples(gp.read(ewt(s, "srl")), ewt(s)) for s in ("train", split))
    lexicon(parser, train)
    labeller = parser.decoder.labeller
    plain = replace(labeller, reranker=np.zeros(1, np.float32))
    majority = majority_judge(parser.system, train)
    from_words = {
        "en-pltag": Reading(labeller),
        "without reranking": Reading(plain),
        "majority role": Reading(plain, lambda _: majority),
        "gold roles": Reading(plain, gold_judge),
    }
    with_entries = {
        "gold entries": Reading(labeller),
        "gold entries and roles": Reading(plain, gold_judge),
    }
    follow(parser, test, list(from_words.values()), False)
    follow(parser, test, list(with_entries.values()), True)
    readings = from_words | with_entries | {"over en-dep-stream": Reading(None)}
    readings["over en-dep-stream"].courses = list(over_dependencies(train, test))
    gold, heads = [tree for tree, _ in test], list(gp.read(ewt(split)))
    scores = {name: gp.evaluate_roles(gold, r.courses, heads) for name, r in readings.items()}
    rows = []
    for name, reading in readings.items():
        row = [name, *(f"{scores[name][key]:.1f}" for key in ("f1", "ups", "ciss"))]
        own = (
            (headline(gold, reading.trees), reading.prefixes.f1, scores[name]["fallback"])
            if reading.trees
            else ()
        )
        rows.append(row + ([f"{value:.2f}" for value in own] or [""] * 3))
    print_table(["", "role F1", "UPS", "CISS", "bracket F1", "prefix F1", "fallback, %"], rows)
    plot_roles(scores, ROOT / "docs" / "roles.png")


def speeds() -> None:
    parser, test = gp.load("en-pltag"), [tree.words for tree in gp.read(ewt("test", "srl"))]
    ways = {
        "`parse_many`": parser.parse_many,
        "`follow_roles`": partial(gp.follow_roles, parser),
        "`push`, with the triples": partial(pushed, parser),
    }
    print_table(["", *ways], [["words/s", *(speed(work, test) for work in ways.values())]])


if __name__ == "__main__":
    speeds() if sys.argv[1:] == ["speed"] else main(sys.argv[1] if sys.argv[1:] else "test")
