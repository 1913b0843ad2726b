"""Measures the incrementality of gold derivations, or of a parser's own."""

from collections.abc import Iterable

from gardenpath import registry
from gardenpath.metrics.incrementality import Incrementality, ParserIncrementality
from gardenpath.metrics.trace import Trace
from gardenpath.parser import Input, Parser
from gardenpath.trees.files import Trees, tree_entries, valid


def gold_incrementality(system: str, trees: Trees) -> Incrementality:
    """Along the named system's gold derivations of a file, or of some trees."""
    gold = list(valid(tree_entries(trees)))
    built = registry.system(system, gold)
    trace = Trace(built)
    for tree in gold:
        trace.add_gold(registry.oracle(built, built.codec.for_training(tree)))
    return Incrementality(list(gold), trace)


def parser_incrementality(
    parser: Parser, sentences: Iterable[Input], beam: int | None = None
) -> ParserIncrementality:
    """Along the derivations that a parser chooses. Given gold trees, it scores the prefixes too."""
    system = parser.transitions("derivations").system
    return ParserIncrementality(system, parser.delay, parser.follow_many(sentences, beam))
