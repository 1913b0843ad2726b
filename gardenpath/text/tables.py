"""Reads an experiment's materials from a table with a word in each row."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from gardenpath.errors import InputError
from gardenpath.text.sentences import split_text
from gardenpath.trees.items import Numbered, Place, spaced_words

_NAMES = {"item": ("item",), "position": ("position", "zone"), "word": ("word",)}


def read_table(lines: Iterable[str], name: str) -> Iterator[Numbered]:
    """Its header has `item` and `word`, and perhaps `position` or `zone`."""
    seen = set()
    for item, group in groupby(_rows(iter(lines), name), lambda row: row[1].item):
        numbers, places = zip(*group, strict=True)
        if item in seen:
            cause = f"item {item} began earlier; an item's words must follow each other"
            raise InputError(cause, (name, numbers[0]))
        seen.add(item)
        # A cell may hold a region of several words, which all keep its position.
        words = [
            (number, Place(item, place.position or count, word))
            for count, (number, place) in enumerate(zip(numbers, places, strict=True), 1)
            for word in place.word.split()
        ]
        left = iter(words)
        for sentence in split_text([" ".join(place.word for _, place in words)], name):
            own = list(islice(left, len(spaced_words(sentence))))
            found = Numbered(sentence.words, sentence.annotation, (name, own[0][0]))
            found.places = [place for _, place in own]
            yield found


def _rows(lines: Iterator[str], name: str) -> Iterator[tuple[int, Place]]:
    first = next(lines, "")
    if not first:
        return
    delimiter = max("\t,;", key=first.count)
    # Where the header has no quotation marks, a word between tabs may begin with one.
    quoting = csv.QUOTE_NONE if delimiter == "\t" and '"' not in first else csv.QUOTE_MINIMAL
    reader = csv.reader(chain([first], lines), delimiter=delimiter, quoting=quoting)  # type: ignore[arg-type]
    try:
        header = [cell.strip().lower() for cell in next(reader)]
        places = [
            next((header.index(n) for n in own if n in header), None) for own in _NAMES.values()
        ]
        if places[0] is None or places[2] is None:
            raise InputError(
                "the table must begin with a header that has `item` and `word`", (name, 1)
            )
        for row in reader:
            if not "".join(row).strip():
                continue
            if len(row) != len(header):
                cause = f"expected {len(header)} columns, found {len(row)}"
                raise InputError(cause, (name, reader.line_num))
            cells = ["" if at is None else row[at].strip() for at in places]
            if not cells[0] or not cells[2]:
                raise InputError("the row lacks its item or its word", (name, reader.line_num))
            yield reader.line_num, Place(*cells)
    except csv.Error as error:
        raise InputError(f"not a table: {error}", (name, reader.line_num)) from None
