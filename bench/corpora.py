"""Where the benchmarks find their treebanks and keep what they train."""

import os
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("GARDENPATH_DATA", ROOT.parent / "shared" / "data"))
RUNS = Path(os.environ.get("GARDENPATH_RUNS", ROOT / "runs"))
THREADS = int(os.environ.get("GARDENPATH_THREADS", "1"))  # for training and labelling
DEVICE = os.environ.get("GARDENPATH_DEVICE", "cpu")


def ewt(split: str, layer: str = "conllu") -> Path:
    """One file of the English Web Treebank; `layer` is `conllu` or `mrg`."""
    return DATA / "ewt" / f"ewt-{split}.{layer}.gz"


@cache
def gold_trees(split: str, layer: str) -> list[Any]:
    from gardenpath import read

    return list(read(ewt(split, layer)))


def layer_of(system: str) -> str:
    from gardenpath.registry import TRAINABLE

    return {"dependency": "conllu", "phrase": "mrg"}[TRAINABLE[system].codec_type.kind]
