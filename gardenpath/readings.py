"""A generative parser's measures for each word of a text, under the reader's own numbering."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from gardenpath.metrics.surprisal import (
    Measures,
    by_name,
    measures,
    not_generative,
    surprisal_of_the_end,
)
from gardenpath.parser import Input, Parser
from gardenpath.trees.items import Numbering
from gardenpath.trees.sentence import Sentence

COLUMNS = "item", "position", "word", "sentence", "token_id", "token", *Measures._fields


@dataclass(frozen=True)
class Reading:
    sentence: Sentence
    #: One for each of its words.
    measures: list[Measures]
    #: The surprisal of its ending where it does, in bits.
    end: float

    @property
    def words(self) -> list[str]:
        return self.sentence.words

    @property
    def surprisal(self) -> list[float]:
        return [word.surprisal for word in self.measures]

    def to_dict(self) -> dict[str, Any]:
        return {"words": self.words, **by_name(self.measures), "end": round(self.end, 4)}


def surprisal(
    parser: Parser, sentences: Iterable[Input], beam: int | None = None, threads: int = 1
) -> Iterator[Reading]:
    """Lazily, in batches, and in order. A model that is not generative is refused."""
    if not getattr(parser.decoder, "generative", False):
        raise not_generative()
    decoder, width = parser.transitions("surprisal"), parser.width(beam)

    def run(batch: list[Sentence]) -> list[Reading]:
        searches = decoder.search(batch, parser.encode(batch)[0], width)
        return [
            Reading(sentence, measures(search, 0, len(sentence)), surprisal_of_the_end(search))
            for sentence, search in zip(batch, searches, strict=True)
        ]

    return parser.in_batches(run, sentences, width, threads)


def token_rows(readings: Iterable[Reading], by_line: bool) -> Iterator[list[Any]]:
    """A row of COLUMNS for each token. The tokens of one word share its item and position."""
    numbering = Numbering(by_line)
    for number, reading in enumerate(readings, 1):
        places = numbering.places(reading.sentence, number)
        values = zip(*by_name(reading.measures).values(), strict=True)
        for token_id, (place, token, own) in enumerate(
            zip(places, reading.words, values, strict=True), 1
        ):
            yield [*place, number, token_id, token, *own[:-1], int(own[-1])]
