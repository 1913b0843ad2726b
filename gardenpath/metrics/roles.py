"""Scores semantic roles: over whole sentences, and after each word (Konstas et al. 2014).

After word i, the unlabelled prediction score (UPS) compares the predicates and the argument words
among the first i, in complete triples or not. The combined score (CISS) compares the complete,
labelled triples that lie within them.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from gardenpath.errors import InputError
from gardenpath.metrics.counts import Counts, percent
from gardenpath.metrics.pairing import Pairing
from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.files import (
    OnInvalid,
    Source,
    Trees,
    name_of,
    read_lines,
    tree_entries,
    valid,
)
from gardenpath.trees.propositions import PropBankTree, Triple
from gardenpath.trees.sentence import Origin


class RoleCourse(NamedTuple):
    words: list[str]
    #: The triples after each word, if they are known, and those at the sentence's end.
    after_words: list[list[Triple]]
    final: list[Triple]
    fallback: bool = False
    origin: Origin | None = None


def gold_triples(
    trees: Iterable[Any], dependencies: Trees | None, **options: Any
) -> list[tuple[PropBankTree, set[Triple]]]:
    """The dependencies are matched by their words, so their file may hold other sentences too."""
    by_words = {}
    for tree in () if dependencies is None else valid(tree_entries(dependencies, **options)):
        if not isinstance(tree, DependencyTree):
            raise InputError("expected dependency trees (CoNLL-U)", tree.origin)
        by_words[tuple(tree.words)] = tree
    found = []
    for tree in trees:
        if not isinstance(tree, PropBankTree):
            raise InputError("expected a tree with roles, from an .srl file", tree.origin)
        if dependencies is not None and tuple(tree.words) not in by_words:
            raise InputError("the dependencies have no sentence with these words", tree.origin)
        found.append((tree, tree.verbal_triples(by_words.get(tuple(tree.words)))))
    return found


def evaluate_roles(
    gold: Trees,
    predicted: Source | Iterable[RoleCourse],
    dependencies: Trees | None = None,
    encoding: str = "utf-8",
    *,
    skip_invalid: bool = False,
    on_invalid: OnInvalid | None = None,
) -> dict[str, Any]:
    """Scores in percent. `predicted` is what `follow_roles` gives, or a file of JSON lines.

    With `skip_invalid`, malformed gold sentences are left out, as `roles` leaves them out.
    """
    pairing = Pairing(skip_invalid, on_invalid)
    trees = valid(tree_entries(gold, encoding=encoding), pairing.leave_out)
    if isinstance(predicted, str | os.PathLike):
        predicted = read_courses(read_lines(predicted, encoding), name_of(predicted))
    final, fallbacks, number = Counts(), 0, 0
    by_word = {name: defaultdict[int, Counts](Counts) for name in ("ups", "ciss")}
    annotated = gold_triples(trees, dependencies, encoding=encoding)
    courses = (course for course in predicted if course.words)
    for number, (own, course) in enumerate(zip_longest(annotated, courses), 1):
        if not own or not course or own[0].words != course.words:
            origin = (course and course.origin) or (own and own[0].origin)
            raise InputError(f"sentence {number} differs between the two sides", origin)
        wanted = own[1]
        _count(final, wanted, _complete(course.final, len(course.words)))
        fallbacks += course.fallback
        for word, triples in enumerate(course.after_words, 1):
            _count(by_word["ups"][word], _involved(wanted, word), _involved(triples, word))
            _count(by_word["ciss"][word], _complete(wanted, word), _complete(triples, word))
    if not number:
        raise InputError("there are no sentences to score")
    scores: dict[str, Any] = final.scores() | {"fallback": percent(fallbacks, number)}
    scores["skipped"] = pairing.skipped
    for name, counts in by_word.items():
        if counts:
            scores[name] = Counts(
                *map(sum, zip(*(vars(c).values() for c in counts.values()), strict=True))
            ).f1
            scores[f"{name}_by_word"] = [counts[word].f1 for word in sorted(counts)]
    return scores


def _count(counts: Counts, gold: set[Any], predicted: set[Any]) -> None:
    counts.add(len(gold & predicted), len(gold), len(predicted))


def _complete(triples: Iterable[Triple], word: int) -> set[Triple]:
    return {
        t for t in triples if t.argument and t.predicate and max(t.argument, t.predicate) <= word
    }


def _involved(triples: Iterable[Triple], word: int) -> set[tuple[int, int]]:
    ends = (end for t in triples for end in enumerate((t.argument, t.predicate)))
    return {(side, position) for side, position in ends if position and position <= word}


def read_courses(lines: Iterable[str], name: str) -> Iterator[RoleCourse]:
    """From the JSON lines of `roles`, or of `parse`, which has only the sentences' ends."""
    after_words: list[list[Triple]] = []
    for number, line in enumerate(lines, 1):
        origin = name, number
        try:
            if line.strip():
                record = json.loads(line)
                triples = list(map(_triple, record["triples"]))
                if not record.get("final", True):
                    after_words.append(triples)
                    continue
                words, fallback = list(record["words"]), bool(record.get("fallback"))
                yield RoleCourse(words, after_words, triples, fallback, origin)
                after_words = []
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            cause = f"expected a line of `gardenpath roles --to jsonl`: {error!r}"
            raise InputError(cause, origin) from None


def _triple(record: dict[str, Any]) -> Triple:
    argument, predicate = (record[end] and int(record[end]) for end in ("argument", "predicate"))
    return Triple(record["role"] and str(record["role"]), argument, predicate)
