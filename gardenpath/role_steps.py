"""Semantic roles word by word, and the lexicon that they come from."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

from gardenpath.decoding.decoder import Encoded, Projected, Tags
from gardenpath.decoding.roles import RoleDecoder
from gardenpath.errors import UsageError
from gardenpath.metrics.roles import RoleCourse
from gardenpath.parser import Input, Parser
from gardenpath.roles.propagation import slot_keys
from gardenpath.steps import steps
from gardenpath.stream import RoleStream
from gardenpath.tree_snapshots import RoleSnapshot
from gardenpath.trees.elementary import ROOT, Mark
from gardenpath.trees.propositions import RoleTree
from gardenpath.trees.sentence import Sentence

RoleStep = tuple[int, str | None, RoleSnapshot | RoleTree]


class Entry(NamedTuple):
    #: `initial` or `auxiliary`.
    category: str
    #: In brackets, with each node's candidate roles in braces.
    tree: str
    #: In the training trees.
    occurrences: int


class _Encoded:
    """Hands a stream the words of a sentence that was encoded in a batch, which is faster."""

    def __init__(self, parser: Parser, encoded: Encoded) -> None:
        self.delay, self.encode = parser.delay or 0, parser.encoder.encode
        self._encoded = encoded

    def step(self, window: list[str], memory: int | None) -> tuple[Projected, Tags, int]:
        word = memory or 0
        return self._encoded[0][word : word + 1], self._encoded[1][word : word + 1], word + 1


def role_steps(parser: Parser, sentences: Iterable[Input], beam: int | None) -> Iterator[RoleStep]:
    decoder, width = _decoder(parser), parser.width(beam)
    if decoder.labeller is None:
        raise UsageError("this model was trained without roles: train it on an .srl file")
    if parser.delay is None:
        raise UsageError("this model needs the whole sentence: `parse --to jsonl` has its triples")

    def encode(batch: list[Sentence]) -> list[tuple[list[str], Encoded]]:
        projected, tags = parser.encode(batch)
        return [(s.words, (projected[:, i], tags[:, i])) for i, s in enumerate(batch)]

    def run() -> Iterator[RoleStep]:
        for number, (words, encoded) in enumerate(parser.in_batches(encode, sentences), 1):
            stream = RoleStream(_Encoded(parser, encoded), decoder, width)
            for _, word, result in steps(stream, [*words, None]):
                yield number, word, cast(RoleSnapshot | RoleTree, result)

    return run()


def follow_roles(
    parser: Parser, sentences: Iterable[Input], beam: int | None = None
) -> Iterator[RoleCourse]:
    """For each sentence, its triples after each word and at its end."""
    after_words = []
    for _, _, result in role_steps(parser, sentences, beam):
        if isinstance(result, RoleSnapshot):
            after_words.append(result.triples)
        else:
            yield RoleCourse(result.words, after_words, result.triples, result.fallback)
            after_words = []


def role_records(found: Iterable[RoleStep]) -> Iterator[dict[str, Any]]:
    for sentence, word, result in found:
        record: dict[str, Any] = {"sentence": sentence, "final": word is None}
        if isinstance(result, RoleSnapshot):
            triples = [triple.to_dict() for triple in result.triples]
            yield record | {"position": len(result), "word": word, "triples": triples}
        else:
            yield record | result.to_dict()


def lexicon_entries(parser: Parser, word: str) -> list[Entry]:
    """The elementary trees that a word anchored in training, the commonest first."""
    decoder, found = _decoder(parser), []
    codec, labeller, form = decoder.system.codec, decoder.labeller, word.lower()
    for number, count in codec.entries.get(form, ()):
        tree, notes = codec.trees[number], {}
        slots = [place for place, (mark, _) in enumerate(tree.tokens) if mark == Mark.SLOT]
        for place in (ROOT, *slots):
            if labeller and (roles := labeller.candidates_for(slot_keys(number, place, form))):
                notes[place] = "{" + ",".join(roles) + "}"
        found.append(Entry(tree.category, tree.show(word, notes), count))
    return found


def _decoder(parser: Parser) -> RoleDecoder:
    if not isinstance(parser.decoder, RoleDecoder):
        raise UsageError(f"{parser.system.name} has no lexicon and no roles: use en-pltag")
    return parser.decoder
