"""A training run from files to a finished model."""

import os
import sys
import time
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from gardenpath.atomic import remove_leftovers
from gardenpath.corpus.hints import Hints
from gardenpath.cy_ext.system import System
from gardenpath.decoding.decoder import check_length
from gardenpath.errors import UsageError
from gardenpath.loading import load
from gardenpath.model import GRAPH, MANIFEST, WEIGHTS, Model
from gardenpath.parser import Parser
from gardenpath.plugins import Allowed, listed, path_of
from gardenpath.registry import default_oracle
from gardenpath.roles.labeller import ROLES
from gardenpath.scorers.network import find_device
from gardenpath.scorers.settings import Architecture
from gardenpath.training.building import (
    build_network,
    inherited_shape,
    plan_network,
    prepare_encoder,
)
from gardenpath.training.checkpoint import CHECKPOINT, Checkpoint
from gardenpath.training.data import TreeReader, fingerprint, mixture
from gardenpath.training.examples import Examples
from gardenpath.training.finishing import finished_model, judge_language, with_roles, with_roles_of
from gardenpath.training.hints import HintLoss, with_speech
from gardenpath.training.loop import Loop, dev_scores, format_scores
from gardenpath.training.settings import (
    Settings,
    default_settings,
    labelled_defaults,
    read_config,
    split_options,
)
from gardenpath.trees.files import Source, Tree, Trees


def train(
    train: Trees,
    dev: Trees | None = None,
    out: str | os.PathLike[str] = "model",
    *,
    labelled: Trees | None = None,
    hints: Callable[[list[Tree]], Hints] | None = None,
    dependencies: Sequence[Source] | Source | None = None,
    init: str | os.PathLike[str] | None = None,
    config: Source | None = None,
    resume: bool = False,
    device: str = "cpu",
    threads: int | None = None,
    skip_invalid: bool = False,
    encoding: str = "utf-8",
    function_tags: bool = False,
    verbose: bool = True,
    keep_checkpoint: bool = False,
    allow: Allowed = (),
    vector_cache: MutableMapping[Any, Any] | None = None,
    clock: Callable[[], float] = time.perf_counter,
    **options: Any,
) -> Parser:
    """Train a parser, write it to the folder `out`, and return it.

    `options` are the fields of `Settings` and `Architecture`, such as `system`, `minutes` and
    `seed`; they override those in the TOML file `config`. `clock` measures the minutes.
    `labelled` are further, model-labelled trees, and `hints` gives their teacher's, as in `distil`.
    `dependencies` are files with the head words of
    the roles in `train` and `dev`. `keep_checkpoint` leaves the weights in full precision beside
    the exported model. `allow` is as in `load`, for `init`. Runs on the same frozen encoder may
    share a `vector_cache`.
    """

    def report(message: object) -> None:
        if verbose:
            print(message, file=sys.stderr)

    options["init"] = None if init is None else os.fspath(init)
    given = read_config(config) if config else {}
    given |= {name: value for name, value in options.items() if value is not None}
    # Naming a module here allows it. A name that is only in a checkpoint or a model does not.
    parts = {name: given[name] for name in ("encoder", "scorer") if name in given}
    allowed = [*listed(allow), *(part for part in parts.values() if isinstance(part, str | type))]
    given |= {name: path_of(part) for name, part in parts.items() if isinstance(part, type)}
    folder = Path(out)
    if resume and (folder / MANIFEST).exists():
        report(f"{folder} is already finished")
        return _finished(folder, keep_checkpoint, allowed)
    checkpoint = _find_checkpoint(folder, resume)
    if checkpoint:
        given = _resumed(checkpoint.recipe["options"], given)
    elif labelled is not None:
        given = labelled_defaults(given) | given
    chosen, shape = split_options(_own(given))
    base = Model.load(given["init"]) if "init" in given else None
    architecture = inherited_shape(base, shape) if base else Architecture.chosen(**shape)
    defaults = default_settings(architecture, base is not None, chosen)
    settings = Settings(**defaults | chosen)
    target = find_device(device)

    reader = TreeReader(
        skip_invalid, report, {"encoding": encoding, "function_tags": function_tags}
    )
    gold, held_out = reader.gold(train, dev)
    # Labelling may take hours, so all that can be refused is refused before it.
    plan = plan_network(gold + held_out, settings, shape, base, allowed)
    roles = reader.roles(plan.system, gold, held_out, dependencies)
    others = [] if labelled is None else reader.labelled(labelled, gold[0].kind)
    hinted = hints(gold) if hints and settings.hint_weight else {}
    data = fingerprint(gold + others) + ("+hints" if hinted else "")
    if checkpoint and checkpoint.recipe["data"] != data:
        raise UsageError(f"the run in {folder} began with other training trees or hints")
    trees = mixture(gold, others, settings)

    network = build_network(gold, trees, settings, plan)
    if hinted:
        hinted = with_speech(hinted, trees)
        network.hint_loss = HintLoss(hinted, network.encoder.size, settings.hint_weight)
    network.to(target)
    check_length(max(trees + held_out, key=len), network.decoder())
    report(f"{network.system.name}: {network.system.codec.describe(gold)}")
    if others:
        report(f"model-labelled: {len(others):,} sentences, {sum(map(len, others)):,} words")
    folder.mkdir(parents=True, exist_ok=True)
    remove_leftovers(folder)
    given |= {"system": network.system.name}
    if isinstance(network.system, System):
        settings = replace(settings, oracle=settings.oracle or default_oracle(network.system))
        given |= {"oracle": settings.oracle}
    recipe = {"options": given, "data": data}
    inherited = len(base.tensors["lexicon"]) if base else 0
    examples = Examples(trees, network, settings, inherited)
    if examples.underivable:
        report(f"left out, since they have no derivation: {examples.underivable:,} sentences")
    loop = Loop(network, examples, held_out, settings, recipe, folder)
    with _torch_threads(threads):
        prepare_encoder(network, gold, vector_cache, is_new=not base and not checkpoint)
        if checkpoint:
            loop.restore(checkpoint)
            report(f"resuming after {loop.progress.updates:,} updates")
        elif base:
            report(f"before training: dev {format_scores(loop.evaluate())}")
        loop.run(clock, verbose)
        language = settings.language or judge_language(gold, base)
        model = finished_model(loop, language, sum(map(len, others)))
        if roles:
            report("training the roles and the reranker")
            model = with_roles(model, *roles, settings.seed, allowed)
        elif base and ROLES in base.files:
            model = with_roles_of(base, model)
        model.save(folder)

    parser = _finished(folder, keep_checkpoint, allowed)
    # Only exporting changes the weights.
    scores = loop.progress.best
    if verbose and network.architecture.is_exported:
        scores = dev_scores(parser, loop.dev, loop.dev_beam)
    report(f"wrote {folder}: dev {format_scores(scores)}")
    return parser


