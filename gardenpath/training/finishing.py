"""Turns a trained network into a model: calibrated, exported, and with its language."""

from dataclasses import asdict, replace
from typing import cast

from gardenpath.decoding.confidence import Calibration
from gardenpath.loading import parser_of
from gardenpath.model import GRAPH, Model
from gardenpath.parser import Parser
from gardenpath.plugins import Allowed, listed
from gardenpath.roles.labeller import ARRAYS, ROLES, Labeller
from gardenpath.scorers.export import export_graph, export_stack, export_tensors
from gardenpath.scorers.lexicon import Lexicon
from gardenpath.scorers.tensors import TABLE_LIMIT, quantised
from gardenpath.scorers.vocabulary import VOCABULARY
from gardenpath.text.language import looks_english
from gardenpath.training.building import encoder_files
from gardenpath.training.fine_tuning import known_share
from gardenpath.training.loop import Loop
from gardenpath.training.reranker import train_reranker
from gardenpath.training.roles import Annotated, gold_cases, train_labeller
from gardenpath.transitions.pltag import Pltag
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence

_SAME_LANGUAGE_SHARE = 0.6
# Six weights need no more, and a scorer in torch samples slowly.
_CALIBRATION_WORDS = {True: 50_000, False: 4_000}


def finished_model(loop: Loop, language: str | None, labelled_words: int) -> Model:
    network, progress = loop.network, loop.progress
    tensors = export_tensors(network)
    provenance = {
        "settings": asdict(loop.settings),
        "updates": progress.updates,
        "words": progress.words,
        "model_labelled_words": labelled_words,
        "seconds": round(progress.seconds, 1),
        "dev_before_export": progress.best,
    }
    files, names = encoder_files(network), list[str]()
    if network.architecture.is_exported:
        files[GRAPH], names = export_graph(network, tensors)
        files |= export_stack(tensors) if network.architecture.scorer == "stack" else {}
    if network.vocabulary:
        files[VOCABULARY] = network.vocabulary.to_bytes()
    beam_trained = loop.settings.beam > 1
    stride = 1 + sum(map(len, loop.dev)) // _CALIBRATION_WORDS[network.architecture.is_exported]
    calibration = calibrate(Parser(network, network.decoder(beam_trained)), loop.dev[::stride])
    return Model(
        network.system, network.architecture, beam_trained, language, calibration, tensors, files,
        names, provenance,
    )  # fmt: skip


def with_roles(
    model: Model, train: Annotated, dev: Annotated, seed: int, allow: Allowed = ()
) -> Model:
    """A PLTAG model with its classifiers, and with a reranker for its own beam."""

    def labelled(labeller: Labeller) -> Model:
        tensors = {f"roles.{name}": getattr(labeller, name) for name in ARRAYS}
        tensors |= quantised({"roles.table": labeller.table}, TABLE_LIMIT)
        files = model.files | {ROLES: labeller.to_bytes()}
        return replace(model, tensors=model.tensors | tensors, files=files)

    labeller = train_labeller(gold_cases(cast(Pltag, model.system), train), seed)
    parser = parser_of(labelled(labeller), allow=listed(allow))
    return labelled(replace(labeller, reranker=train_reranker(parser, train, dev)))


def with_roles_of(base: Model, model: Model) -> Model:
    """Fine-tuning on trees alone keeps the roles, as the elementary trees keep their numbers."""
    kept = {name: weight for name, weight in base.tensors.items() if name.startswith("roles.")}
    files = model.files | {ROLES: base.files[ROLES]}
    return replace(model, tensors=model.tensors | kept, files=files)


def calibrate(parser: Parser, gold: list[Tree]) -> Calibration:
    def with_shares(batch: list[Sentence]) -> list[tuple[Tree, list[float]]]:
        encoded = parser.encode(batch)
        trees = parser.decoder.decode(batch, encoded, parser.width(None))
        return list(zip(trees, parser.decoder.shares(trees, encoded[0]), strict=True))

    trees, shares = map(list, zip(*parser.in_batches(with_shares, gold), strict=True))
    return Calibration.fit(gold, trees, shares)


def judge_language(trees: list[Tree], base: Model | None) -> str | None:
    words = [word for tree in trees for word in tree.words if word.isalpha()]
    if looks_english(words):
        return "en"
    # A few sentences say little about their language, but a model knows the words of its own.
    if base and known_share(Lexicon(base.tensors["lexicon"]), words) > _SAME_LANGUAGE_SHARE:
        return base.language
    return None
