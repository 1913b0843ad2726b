from gardenpath.trees.elementary import Elementary
from gardenpath.trees.span_codec import SpanCodec

class LexiconCodec(SpanCodec):
    trees: list[Elementary]
    tree_numbers: dict[Elementary, int]
    entries: dict[str, list[tuple[int, int]]]
