"""Splits raw text into sentences, as a stream."""

import re
from collections.abc import Iterable, Iterator

from gardenpath.errors import InputError
from gardenpath.text.words import ABBREVIATIONS, TITLES, in_quotes_after, split_chunk
from gardenpath.trees.sentence import MAX_WORDS, Annotation, Origin, Sentence

_CLOSERS = "\"'’”)]*"
_OPENERS = "\"'‘“([*"
_MAY_END = frozenset(".!?…>" + _CLOSERS)
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+")
_EMOTICON = re.compile(r"[:;=]-?[()DP]+")
_RULE = re.compile(r"[-=_*~]{5,}")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?")
# After an abbreviation a capital may just be a name, but these begin sentences.
_STARTERS = frozenset(
    """I You He She It We They The This That These Those There A An But And So If In On As When
    What How Why My Our His Her Their Please Thanks However""".split()
)


def tokenise(text: str, origin: Origin | None = None) -> Sentence:
    """One sentence's words, with the ranges and spacing that CoNLL-U records."""
    return _sentence(text.split(), origin)


def split_text(
    pieces: Iterable[str], name: str = "<text>", by_line: bool = False
) -> Iterator[Sentence]:
    """The sentences of a text, given as lines with their line breaks, or parts of lines.

    A blank line always ends a sentence. So does any line break `by_line`; otherwise it is a space.
    """
    chunks: list[str] = []
    first_line = 1
    for number, found in _chunks_by_line(pieces):
        if chunks and (not found or (by_line and number != first_line)):
            yield _sentence(chunks, (name, first_line))
            chunks = []
        for chunk in found:
            if chunks and _may_break(chunks[-1], chunk) and _breaks(chunks, chunk):
                yield _sentence(chunks, (name, first_line))
                chunks = []
            if not chunks:
                first_line = number
            chunks.append(chunk)
        if len(chunks) > MAX_WORDS:
            raise InputError(f"a sentence has more than {MAX_WORDS:,} words", (name, first_line))
    if chunks:
        yield _sentence(chunks, (name, first_line))


def _chunks_by_line(pieces: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Line numbers with runs of characters between white space; no runs for a blank line."""
    number, blank = 1, True
    unfinished: list[str] = []
    for piece in pieces:
        found = piece.split()
        if unfinished and found == [piece]:
            unfinished.append(piece)
            continue
        if unfinished:
            found = ("".join(unfinished) + piece).split()
        unfinished = [found.pop()] if found and not piece[-1:].isspace() else []
        ends_line = piece[-1:] in ("\n", "\r")
        if found or (ends_line and blank):
            yield number, found
        blank = ends_line or (blank and not found and not unfinished)
        number += ends_line
    if unfinished:
        yield number, ["".join(unfinished)]


def _may_break(last: str, following: str) -> bool:
    return not (last.isalnum() and following.isalnum()) or last in ("AM", "PM")


def _breaks(chunks: list[str], following: str) -> bool:
    """Whether a sentence ends between `chunks` and the next chunk."""
    last = chunks[-1]
    start = following.lstrip(_OPENERS)
    capital = start[:1].isupper()
    if last[-1] not in _MAY_END:
        if last in ("AM", "PM"):  # the date line of a quoted message
            return (
                capital and len(chunks) > 2 and "/" in chunks[-3] and bool(_TIME.match(chunks[-2]))
            )
        return len(last) > 4 and bool(_RULE.fullmatch(last)) and capital
    if _EMOTICON.fullmatch(last):
        return capital
    core = last.rstrip(_CLOSERS)
    if not core:  # a closing mark that stands alone
        return capital and len(chunks) > 1 and chunks[-2][-1] in ".!?"
    if core[-1] not in ".!?…" or _EMOTICON.fullmatch(following) or following[0] in ",;.!?)”":
        return False
    if core != last or core.endswith(("..", "…")):
        return capital and (core != last or start in _STARTERS)
    if core[-1] != ".":
        return not core.endswith("Yahoo!")
    stem = core.lstrip(_OPENERS)[:-1].lower()
    if stem in TITLES or (len(chunks) == 1 and len(stem) < 3 and stem.isdigit()):
        return False
    if stem in ABBREVIATIONS or (_INITIALS.fullmatch(stem + ".") and stem != "i"):
        return start in _STARTERS
    return len(split_chunk(last, following, False)[-1][-1]) == 1


def _sentence(chunks: list[str], origin: Origin | None) -> Sentence:
    words: list[str] = []
    misc: list[str] = []
    ranges: list[tuple[int, list[str]]] = []
    in_quotes = False
    for chunk, following in zip(chunks, [*chunks[1:], ""], strict=False):
        tokens = split_chunk(chunk, following, in_quotes)
        if len(tokens) == 1 and len(tokens[0]) == 1:
            words.append(chunk)
            misc.append("_")
            continue
        in_quotes = in_quotes_after(tokens, in_quotes)
        for place, token in enumerate(tokens, 1):
            spacing = "_" if place == len(tokens) else "SpaceAfter=No"
            if len(token) == 1:
                misc.append(spacing)
            else:
                span = f"{len(words) + 1}-{len(words) + len(token)}"
                ranges.append((len(words), [span, "".join(token), *"_______", spacing]))
                misc += "_" * len(token)
            words += token
    comments = ["# text = " + " ".join(chunks)]
    return Sentence(words, Annotation(comments, misc=misc, extra_rows=ranges), origin)
