"""Chooses the sentence and the derivations, and fills the page's template."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files

from gardenpath import registry
from gardenpath.errors import InputError, UsageError
from gardenpath.parser import Parser
from gardenpath.text.language import require_english
from gardenpath.text.sentences import tokenise
from gardenpath.trees.drawing import visible
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence, word_list
from gardenpath.viewer.panels import gold_panel, model_panel

#: A page has a picture for each step, so it grows with the square of the length.
LONGEST_VIEWED = 100


def view(
    sentence: str | Iterable[str] | Sentence,
    parsers: Mapping[str, Parser] | None = None,
    systems: Sequence[str] = (),
    gold: Sequence[Tree] = (),
    beam: int | None = None,
) -> str:
    """A self-contained HTML page with the derivations side by side.

    They are those of `parsers`, by their titles, and the gold ones of `systems`. `gold` may have
    a tree of each kind for the sentence; so may the sentence itself be one.
    """
    parsers = parsers or {}
    if isinstance(sentence, str):
        for parser in parsers.values():
            require_english(parser.language)
        sentence = tokenise(sentence)
    words = sentence.words if isinstance(sentence, Sentence) else word_list(sentence)
    if not 0 < len(words) <= LONGEST_VIEWED:
        raise InputError(f"a view is of 1 to {LONGEST_VIEWED} words, not {len(words):,}")
    trees = {tree.kind: tree for tree in (sentence, *gold) if isinstance(tree, Tree)}
    if other := next((tree for tree in trees.values() if tree.words != words), None):
        raise InputError("this gold tree has other words than the sentence", other.origin)
    panels = [
        model_panel(title, parser, words, trees.get(parser.system.codec.kind), beam)
        for title, parser in parsers.items()
    ]
    for name in systems:
        kind = registry.system_type(name).codec_type.kind
        if kind not in trees:
            raise UsageError(
                f"{name} without a model needs a gold {kind} tree: name it with --gold"
            )
        panels.append(gold_panel(name, trees[kind]))
    if not panels:
        raise UsageError("a view needs a parser or a system")
    # The data stands in a script element, which `</script>` in a word would end.
    data = json.dumps({"words": words, "panels": panels}).replace("<", "\\u003c")
    title = escape(visible(" ".join(words))).encode("ascii", "xmlcharrefreplace").decode()
    head, middle, tail = files(__package__).joinpath("page.html").read_text("utf-8").split("@@")
    return head + title + middle + data + tail
