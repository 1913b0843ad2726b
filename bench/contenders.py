"""Each parser behind the same two calls. Imports wait, so that start-up can be timed."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from bench.corpora import RUNS, ewt
from bench.train_peers import SPACY_MODEL, UDPIPE_MODEL

Parse = tuple[Any, Any, Any]
"""Heads, relations and tags, or a phrase parser's spans and tags, as plain Python values."""
# SuPar hands words to NLTK's tree reader unescaped.
_NO_BRACKETS = str.maketrans("()\\ \xa0", "[]/__")


class Contender(Protocol):
    def one(self, words: list[str]) -> Parse: ...
    def many(self, sentences: list[list[str]]) -> Iterator[Parse]: ...


class Gardenpath:
    def __init__(self, model: str, threads: int = 1, beam: int = 1) -> None:
        import gardenpath as gp

        self.parser, self.threads, self.beam = gp.load(model), threads, beam

    @staticmethod
    def _read(tree: Any) -> Parse:
        if tree.kind == "phrase":
            return tree.spans(), None, tree.tags
        return tree.heads, tree.deprels, tree.tags

    def one(self, words: list[str]) -> Parse:
        return self._read(self.parser.parse(words, self.beam))

    def many(self, sentences: list[list[str]]) -> Iterator[Parse]:
        return map(self._read, self.parser.parse_many(sentences, self.beam, self.threads))


class Spacy:
    """Of batches of 32, 128, 256 and its default of 1,000 sentences, 256 is the fastest."""

    def __init__(self, blis: bool, batch_size: int = 256, model: Path = SPACY_MODEL) -> None:
        # It would import torch just for being installed, which costs it time and memory.
        sys.modules.setdefault("torch", None)
        import spacy
        from thinc.api import NumpyOps, set_current_ops

        set_current_ops(NumpyOps(use_blis=blis))
        self.nlp, self.batch_size = spacy.load(model), batch_size
        self._doc_type = spacy.tokens.Doc

    def _doc(self, words: list[str]) -> Any:
        # It is told where the sentence begins, as the others are.
        starts = [True] + [False] * (len(words) - 1)
        return self._doc_type(self.nlp.vocab, words=words, sent_starts=starts)

    @staticmethod
    def _read(doc: Any) -> Parse:
        heads = [0 if token.head.i == token.i else token.head.i + 1 for token in doc]
        return heads, [token.dep_.lower() for token in doc], [token.tag_ for token in doc]

    def one(self, words: list[str]) -> Parse:
        return self._read(self.nlp(self._doc(words)))

    def many(self, sentences: list[list[str]]) -> Iterator[Parse]:
        return map(self._read, self.nlp.pipe(map(self._doc, sentences), batch_size=self.batch_size))


class UDPipe:
    def __init__(self) -> None:
        from ufal import udpipe

        self.udpipe, self.model = udpipe, udpipe.Model.load(str(UDPIPE_MODEL))

    def one(self, words: list[str]) -> Parse:
        sentence = self.udpipe.Sentence()
        for word in words:
            sentence.addWord(word)
        self.model.tag(sentence, self.model.DEFAULT)
        self.model.parse(sentence, self.model.DEFAULT)
        found = list(sentence.words)[1:]
        return [w.head for w in found], [w.deprel for w in found], [w.upostag for w in found]

    def many(self, sentences: list[list[str]]) -> Iterator[Parse]:
        return map(self.one, sentences)


class Supar:
    """SuPar's CRF parser at its default size, untrained: good for timing only."""

    def __init__(self) -> None:
        import supar

        import gardenpath as gp

        trees = RUNS / "supar" / "trees.mrg"
        trees.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(f"{tree}\n" for tree in gp.read(ewt("dev", "mrg")))
        trees.write_text(text.replace("\\", "/"))
        self.parser = supar.CRFConstituencyParser.build(
            str(trees.with_name("model")), train=str(trees), encoder="lstm", feat=["char"],
            embed=None, build=True,
        )  # fmt: skip

    def one(self, words: list[str]) -> Parse:
        return next(self.many([words]))

    def many(self, sentences: list[list[str]]) -> Iterator[Parse]:
        sentences = [[word.translate(_NO_BRACKETS) for word in words] for words in sentences]
        # Many buckets waste least on padding, and without `mbr` it skips the marginals.
        parsed = self.parser.predict(
            sentences, buckets=32, batch_size=2000, mbr=False, verbose=False
        )
        return ((tree, None, None) for tree in parsed.trees)


def contender(name: str) -> Contender:
    """A peer, or one of our models with an optional `:threads` or `:threads:beam`."""
    if name == "spacy-default":
        return Spacy(blis=True, batch_size=1000)
    if name in ("spacy-blis", "spacy-numpy"):
        return Spacy(blis=name == "spacy-blis")
    if name in ("udpipe", "supar"):
        return UDPipe() if name == "udpipe" else Supar()
    model, *numbers = name.split(":")
    return Gardenpath(model, *map(int, numbers))
