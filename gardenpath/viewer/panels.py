"""What the page shows of one derivation: a frame before each step, and one of the finished tree."""

from typing import Any

from gardenpath import registry
from gardenpath.cy_ext.oracle import Oracle
from gardenpath.cy_ext.search import Search
from gardenpath.cy_ext.system import Configuration, System
from gardenpath.decoding.roles import RoleDecoder
from gardenpath.parser import Parser
from gardenpath.roles.reranking import Follower
from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.drawing import UNKNOWN
from gardenpath.trees.files import Tree
from gardenpath.trees.phrase import PhraseTree, open_spans
from gardenpath.trees.sentence import Sentence
from gardenpath.trees.svg import to_svg

_MOST_CHOICES = 6
Panel = dict[str, Any]


def model_panel(
    title: str, parser: Parser, words: list[str], gold: Tree | None, beam: int | None
) -> Panel:
    decoder = parser.transitions("derivation to view")
    projected, tags = parser.encode([Sentence(words)])
    search = decoder.watch(len(words), projected, parser.width(beam))
    system = decoder.system
    has_costs = gold and registry.oracle_type(system).is_dynamic
    oracle = (
        registry.oracle(system, system.codec.for_training(gold)) if gold and has_costs else None
    )
    tree, triples = parser.parse(words, beam), list[list[str]]()
    if isinstance(decoder, RoleDecoder):
        triples = _triples(decoder.follower(words, tags.ravel()), search, words)
    steps = list(zip(search.best(), search.choices(), strict=True))
    panel = _panel(title, system, steps, oracle, tree)
    for frame in panel["frames"] if triples else ():
        frame["triples"] = triples[frame["consumed"] + (not frame["choices"])]
    return panel


def _triples(follower: Follower, search: Search, words: list[str]) -> list[list[str]]:
    """Along the derivation that wins: before the first word, after each, and at the end."""
    search.put_first(best := follower.best(search))
    states = [0, *(state for state, _ in search.trail(best, {0})[0] if state in follower.known)]
    return [[triple.show(words) for triple in follower.triples(state)] for state in states]


def gold_panel(name: str, gold: Tree) -> Panel:
    system = registry.system(name, [gold])
    oracle = registry.oracle(system, system.codec.for_training(gold))
    return _panel("gold", system, [(action, {}) for action in oracle.derivation()], oracle, gold)


def _panel(
    title: str,
    system: System,
    steps: list[tuple[int, dict[int, float]]],
    oracle: Oracle | None,
    tree: Tree,
) -> Panel:
    pictures: dict[str, int] = {}

    def frame(state: Configuration, drawn: Tree, choices: list[Any]) -> dict[str, Any]:
        return {
            "stack": system.show_stack(state),
            "consumed": state.consumed,
            "components": state.components,
            "picture": pictures.setdefault(to_svg(drawn, state.consumed), len(pictures)),
            "choices": choices,
        }

    state, frames = system.start(tree.words), []
    for action, probabilities in steps:
        costs = oracle.costs(state) if oracle else {}
        choices = _choices(state, action, probabilities, costs)
        frames.append(frame(state, _partial_tree(state, tree.tags), choices))
        state = state.apply(action)
    frames.append(frame(state, tree, []))
    return {"title": title, "system": system.name, "frames": frames, "pictures": list(pictures)}


def _choices(
    state: Configuration, taken: int, probabilities: dict[int, float], costs: dict[int, int]
) -> list[dict[str, Any]]:
    """The likeliest or cheapest legal actions, always with the one taken and a cheapest one."""
    legal = sorted(state.legal(), key=lambda a: (-probabilities.get(a, 0), costs.get(a, 0)))
    needed = {taken, min(legal, key=lambda action: costs.get(action, 0))}
    shown = needed.union([a for a in legal if a not in needed][: _MOST_CHOICES - len(needed)])
    return [
        {
            "name": state.system.action_name(action),
            "taken": action == taken,
            "probability": round(probabilities[action], 4) if probabilities else None,
            "cost": costs.get(action),
        }
        for action in legal
        if action in shown
    ]


def _partial_tree(state: Configuration, all_tags: list[str]) -> Tree:
    built = state.tree
    tags = [tag if word < state.consumed else UNKNOWN for word, tag in enumerate(all_tags)]
    if isinstance(built, DependencyTree):
        deprels = [deprel if head else UNKNOWN for _, head, deprel in built.parts()]
        return DependencyTree(built.words, built.heads, deprels, tags)
    labels = state.system.codec.labels
    stack = state.stack if state.system.stack_is_open else []
    # A node may open before its first word is consumed.
    ends = [state.consumed, *(span[1] for span in built.brackets), *(s + 1 for s, _ in stack)]
    nodes = [(start, labels[label]) for start, label in stack]
    growing = open_spans(nodes, max(ends), state.predicted[: len(stack)])
    return PhraseTree(built.words, built.brackets + growing, tags)
