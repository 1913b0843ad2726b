"""Semantic roles word by word, and the lexicon that they come from."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

from gardenpath.decoding.roles import RoleDecoder
from gardenpath.errors import UsageError
from gardenpath.metrics.roles import RoleCourse
from gardenpath.parser import Input, Parser
from gardenpath.roles.propagation import slot_keys
from gardenpath.steps import steps
from gardenpath.tree_snapshots import RoleSnapshot
from gardenpath.trees.elementary import ROOT, Mark
from gardenpath.trees.propositions import RoleTree

RoleStep = tuple[int, str | None, RoleSnapshot | RoleTree]


class Entry(NamedTuple):
    #: `initial` or `auxiliary`.
    category: str
    #: In brackets, with each node's candidate roles in braces.
    tree: str
    #: In the training trees.
    occurrences: int


def role_steps(parser: Parser, sentences: Iterable[Input], beam: int | None) -> Iterator[RoleStep]:
    if _decoder(parser).labeller is None:
        raise UsageError("this model was trained without roles: train it on an .srl file")
    words = (word for given in sentences for word in (*parser.sentence(given).words, None))
    return cast(Iterator[RoleStep], steps(parser.stream(beam), words))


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
