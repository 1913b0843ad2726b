"""Transition-based parsers that read a sentence word by word.

>>> import gardenpath as gp
>>> gp.load("en-dep").parse(["Banks", "will", "act"]).heads
[3, 3, 0]

"""

from importlib import import_module
from typing import TYPE_CHECKING

from gardenpath.errors import GardenpathError, InputError, ModelError, UsageError
from gardenpath.extras import require

if TYPE_CHECKING:
    from gardenpath.analysis import gold_incrementality, parser_incrementality
    from gardenpath.corpus.run import parse_files
    from gardenpath.distillation import distil as distil
    from gardenpath.loading import load
    from gardenpath.metrics.evaluation import evaluate
    from gardenpath.metrics.roles import evaluate_roles
    from gardenpath.model import bundled_models
    from gardenpath.parser import Parser
    from gardenpath.readings import surprisal
    from gardenpath.registry import oracle, system
    from gardenpath.role_steps import follow_roles, lexicon_entries
    from gardenpath.snapshot import Snapshot
    from gardenpath.stream import Stream
    from gardenpath.tag_usage import code_usage
    from gardenpath.training.run import train as train
    from gardenpath.trees.constraints import Constrained
    from gardenpath.trees.dependency import DependencyTree
    from gardenpath.trees.files import read
    from gardenpath.trees.phrase import PhraseTree
    from gardenpath.trees.propositions import Triple
    from gardenpath.trees.sentence import Sentence
    from gardenpath.viewer.page import view

# `train` and `distil` are left out, so that `import *` works without torch.
__all__ = [
    "Constrained",
    "DependencyTree",
    "GardenpathError",
    "InputError",
    "ModelError",
    "Parser",
    "PhraseTree",
    "Sentence",
    "Snapshot",
    "Stream",
    "Triple",
    "UsageError",
    "bundled_models",
    "code_usage",
    "evaluate",
    "evaluate_roles",
    "follow_roles",
    "gold_incrementality",
    "lexicon_entries",
    "load",
    "oracle",
    "parse_files",
    "parser_incrementality",
    "read",
    "surprisal",
    "system",
    "view",
]

# Imported on first use: reading a file should not wait for a runtime, nor parsing for torch.
_HOMES = {
    "Constrained": "trees.constraints",
    "DependencyTree": "trees.dependency",
    "Parser": "parser",
    "PhraseTree": "trees.phrase",
    "Sentence": "trees.sentence",
    "Snapshot": "snapshot",
    "Stream": "stream",
    "Triple": "trees.propositions",
    "bundled_models": "model",
    "code_usage": "tag_usage",
    "distil": "distillation",
    "evaluate": "metrics.evaluation",
    "evaluate_roles": "metrics.roles",
    "follow_roles": "role_steps",
    "gold_incrementality": "analysis",
    "lexicon_entries": "role_steps",
    "load": "loading",
    "oracle": "registry",
    "parse_files": "corpus.run",
    "parser_incrementality": "analysis",
    "read": "trees.files",
    "surprisal": "readings",
    "system": "registry",
    "train": "training.run",
    "view": "viewer.page",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'gardenpath' has no attribute {name!r}")
    if name in ("train", "distil"):
        require("train", "training")
    globals()[name] = getattr(import_module(f"gardenpath.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
