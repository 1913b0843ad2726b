"""A phrase tree as nodes, each with its head child and its arguments.

The rules know the labels of the Penn Treebank. Under any other label the first child that is no
punctuation is the head, and the others are modifiers.
"""

from dataclasses import dataclass, field

from gardenpath.trees.phrase import PhraseTree

#: The label of a root that is no phrase.
BARE = ""
BE = frozenset("be am is are was were been being 's 're 'm ’s ’re ’m s".split())
_PUNCTUATION = frozenset(". , : `` '' -LRB- -RRB- HYPH NFP".split())
_VERBS = "VB VBD VBG VBN VBP VBZ MD TO"
_NOUNS = frozenset("NN NNS NNP NNPS PRP".split())
_NOMINAL = frozenset("NP NML NX WHNP".split())
# For each label, groups of children from the best down. The first child in a group wins.
_HEADS = {
    label: [frozenset(group.split()) for group in groups.split("/")]
    for labels, groups in {
        "VP": f"VP / {_VERBS}",
        "S": "VP / S / ADJP / SQ SBARQ SINV / PP UCP",
        "SQ SINV": f"VP / SQ SINV / {_VERBS}",
        "SBAR": "IN / S SQ SINV SBAR FRAG",
        "SBARQ": "SBARQ SQ S SINV",
        "PP WHPP": "IN TO / PP / VBG VBN",
        "ADJP WHADJP": "JJ JJR JJS VBN VBG / ADJP",
        "ADVP WHADVP": "ADVP / RB RBR RBS WRB",
        "QP": "CD $",
        "PRN FRAG": "S SINV SQ VP / NP",
    }.items()
    for label in labels.split()
}
_COMPLEMENTS = frozenset("NP S SBAR SQ SBARQ ADJP UCP".split())
_FUNCTIONAL = frozenset("PP WHPP SBAR".split())


@dataclass(slots=True, eq=False)
class Node:
    #: A word's is its tag.
    label: str
    start: int
    end: int = 0
    children: list["Node"] = field(default_factory=list)
    parent: "Node | None" = None
    #: The place of the head child, and those of the arguments.
    head: int = 0
    arguments: tuple[int, ...] = ()
    #: The word that carries its content, as in Universal Dependencies: the noun of a PP.
    content: int = 0


def is_punctuation(tag: str) -> bool:
    return tag in _PUNCTUATION


def defers(label: str, words: list[str], tags: list[str], word: int) -> bool:
    """Whether a phrase that this word heads takes its content from the complement.

    A copula's does, but not that of `there is`.
    """
    is_copula = words[word].lower() in BE and "EX" not in tags[max(word - 3, 0) : word]
    return is_copula or label in _FUNCTIONAL


def nodes_of(tree: PhraseTree) -> tuple[list[Node], list[Node]]:
    """The phrases in postorder, so with the root last, and the words."""
    path, phrases, words = [Node(BARE, 0, len(tree))], [], []

    def add(node: Node) -> Node:
        node.parent = path[-1]
        path[-1].children.append(node)
        return node

    for position, (labels, tag, _, closing) in enumerate(tree.walk()):
        for label in labels:
            path.append(add(Node(label, position)))
        words.append(add(Node(tag, position, position + 1, content=position)))
        for _ in range(closing):
            phrases.append(path.pop())
            phrases[-1].end = position + 1
    if len(path[0].children) == 1 and phrases:
        phrases[-1].parent = None
    elif words:
        phrases.append(path[0])
    for node in phrases:
        node.head = _head(node)
        head = node.children[node.head]
        word = "" if head.children else tree.words[head.start]
        node.arguments = _arguments(node, word.lower() in BE)
        after = [place for place in node.arguments if place > node.head]
        passed_on = after and word and defers(node.label, tree.words, tree.tags, head.start)
        carrier = after[0] if passed_on else node.head
        node.content = node.children[carrier].content
    return phrases, words


def _head(node: Node) -> int:
    labels = [child.label for child in node.children]
    if len(labels) == 1:
        return 0
    if node.label in _NOMINAL:
        noun = None
        for place, label in enumerate(labels):
            if label in _NOUNS:
                noun = place
            elif noun is not None and label in ("CC", ","):
                break  # the first conjunct is the head
        if noun is not None:
            return noun
    elif labels[0] == node.label and ("VP" not in labels or node.label == "VP"):
        return 0
    for group in _HEADS.get(node.label, ()):
        for place, label in enumerate(labels):
            if label in group:
                return place
    spoken = [place for place, label in enumerate(labels) if label not in _PUNCTUATION] or [0]
    if node.label in _NOMINAL and node.label not in labels:
        return next((p for p in spoken[::-1] if not node.children[p].children), spoken[0])
    return labels.index(node.label) if node.label in labels else spoken[0]


def _arguments(node: Node, is_copula: bool) -> tuple[int, ...]:
    children, head = node.children, node.head
    if children[head].children and children[head].label == node.label:
        return ()
    before = [place for place in range(head) if children[place].children]
    after = [place for place in range(head + 1, len(children)) if children[place].children]
    found = []
    if node.label in ("S", "SQ", "SINV"):
        found = [place for place in before if children[place].label == "NP"][-1:]
    elif node.label in ("SBAR", "SBARQ"):
        found = [place for place in before if children[place].label.startswith("WH")][-1:]
    if node.label in _FUNCTIONAL and not children[head].children:
        found += after[:1]
    elif node.label in ("VP", "SQ", "SINV"):
        complements = [
            place
            for place in after
            if children[place].label in _COMPLEMENTS and children[place - 1].label != ","
        ]
        prepositional = [place for place in after if children[place].label == "PP"]
        found += complements or ((prepositional or after)[:1] if is_copula else [])
    return tuple(found)
