"""What is done to each chunk of sentences, in this process or in another."""

from dataclasses import dataclass
from typing import NamedTuple

from gardenpath.errors import InputError
from gardenpath.parser import Parser
from gardenpath.trees.propositions import RoleTree
from gardenpath.trees.sentence import Sentence
from gardenpath.writers import WRITERS


class Chunk(NamedTuple):
    sentences: list[Sentence]
    #: The number of the first.
    first: int
    #: Set on an empty chunk after a file's last: True, or the error that cut the file short.
    end: bool | InputError = False


class Result(NamedTuple):
    texts: list[str]
    words: int
    end: bool | InputError
    #: How many trees have no complete derivation.
    fallbacks: int = 0


@dataclass(frozen=True)
class Job:
    parser: Parser
    format: str
    beam: int | None
    nbest: int | None
    confidence: bool

    def __call__(self, chunk: Chunk) -> Result:
        parser, sentences, text = self.parser, chunk.sentences, WRITERS[self.format].text
        fallbacks = 0
        if self.nbest is None:
            trees = list(parser.parse_many(sentences, self.beam, confidence=self.confidence))
            fallbacks = sum(isinstance(tree, RoleTree) and tree.fallback for tree in trees)
            texts = [text(tree, number) for number, tree in enumerate(trees, chunk.first)]
        else:
            lists = parser.nbest_many(sentences, self.nbest, self.beam, confidence=self.confidence)
            texts = [text(tree, n) for n, trees in enumerate(lists, chunk.first) for tree in trees]
        return Result(texts, sum(map(len, sentences)), chunk.end, fallbacks)
