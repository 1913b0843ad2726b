"""The forms in which a parser takes sentences."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from gardenpath.errors import InputError, UsageError
from gardenpath.text.language import require_english
from gardenpath.text.sentences import split_text, tokenise
from gardenpath.text.tables import read_table
from gardenpath.trees.bracket_reader import read_brackets
from gardenpath.trees.conllu_reader import read_conllu
from gardenpath.trees.constraints import Constrained
from gardenpath.trees.files import (
    OWN_FORMAT,
    OnInvalid,
    Source,
    format_of,
    name_of,
    read_lines,
    valid,
)
from gardenpath.trees.phrase import PhraseTree
from gardenpath.trees.role_reader import read_roles
from gardenpath.trees.sentence import Origin, Sentence

Reader = Callable[[Iterable[str], str], Iterable[Sentence | InputError]]
_PIECE = 1 << 16  # raw text may be one endless line


def _by_line(sentence_of: Callable[[str, Origin], Sentence]) -> Reader:
    def read(lines: Iterable[str], name: str) -> Iterator[Sentence | InputError]:
        for number, line in enumerate(lines, 1):
            try:
                yield sentence_of(line, (name, number))
            except InputError as error:
                yield error

    return read


def _split_tokens(line: str, origin: Origin) -> Sentence:
    """A no-break space stays inside its word."""
    words = line.strip().replace("\t", " ").split(" ")
    return Sentence([word for word in words if word], None, origin)


_READERS: dict[str, Reader] = {
    "text": split_text,
    "paragraphs": partial(split_text, by_line=True),
    "lines": _by_line(tokenise),
    "tokens": _by_line(_split_tokens),
    "conllu": lambda lines, name: read_conllu(lines, name, trees=False),
    "brackets": read_brackets,
    "srl": read_roles,
    "table": read_table,
}
INPUT_FORMATS = list(_READERS)


def sentences_for(
    language: str | None,
    source: Source,
    format: str | None = None,
    encoding: str = "utf-8",
    on_invalid: OnInvalid | None = None,
    with_trees: bool = False,
) -> Iterator[Sentence]:
    """A file's sentences for a parser. A blank line of `lines` or `tokens` is an empty one.

    The heads in CoNLL-U are read and checked only `with_trees`.
    """
    format = format or format_of(source) or "text"
    if format not in _READERS:
        raise UsageError(f"unknown format {format!r}: choose from {', '.join(_READERS)}")
    if format in ("text", "paragraphs", "lines", "table"):
        require_english(language)
    lines = read_lines(source, encoding, _PIECE if format in ("text", "paragraphs") else -1)
    read: Reader = read_conllu if with_trees and format == "conllu" else _READERS[format]
    return valid(read(lines, name_of(source)), on_invalid)


def constrained_sentences(
    kind: str,
    source: Source,
    format: str | None = None,
    encoding: str = "utf-8",
    on_invalid: OnInvalid | None = None,
) -> Iterator[Sentence]:
    """A file's sentences, each with the heads or brackets that it has. The label `_` is any."""
    if (format or format_of(source) or OWN_FORMAT[kind]) != OWN_FORMAT[kind]:
        raise UsageError(f"a {kind} model takes the parts to keep from {OWN_FORMAT[kind]} input")
    lines, name = read_lines(source, encoding), name_of(source)
    if kind == "dependency":
        return valid(read_conllu(lines, name, given=True), on_invalid)
    return valid(map(_given_brackets, read_brackets(lines, name)), on_invalid)


def _given_brackets(tree: PhraseTree | InputError) -> Sentence | InputError:
    if isinstance(tree, InputError):
        return tree
    spans = [(*span[:2], tuple(x for x in span[2] if x != "_") or None) for span in tree.brackets]
    try:
        return Constrained(tree.words, spans, None, tree.origin)
    except InputError as error:
        return error
