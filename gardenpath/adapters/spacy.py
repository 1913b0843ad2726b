"""A component for spaCy: `nlp.add_pipe("gardenpath")`.

spaCy imports this module whenever it starts, so the parser is imported only once it is wanted.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc
from spacy.util import minibatch

from gardenpath.adapters import spacy_phrases
from gardenpath.errors import UsageError

if TYPE_CHECKING:
    from gardenpath.parser import Parser
    from gardenpath.trees.dependency import DependencyTree
    from gardenpath.trees.phrase import PhraseTree

_STARTS, _UNKNOWN, _CONTINUES = 1, 0, -1
Positions = list[int]
"""Those of a sentence's words among the document's tokens. White space is no word."""


@Language.factory(
    "gardenpath",
    default_config={"model": "en-dep", "beam": None, "device": "cpu"},
    assigns=["token.tag", "token.pos", "token.head", "token.dep", "token.is_sent_start"],
)
def make_component(
    nlp: Language, name: str, model: str, beam: int | None, device: str
) -> "Component":
    from gardenpath.loading import load

    return Component(load(model, device), beam)


class Component:
    def __init__(self, parser: "Parser", beam: int | None = None) -> None:
        self.parser, self.beam = parser, beam
        if parser.system.codec.kind == "phrase":
            spacy_phrases.register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            texts = [[token.text for token in doc] for doc in batch]
            found = [self._sentences(*pair) for pair in zip(batch, texts, strict=True)]
            words = [
                [tokens[position] for position in positions]
                for tokens, (_, sentences) in zip(texts, found, strict=True)
                for positions in sentences
            ]
            trees: Iterator[Any] = self.parser.parse_many(words, self.beam)
            annotate = _set_phrases if self.parser.system.codec.kind == "phrase" else _set_arcs
            for doc, (edges, sentences) in zip(batch, found, strict=True):
                if sentences:
                    annotate(doc, edges, sentences, list(islice(trees, len(sentences))))
                yield doc

    def _sentences(self, doc: Doc, tokens: list[str]) -> tuple[list[int], list[Positions]]:
        """Where the sentences start, with the document's end, and their words."""
        if not tokens:
            return [], []
        marks = doc.to_array("SENT_START").view(np.int64).tolist()
        if _UNKNOWN in marks[1:]:
            if self.parser.language == "en":
                marks = [
                    mark or found for mark, found in zip(marks, _starts(doc, tokens), strict=True)
                ]
            elif not any(marks[1:]):
                raise UsageError(
                    "sentences are found by English rules, and this model's treebank was not "
                    'English: add "sentencizer" or "senter" to the pipeline before it'
                )
        edges = [0, *(i for i in range(1, len(marks)) if marks[i] == _STARTS), len(marks)]
        return edges, [
            [i for i in range(*pair) if not tokens[i].isspace()] for pair in pairwise(edges)
        ]


def _starts(doc: Doc, tokens: list[str]) -> list[int]:
    """Our splitter has other tokens, but the same characters."""
    from gardenpath.text.sentences import split_text

    sentences = split_text(doc.text.splitlines(keepends=True))
    ends = set(accumulate(sum(map(len, sentence.words)) for sentence in sentences))
    offsets = accumulate((len("".join(token.split())) for token in tokens), initial=0)
    return [
        _STARTS if offset in ends and not token.isspace() else _CONTINUES
        for offset, token in zip(offsets, tokens, strict=False)
    ]


def _set_arcs(
    doc: Doc, edges: list[int], sentences: list[Positions], trees: list["DependencyTree"]
) -> None:
    """White space hangs from the token before it, as in spaCy's own parses."""
    number = doc.vocab.strings.add
    space = number("_SP"), UNIVERSAL_TAGS["SPACE"]
    rows = [(*space, -1, number("dep"))] * len(doc)
    for start, positions, tree in zip(edges, sentences, trees, strict=False):
        # Before a sentence's first word it hangs from the root, and by itself it is one.
        root = positions[tree.heads.index(0)] if positions else start
        rows[start] = (*space, root - start, number("dep" if positions else "ROOT"))
        columns = positions, tree.xpos, tree.tags, tree.heads, tree.deprels
        for position, xpos, upos, head, deprel in zip(*columns, strict=True):
            rows[position] = (
                number(upos if xpos == "_" else xpos),
                UNIVERSAL_TAGS.get(upos, 0),
                positions[head - 1] - position if head else 0,
                number(deprel if head else "ROOT"),
            )
    doc.from_array(["TAG", "POS", "HEAD", "DEP"], _unsigned(rows))


def _set_phrases(
    doc: Doc, edges: list[int], sentences: list[Positions], trees: list["PhraseTree"]
) -> None:
    number = doc.vocab.strings.add
    tags, marks = [number("_SP")] * len(doc), [_CONTINUES] * len(doc)
    for start, positions, tree in zip(edges, sentences, trees, strict=False):
        marks[start] = _STARTS
        for position, tag in zip(positions, tree.tags, strict=True):
            tags[position] = number(tag)
    doc.from_array(["TAG", "SENT_START"], _unsigned(zip(tags, marks, strict=True)))
    spacy_phrases.store(doc, sentences, trees)


def _unsigned(rows: Iterable[tuple[int, ...]]) -> Any:
    """spaCy's arrays hold hashes and negative offsets alike."""
    return np.array([(*row[:-2], row[-2] % 2**64, row[-1] % 2**64) for row in rows], np.uint64)
