"""Follows a search's best hypotheses with their roles, and puts them in a new order."""

from collections.abc import Iterator

from gardenpath.cy_ext.search import Search
from gardenpath.roles.labeller import Labeller, hashed
from gardenpath.roles.pairs import Pair, Text
from gardenpath.roles.propagation import Analysis, Chain, Judge, Propagation
from gardenpath.transitions.pltag import Pltag
from gardenpath.trees.propositions import Triple, in_order

RERANKED = 4
#: A hypothesis that is so far behind, in nats, is not reranked.
_MARGIN = 3.0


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


class Follower:
    """Serves one sentence. Without a labeller it finds no roles, and changes no order."""

    def __init__(
        self, system: Pltag, labeller: Labeller | None, judge: Judge | None = None
    ) -> None:
        self.labeller, self._judged = labeller, dict[tuple[str, ...], str | None]()
        self.propagation = Propagation(system, judge or self._judge)
        self._starts = {system.word_move, system.end_move, system.moves.index("give-up")}
        #: For the states between words: the analysis, and the sum of the reranker's scores.
        self.known: dict[int, tuple[Analysis, float]] = {0: (Analysis(), 0.0)}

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
                before, score = self.known[ancestor]
                analysis = self.propagation.after(before, actions)
                self.known[number] = analysis, score + self._score(analysis)
                ancestor, actions = number, []
        return self.known[state][0]

    def _score(self, analysis: Analysis) -> float:
        if self.labeller is None:
            return 0.0
        weights = self.labeller.reranker
        features = step_features(analysis, self.propagation.text)
        return sum(map(weights.item, hashed(features, len(weights))))

    def contenders(self, search: Search) -> list[tuple[int, float]]:
        """The states to rerank, with the parser's scores."""
        ranking = search.ranking()
        return [entry for entry in ranking[:RERANKED] if entry[1] >= ranking[0][1] - _MARGIN]

    def best(self, search: Search) -> int:
        """A derivation that gave up wins only if there is no other."""
        contenders = self.contenders(search)
        if all([self.analysis(search, state).gave_up for state, _ in contenders]):  # noqa: C419
            complete = (s for s, _ in search.ranking() if not self.analysis(search, s).gave_up)
            return next(complete, contenders[0][0])
        return max(
            contenders, key=lambda c: (not self.known[c[0]][0].gave_up, c[1] + self.known[c[0]][1])
        )[0]

    def changes(self, old: int, new: int) -> tuple[list[Triple], list[Triple]]:
        """The triples that only the new state has, and those that only the old one has."""
        one, other = self.known[old][0], self.known[new][0]
        while one is not other:
            one, other = (other, one) if one.words < other.words or not one.before else (one, other)
            one = one.before or other
        before, after = (self.triples(state, one.complete) for state in (old, new))
        return [t for t in after if t not in before], [t for t in before if t not in after]

    def triples(self, state: int, since: Chain | None = None) -> list[Triple]:
        """Complete and incomplete, for a state that has been analysed."""
        analysis = self.known[state][0]
        found = list(dict.fromkeys(analysis.triples(since)))
        for argument, predicate, keys in self.propagation.gaps(analysis) if self.labeller else ():
            roles = self.labeller.candidates_for(keys) if self.labeller else []
            if len(roles) == 1:
                found.append(Triple(roles[0], argument, predicate))
            elif roles:
                found.append(Triple(None, argument, predicate, tuple(sorted(roles))))
        return in_order(found)
