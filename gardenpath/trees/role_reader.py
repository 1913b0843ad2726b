"""Reads trees with PropBank roles, in the columns of CoNLL 2012.

A row is: document, sentence, index, word, tag, parse bit, frame file, roleset, and then a column of
spans for each predicate.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from gardenpath.errors import InputError
from gardenpath.trees.propositions import Argument, PropBankTree
from gardenpath.trees.tree_builder import TreeBuilder

_WORD, _TAG, _PARSE, _ROLES = 3, 4, 5, 8
_PARSE_BIT = re.compile(r"((?:\([^()*\s]*)*)\*(\)*)")
_ROLE_BIT = re.compile(r"(?:\(([^()*\s]+))?\*(\)?)")
_TABS, _SPACES = re.compile(r" *\t[ \t]*"), re.compile(" +")
Row = tuple[int, list[str]]
"""A line's number and its columns."""


def read_roles(
    lines: Iterable[str], name: str, *, function_tags: bool = False
) -> Iterator[PropBankTree | InputError]:
    """Each sentence or, in its place, what is wrong with it."""
    rows: list[Row] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        if line.strip() and not line.startswith("#"):
            rows.append((number, (_TABS if "\t" in line.strip() else _SPACES).split(line.strip())))
        elif rows and not line.strip():
            try:
                yield _sentence(rows, name, function_tags)
            except InputError as error:
                yield error
            rows = []


def _sentence(rows: list[Row], name: str, function_tags: bool) -> PropBankTree:
    width = max(len(rows[0][1]), _ROLES)
    builder, depth = TreeBuilder(function_tags, (name, rows[0][0])), 0
    for place, (number, row) in enumerate(rows):
        if len(row) != width:
            raise InputError(f"expected {width} columns, found {len(row)}", (name, number))
        if row[2] != str(place):
            cause = f"expected word number {place}, found {row[2][:20]!r}; is a blank line missing?"
            raise InputError(cause, (name, number))
        if row[_TAG] in ("-NONE-", "ID"):
            raise InputError("a trace is no word, and can have no row", (name, number))
        if not (bit := _PARSE_BIT.fullmatch(row[_PARSE])):
            raise InputError(f"a malformed parse bit: {row[_PARSE][:30]!r}", (name, number))
        for label in bit[1].split("(")[1:]:
            builder.open(label)
        builder.leaf(row[_TAG], row[_WORD])
        depth += bit[1].count("(") - len(bit[2])
        if depth < 0 or (depth and number == rows[-1][0]):
            raise InputError("unbalanced brackets in the parse column", (name, number))
        for _ in bit[2]:
            builder.close()
    columns = (_arguments(rows, column, name) for column in range(_ROLES, width))
    return PropBankTree(builder.finish(), list(chain(*columns)))


def _arguments(rows: list[Row], column: int, name: str) -> list[Argument]:
    def error(cause: str, place: int) -> InputError:
        return InputError(f"role column {column - _ROLES + 1}: {cause}", (name, rows[place][0]))

    spans, role, start = [], None, 0
    for place, (_, row) in enumerate(rows):
        if not (bit := _ROLE_BIT.fullmatch(row[column])):
            raise error(f"expected (ROLE*, *, *) or (ROLE*), found {row[column][:30]!r}", place)
        if bit[1]:
            if role:
                raise error(f"{bit[1]} opens inside {role}", place)
            role, start = bit[1], place
        if bit[2]:
            if not role:
                raise error("a span closes that is not open", place)
            spans.append((role, start, place + 1))
            role = None
    if role:
        raise error(f"{role} is never closed", start)
    predicates = [start for role, start, _ in spans if role == "V"]
    if not predicates:
        raise error("no word is marked as the predicate, with (V*)", 0)
    return [Argument(predicates[0], *span) for span in spans if span[0] not in ("V", "C-V")]
