"""A parser for NLTK."""

from collections.abc import Iterable, Iterator
from typing import Any

from nltk.parse.api import ParserI

from gardenpath.loading import load
from gardenpath.parser import Input, Parser


class NltkParser(ParserI):
    """Gives `Tree`s or `DependencyGraph`s: the best, or the `n` best, of each sentence."""

    def __init__(self, model: str | Parser = "en-con", n: int = 1, beam: int | None = None) -> None:
        self.parser = model if isinstance(model, Parser) else load(model)
        self.n, self.beam = n, beam

    def parse(self, sent: Input, *args: Any, **kwargs: Any) -> Iterator[Any]:
        return next(self.parse_sents([sent]))

    def parse_sents(
        self, sents: Iterable[Input], *args: Any, **kwargs: Any
    ) -> Iterator[Iterator[Any]]:
        if self.n == 1:
            return (iter([tree.to_nltk()]) for tree in self.parser.parse_many(sents, self.beam))
        lists = self.parser.nbest_many(sents, self.n, self.beam)
        return (iter([tree.to_nltk() for tree in trees]) for trees in lists)
