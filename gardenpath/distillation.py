"""Distillation: a teacher labels raw text, and a student trains on that and the gold trees."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from gardenpath.corpus.labelling import Labelling, shards
from gardenpath.corpus.layout import find_files
from gardenpath.errors import InputError, UsageError
from gardenpath.formats import sentences_for
from gardenpath.loading import load
from gardenpath.parser import Parser
from gardenpath.training import run
from gardenpath.trees.files import Source, Tree, Trees

LABELS = "model-labelled"


def distil(
    teacher: Parser | Source,
    raw: Source | Sequence[Source],
    train: Trees,
    dev: Trees | None = None,
    out: str | os.PathLike[str] = "model",
    *,
    labels: str | os.PathLike[str] | None = None,
    words: int | None = None,
    input_format: str | None = None,
    **options: Any,
) -> Parser:
    """Train a student in the folder `out`, and return it. `options` are those of `train`.

    The teacher labels about `words` words of the `raw` files and folders, by default all. Its
    trees are kept in `labels`, by default in `out`, and are used again by any later run.
    """
    if words is not None and (type(words) is not int or words < 1):
        raise UsageError("words must be a positive whole number")
    if not isinstance(teacher, Parser):
        teacher = load(teacher, options.get("device", "cpu"), allow=options.get("allow", ()))
    folder = Path(out, LABELS) if labels is None else Path(labels)
    files = find_files([raw] if isinstance(raw, str | os.PathLike) else raw, labels or out)
    verbose, encoding = options.get("verbose", True), options.get("encoding", "utf-8")

    def skipped(error: InputError) -> None:
        if verbose:
            tqdm.write(f"skipped {error}", file=sys.stderr)

    on_invalid = skipped if options.get("skip_invalid") else None
    texts = [sentences_for(teacher.language, f, input_format, encoding, on_invalid) for f in files]

    labelling = Labelling(teacher, folder, options.get("threads") or 1)

    def labelled() -> Iterator[Tree]:
        quiet = None if verbose else True  # None: a bar on a terminal only
        with tqdm(desc="labelling", total=words, unit=" words", disable=quiet) as bar:
            for shard in shards(texts, words):
                yield from labelling.trees(shard)
                bar.update(sum(map(len, shard)))

    return run.train(train, dev, out, labelled=labelled(), hints=labelling.hints, **options)
