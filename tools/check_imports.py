"""Holds the package's imports, and its cimports, to one direction.

A module may import from its own part and from parts on earlier lines of LAYERS.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = [
    "errors",
    "atomic batching extras plugins",
    "trees cy_ext",
    "transitions text",
    "oracles metrics",
    "registry formats writers derivations plots roles",
    "decoding",
    "scorers snapshot",
    "model tree_snapshots",
    "stream",
    "parser steps",
    "loading analysis tag_usage role_steps readings",
    "corpus viewer",
    "training",
    "distillation",
    "__init__",
    "cli adapters",
    "__main__",
]
# The core's states are made of words and turn into trees, and the codecs read the core's items.
SIDEWAYS = {("trees", "cy_ext"), ("cy_ext", "trees")}
#: Parsing needs none of these.
TRAINING_ONLY = {"torch": {"scorers", "training"}, "onnx": {"scorers"}, "transformers": {"scorers"}}

_RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer.split()}
_IMPORT = re.compile(r"^\s*(?:from\s+(\S+)\s+c?import\s+\(?\s*(\w+)|c?import\s+([\w.]+))", re.M)


def violations(package: Path) -> Iterator[str]:
    for path in sorted(
        p for p in package.rglob("*") if p.suffix in (".py", ".pyx", ".pxd", ".pyi")
    ):
        part = path.relative_to(package).parts[0].partition(".")[0]
        if part not in _RANK:
            yield f"{path}: {part} has no place in LAYERS"
            continue
        for source, name, module in _IMPORT.findall(path.read_text("utf-8")):
            top, target, *_ = f"{module or f'{source}.{name}'}.__init__".split(".")
            if not top:
                yield f"{path}: a relative import"
            elif top in TRAINING_ONLY and part not in TRAINING_ONLY[top]:
                yield f"{path}: {part} may not import {top}"
            elif top == "gardenpath" and not _allowed(part, target):
                yield f"{path}: {part} may not import {target}"


def _allowed(part: str, target: str) -> bool:
    lower = _RANK.get(target, _RANK["__init__"]) < _RANK[part]
    return lower or target == part or (part, target) in SIDEWAYS


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(__file__).parent.parent / "gardenpath")) or None)
