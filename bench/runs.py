"""Trains a benchmark's model once. A run that was stopped goes on where it left off."""

import time
from functools import cache
from pathlib import Path
from typing import Any

import gardenpath as gp
from bench.corpora import DEVICE, RUNS, THREADS, ewt, layer_of
from bench.report import headline
from gardenpath.atomic import replacing


def trained(name: str, files: tuple[Path, Path] | None = None, **recipe: Any) -> gp.Parser:
    """The parser in `RUNS / name`. `files` are train and dev, by default those of EWT."""
    files = files or (ewt("train", layer := layer_of(recipe["system"])), ewt("dev", layer))
    vectors = _vectors(recipe["encoder"]) if recipe.get("frozen") else None
    # Processor time, so that other work on the machine takes nothing from a budget.
    parser = gp.train(
        *files, RUNS / name, threads=THREADS, resume=True, clock=time.process_time,
        vector_cache=vectors, device=DEVICE, **recipe,
    )  # fmt: skip
    if DEVICE != "cpu" and "hf:" in recipe.get("encoder", ""):
        parser = gp.load(RUNS / name, DEVICE)
    if vectors is not None:
        parser.encoder.encoder.embedding.cache = vectors
        keep_vectors(recipe["encoder"])
    return parser


def score(parser: gp.Parser, file: Path, beam: int = 1) -> float:
    gold = list(gp.read(file))
    return headline(gold, parser.parse_many(gold, beam))


@cache
def _vectors(encoder: str) -> dict[Any, Any]:
    """What a frozen encoder gave for each sentence. All its runs, and their scoring, share them."""
    import torch

    return torch.load(_vector_file(encoder)) if _vector_file(encoder).exists() else {}


def keep_vectors(encoder: str) -> None:
    import torch

    _vector_file(encoder).parent.mkdir(exist_ok=True)
    with replacing(_vector_file(encoder)) as file:
        torch.save(_vectors(encoder), file)


def _vector_file(encoder: str) -> Path:
    return RUNS / "vectors" / f"{encoder.rpartition('/')[2]}.pt"
