"""Opens input files, and picks their reader."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeVar

from gardenpath.errors import InputError, UsageError
from gardenpath.trees.bracket_reader import read_brackets
from gardenpath.trees.conllu_reader import read_conllu
from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.phrase import PhraseTree
from gardenpath.trees.role_reader import read_roles
from gardenpath.trees.sentence import Sentence

Tree = DependencyTree | PhraseTree
Source = str | os.PathLike[str]
"""A file's path, or `-` for standard input."""
Trees = Source | Iterable[Sentence]
OnInvalid = Callable[[InputError], object]
T = TypeVar("T")

OWN_FORMAT = {"dependency": "conllu", "phrase": "brackets"}
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_FORMATS = {
    **dict.fromkeys((".conllu", ".conllx", ".conll"), "conllu"),
    **dict.fromkeys((".mrg", ".ptb", ".tree", ".penn", ".psd"), "brackets"),
    ".srl": "srl",
}
# Bytes that did not decode, or the NULs that UTF-16 leaves when it is read as UTF-8.
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def name_of(source: Source) -> str:
    return "<stdin>" if source == "-" else os.fspath(source)


def format_of(source: Source) -> str | None:
    """`conllu`, `brackets` or `srl`, if the file's extension says so."""
    return _FORMATS.get(decompressed(Path(source)).suffix.lower())


def decompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _OPENERS else path


def read_lines(source: Source, encoding: str = "utf-8", longest: int = -1) -> Iterator[str]:
    """A file's lines, with their line breaks. One of over `longest` characters comes in pieces."""
    number, line = 1, ""
    with ExitStack() as stack:
        opener = _OPENERS.get(Path(source).suffix.lower(), open)
        raw: IO[bytes] = (
            sys.stdin.buffer if source == "-" else stack.enter_context(opener(source, "rb"))
        )
        try:
            text = io.TextIOWrapper(raw, encoding, errors="surrogateescape")
        except LookupError:
            raise UsageError(f"unknown encoding {encoding!r}") from None
        stack.callback(lambda: raw.closed or text.detach())
        try:
            while line := text.readline(longest):
                if not line.isascii() or "\0" in line:
                    if _UNDECODED.search(line):
                        raise UnicodeError
                    line = line.lstrip("\ufeff")
                yield line
                number += line[-1:] == "\n"
        except UnicodeError:
            found = "a NUL character, so " if "\0" in line else ""
            cause = f"{found}not {encoding.upper()} text; name the encoding with --encoding"
            raise InputError(cause, (name_of(source), number)) from None
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"cannot be read: {error}", (name_of(source), number)) from None


def read_entries(
    source: Source,
    format: str | None = None,
    encoding: str = "utf-8",
    *,
    function_tags: bool = False,
    blank_lines: bool = False,
) -> Iterator[Sentence | InputError]:
    """Each sentence of a treebank file or, in its place, what is wrong with it."""
    lines = read_lines(source, encoding)
    format = format or format_of(source)
    if format is None:
        # A parser's output often has no telling name, but the two formats begin differently.
        start = []
        for line in lines:
            start.append(line)
            if line.strip() and not line.startswith("#"):
                break
        format = "brackets" if start and start[-1].lstrip().startswith("(") else "conllu"
        lines = chain(start, lines)
    if format == "conllu":
        return read_conllu(lines, name_of(source))
    if format == "brackets":
        return read_brackets(
            lines, name_of(source), function_tags=function_tags, blank_lines=blank_lines
        )
    if format == "srl":
        return read_roles(lines, name_of(source), function_tags=function_tags)
    raise UsageError(f"unknown format {format!r}: choose conllu, brackets or srl")


def valid(entries: Iterable[T | InputError], on_invalid: OnInvalid | None = None) -> Iterator[T]:
    """Raise the errors among a reader's entries, or hand them to `on_invalid` and go on."""
    for entry in entries:
        if not isinstance(entry, InputError):
            yield entry
        elif on_invalid is None:
            raise entry
        else:
            on_invalid(entry)


def read(
    source: Source,
    format: str | None = None,
    *,
    encoding: str = "utf-8",
    function_tags: bool = False,
    on_invalid: OnInvalid | None = None,
) -> Iterator[Sentence]:
    """Lazily read the trees of a CoNLL-U or bracket file, compressed or not.

    CoNLL-U without heads gives plain sentences. A bad sentence raises `InputError`, unless
    `on_invalid` is there to take the error.
    """
    return valid(read_entries(source, format, encoding, function_tags=function_tags), on_invalid)


def tree_entries(trees: Trees, **options: Any) -> Iterator[Tree | InputError]:
    """As `read_entries`, from a file or from memory, where every sentence must have a tree."""
    if isinstance(trees, Sentence):
        trees = [trees]
    entries = read_entries(trees, **options) if isinstance(trees, str | os.PathLike) else trees
    for entry in entries:
        if isinstance(entry, DependencyTree | PhraseTree | InputError):
            yield entry
        elif isinstance(entry, Sentence):
            yield InputError("the sentence has `_` for heads, but a tree is needed", entry.origin)
        else:
            raise UsageError(f"expected a tree, not {type(entry).__name__}")