@contextmanager
def _torch_threads(threads: int | None) -> Iterator[None]:
    callers = torch.get_num_threads()
    torch.set_num_threads(threads or callers)
    try:
        yield
    finally:
        torch.set_num_threads(callers)


def _finished(folder: Path, keep_checkpoint: bool, allowed: Allowed) -> Parser:
    """A run may have been killed between writing the model and removing its checkpoint."""
    parser = load(folder, allow=allowed)
    if not keep_checkpoint:
        (folder / CHECKPOINT).unlink(missing_ok=True)
    return parser


def _own(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name != "init"}


def _find_checkpoint(folder: Path, resume: bool) -> Checkpoint | None:
    if resume and (folder / CHECKPOINT).exists():
        return Checkpoint.load(folder)
    if any((folder / name).exists() for name in (MANIFEST, WEIGHTS, GRAPH)):
        raise UsageError(f"{folder} already holds a model; name another folder")
    if (folder / CHECKPOINT).exists():
        raise UsageError(f"{folder} holds an unfinished run; use --resume or another folder")
    return None


def _resumed(original: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A resumed run keeps its options, but for its budget."""
    shape = Architecture.chosen(**split_options(_own(original))[1])
    defaults = asdict(Settings(**default_settings(shape, "init" in original, original)))
    defaults |= asdict(shape)
    for name, value in given.items():
        was = original.get(name, defaults.get(name))
        if name not in ("minutes", "epochs") and was != value:
            raise UsageError(f"the run began with {name} {was!r}, and cannot go on with {value!r}")
    return original | {name: given[name] for name in ("minutes", "epochs") if name in given}
