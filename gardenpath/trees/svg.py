"""Draws trees as SVG. The font is monospaced, so widths are known without measuring."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from unicodedata import combining, east_asian_width

from gardenpath.errors import InputError
from gardenpath.trees.dependency import DependencyTree
from gardenpath.trees.drawing import UNKNOWN, visible
from gardenpath.trees.elementary import PREDICTED
from gardenpath.trees.phrase import OPEN, PhraseTree
from gardenpath.trees.sentence import Origin

#: The most words in one picture.
MOST_DRAWN = 10_000
_WORD, _LABEL = 15, 12  # font sizes
_CHARACTER = 0.61  # of the font size
_GAP, _MARGIN, _ARC_LEVEL, _NODE_LEVEL = 14, 10, 22, 32
_INK, _ACCENT, _FAINT, _GROWING = "#1c2128", "#1a5fb4", "#8c959f", "#c64600"
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_HEADER = re.compile(r'<svg [^>]*?width="(\d+)" height="(\d+)" data-words="(\d+)"')


def to_svg(tree: DependencyTree | PhraseTree, read: int | None = None, caption: str = "") -> str:
    """The words from position `read` on are faint."""
    _check_size(len(tree), tree.origin)
    centres, width = _columns(tree)
    if isinstance(tree, DependencyTree):
        shapes, top = _arcs(tree, centres)
    else:
        shapes, top = _phrases(tree, centres)
    for position, (x, word, tag) in enumerate(zip(centres, tree.words, tree.tags, strict=True)):
        ink = _INK if read is None or position < read else _FAINT
        shapes.append(_text(x, 16, word, _WORD, ink))
        shapes += [] if tag in ("_", UNKNOWN) else [_text(x, 33, tag, _LABEL, _FAINT)]
    if caption:
        top += _ARC_LEVEL
        shapes.append(_text(_MARGIN + _width(caption, _LABEL) / 2, 10 - top, caption, _LABEL, _INK))
        width = max(width, _width(caption, _LABEL) + 2 * _MARGIN)
    body = f'<g transform="translate(0 {top + _MARGIN})">{"".join(shapes)}</g>'
    return _document(round(width), top + 36 + 2 * _MARGIN, len(tree), body)


def stacked(pictures: Iterable[str]) -> Iterator[str]:
    """One picture of several, one below the other."""
    parts, width, height, words = [], 1, 0, 0
    for picture in pictures:
        own = [int(number) for number in _HEADER.findall(picture)[0]]
        parts.append(f'<g transform="translate(0 {height})">{picture}</g>\n')
        width, height, words = max(width, own[0]), height + own[1], words + own[2]
        _check_size(words, None)
    yield _document(width, height, words, "\n" + "".join(parts)) + "\n"


def _check_size(words: int, origin: Origin | None) -> None:
    if words > MOST_DRAWN:
        raise InputError(f"a picture holds up to {MOST_DRAWN:,} words", origin)


def _document(width: int, height: int, words: int, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'data-words="{words}" viewBox="0 0 {width} {height}" text-anchor="middle" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
        f'<rect width="{width}" height="{height}" fill="white"/>{body}</svg>'
    )


def _width(text: str, size: int) -> float:
    cells = sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in visible(text))
    return cells * size * _CHARACTER


def _text(x: float, y: float, text: str, size: int, ink: str) -> str:
    shown = escape(_NOT_XML.sub("\ufffd", visible(text)))
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" fill="{ink}">{shown}</text>'


def _line(path: str, ink: str) -> str:
    dashes = ' stroke-dasharray="3 3"' if ink == _GROWING else ""
    return f'<path d="{path}" fill="none" stroke="{ink}"{dashes}/>'


def _columns(tree: DependencyTree | PhraseTree) -> tuple[list[float], float]:
    """Each word's centre, and the picture's width."""
    labels = [[tag] for tag in tree.tags]
    if isinstance(tree, DependencyTree):
        # Room for a short relation from the start, so that a growing tree's words stay in place.
        for word, (head, deprel) in enumerate(zip(tree.heads, tree.deprels, strict=True)):
            labels[word] += ["nsubj", *[deprel] * (abs(head - 1 - word) == 1 or not head)]
    else:
        for start, end, chain in tree.brackets:
            labels[start] += chain if end - start == 1 else ()
    centres, right = [], float(_MARGIN)
    for form, own in zip(tree.words, labels, strict=True):
        width = _GAP + max(_width(form, _WORD), *(_width(label, _LABEL) for label in own))
        centres.append(right + width / 2)
        right += width
    return centres, right + _MARGIN


def _arcs(tree: DependencyTree, centres: list[float]) -> tuple[list[str], int]:
    """The shapes above the words, at negative heights, and how far up they reach."""
    arcs = sorted(
        (abs(head - word), word - 1, head - 1, label) for word, head, label in tree.parts()
    )
    used = [0] * len(tree)  # the highest arc over the gap after each word
    lines, labels = [], []
    for _, word, head, label in (arc for arc in arcs if arc[2] >= 0):
        left, right = sorted((word, head))
        level = 1 + max(used[left:right], default=0)
        used[left:right] = [level] * (right - left)
        way, y = 1 if word > head else -1, -level * _ARC_LEVEL
        # Lower arcs leave their head further out, so that none crosses another.
        start, end = centres[head] + way * (3 + 9 / level), centres[word]
        path = (
            f"M{start:.0f} 0V{y + 6}q0 -6 {6 * way} -6H{end - 6 * way:.0f}q{6 * way} 0 {6 * way} 6"
        )
        lines += [_line(path + "V-4", _INK), _arrowhead(end)]
        labels.append(_text((start + end) / 2, y - 4, label, _LABEL, _ACCENT))
    top = (max(used, default=0) + 1) * _ARC_LEVEL
    for _, word, _, label in (arc for arc in arcs if arc[2] < 0 and arc[3] != UNKNOWN):
        lines += [_line(f"M{centres[word]:.0f} {4 - top}V-4", _INK), _arrowhead(centres[word])]
        labels.append(_text(centres[word], -top, label, _LABEL, _ACCENT))
    return lines + labels, top + _LABEL


def _arrowhead(x: float) -> str:
    return f'<path d="M{x:.0f} 1l-3.5 -8h7z" fill="{_INK}"/>'


def _phrases(tree: PhraseTree, centres: list[float]) -> tuple[list[str], int]:
    """As `_arcs`. A node stands one level above its highest child."""
    shapes, top, word = [], 0, 0
    finished: list[tuple[int, float, int]] = []  # each subtree's start, and where its top is
    for start, end, chain in tree.brackets:
        finished += [(position, centres[position], 0) for position in range(word, end)]
        word, children = max(word, end), []
        while finished and finished[-1][0] >= start:
            children.append(finished.pop())
        for label in reversed(chain):
            x = (children[0][1] + children[-1][1]) / 2
            y = min(child[2] for child in children) - _NODE_LEVEL
            growing = label.endswith((OPEN, PREDICTED))
            path = "".join(
                f"M{x:.0f} {y + 16}L{cx:.0f} {y + _NODE_LEVEL - 2}V{cy}" for _, cx, cy in children
            )
            shapes.append(_line(path, _GROWING if growing else _INK))
            shapes.append(_text(x, y + 12, label, _LABEL, _GROWING if growing else _ACCENT))
            children, top = [(start, x, y)], max(top, -y)
        finished += children
    return shapes, top
