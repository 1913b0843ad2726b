"""Follows a search's best hypotheses with their roles, and puts them in a new order."""

from collections.abc import Iterator
from functools import reduce

from gardenpath.cy_ext.search import Search
from gardenpath.roles.labeller import Labeller, rows_of
from gardenpath.roles.pairs import Pair, Text
from gardenpath.roles.propagation import Analysis, Chain, Judge, Propagation
from gardenpath.transitions.pltag import Pltag
from gardenpath.trees.propositions import Triple, in_order

RERANKED = 4
#: A hypothesis that is so far behind, in nats, is not reranked.
_MARGIN = 1.0


def step_features(analysis: Analysis, text: Text) -> list[str]:
    """Of an analysis's last transition: its trees, the nodes that it closed, and its triples."""
    before = analysis.before or Analysis()
    earlier = before.before.tree if before.before else -1
    tree, word = analysis.tree, text.words[analysis.words]
    found = [*analysis.events, f"{tree} {word}", f"{tree}+{before.tree}"]
    found.append(f"{tree}+{before.tree}+{earlier}")
    for role, argument, predicate, _ in analysis.triples(before.complete):
        head, verb = text.words[argument or 0], text.words[predicate or 0]
        frame = " ".join(t.role or "" for t in _recent(analysis) if t.predicate == predicate)
        found += [f"{role}", f"{role} {verb} {head}", f"{role} {verb}", f"{role} _ {head}"]
        found += [f"{role} {text.tags[argument or 0]}", f"[{frame}]", f"[{frame}] {verb}"]
    return found


def _recent(analysis: Analysis) -> Iterator[Triple]:
    return (triple for triple, _ in zip(analysis.triples(), range(8), strict=False))


def common_ancestor(one: Analysis, other: Analysis) -> Analysis:
    while one is not other:
        if one.words < other.words or not one.before:
            one, other = other, one
        one = one.before or other
    return one


class Follower:
    """Serves one sentence. Without a labeller it finds no roles, and changes no order."""

    def __init__(
        self, system: Pltag, labeller: Labeller | None, judge: Judge | None = None
    ) -> None:
        self.labeller, self._judged = labeller, dict[tuple[str, ...], str | None]()
        self.propagation = Propagation(system, judge or self._judge)
        self._starts = {system.word_move, system.end_move, system.moves.index("give-up")}
        #: For the states between words that have been asked for, and their ancestors.
        self.known = {0: Analysis()}
        self._scores: dict[int, float] = {}

    def copy(self, system: Pltag) -> "Follower":
        twin = Follower(system, self.labeller)
        twin.known, text = self.known.copy(), self.propagation.text
        twin.propagation.text = Text(text.words.copy(), text.tags.copy())
        return twin

    def _judge(self, pair: Pair, features: tuple[str, ...]) -> str | None:
        if features not in self._judged:
            self._judged[features] = self.labeller(pair, features) if self.labeller else None
        return self._judged[features]

    def analysis(self, search: Search, state: int) -> Analysis:
        steps, ancestor = search.trail(state, self.known)
        actions: list[int] = []
        for place, (number, action) in enumerate(steps, 1):
            actions.append(action)
            if place == len(steps) or steps[place][1] in self._starts:
                self.known[number] = self.propagation.after(self.known[ancestor], actions)
                ancestor, actions = number, []
        return self.known[state]

    def _score(self, analysis: Analysis, since: Analysis) -> float:
        """The reranker's, for the steps after an ancestor."""
        total = 0.0
        while self.labeller and analysis is not since and analysis.before:
            if id(analysis) not in self._scores:  # `known` keeps it, and so its id
                weights = self.labeller.reranker
                rows = rows_of(step_features(analysis, self.propagation.text), len(weights))
                self._scores[id(analysis)] = sum(map(weights.item, rows))
            total, analysis = total + self._scores[id(analysis)], analysis.before
        return total

    def contenders(self, search: Search) -> list[tuple[int, float]]:
        """The states to rerank, with the parser's scores."""
        ranking = search.ranking()
        return [entry for entry in ranking[:RERANKED] if entry[1] >= ranking[0][1] - _MARGIN]

    def best(self, search: Search) -> int:
        """A derivation that gave up wins only if there is no other."""
        contenders = self.contenders(search)
        complete = [entry for entry in contenders if not self.analysis(search, entry[0]).gave_up]
        if not complete:
            later = (s for s, _ in search.ranking() if not self.analysis(search, s).gave_up)
            return next(later, contenders[0][0])
        if len(complete) == 1:
            return complete[0][0]
        shared = reduce(common_ancestor, (self.known[state] for state, _ in complete))
        return max(complete, key=lambda c: c[1] + self._score(self.known[c[0]], shared))[0]

    def changes(self, old: int, new: int) -> tuple[list[Triple], list[Triple]]:
        """The triples that only the new state has, and those that only the old one has."""
        shared = common_ancestor(self.known[old], self.known[new]).complete
        before, after = (self.triples(state, shared) for state in (old, new))
        return [t for t in after if t not in before], [t for t in before if t not in after]

    def triples(self, state: int, since: Chain | None = None) -> list[Triple]:
        """Complete and incomplete, for a state that has been analysed."""
        analysis = self.known[state]
        found = list(dict.fromkeys(analysis.triples(since)))
        for argument, predicate, keys in self.propagation.gaps(analysis) if self.labeller else ():
            roles = self.labeller.candidates_for(keys) if self.labeller else []
            if len(roles) == 1:
                found.append(Triple(roles[0], argument, predicate))
            elif roles:
                found.append(Triple(None, argument, predicate, tuple(sorted(roles))))
        return in_order(found)
