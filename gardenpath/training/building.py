"""Chooses a new network's system and shape, refuses what cannot work, and builds it."""

from collections.abc import MutableMapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, cast

import torch

from gardenpath.errors import UsageError
from gardenpath.extras import require
from gardenpath.model import MANIFEST, PRETRAINED, Model
from gardenpath.plugins import Allowed, find_classes, is_path
from gardenpath.registry import SYSTEMS, oracle_type, system_type, systems_for
from gardenpath.scorers.encoder import WordVectors
from gardenpath.scorers.lexicon import Lexicon
from gardenpath.scorers.network import TRANSFORMER, Network
from gardenpath.scorers.settings import (
    STATE_SCORERS,
    Architecture,
    allows_generative,
    unknown_scorer,
)
from gardenpath.scorers.vocabulary import Vocabulary
from gardenpath.training.examples import build_lexicon, feature_counts
from gardenpath.training.fine_tuning import inherit
from gardenpath.training.settings import Settings
from gardenpath.transitions.charts import AnySystem, Chart
from gardenpath.trees.files import Tree

_STANDARDISED_ON = 200  # sentences


@dataclass(frozen=True)
class Plan:
    """All of a new network that does not depend on the training words and labels."""

    system: type[AnySystem]
    architecture: Architecture
    own: dict[str, type]
    words: WordVectors | None
    #: The network that is being fine-tuned.
    old: Network | None


def plan_network(
    gold: list[Tree], settings: Settings, shape: dict[str, Any], base: Model | None, allow: Allowed
) -> Plan:
    name = settings.system or (base.system.name if base else systems_for(gold[0].kind)[0])
    found = system_type(name)
    architecture = inherited_shape(base, shape) if base else _chosen(found, shape)
    if base and (name != base.system.name or shape.items() - asdict(architecture).items()):
        raise UsageError(
            f"fine-tuning keeps the model's system ({base.system.name}), encoder, scorer, delay "
            "and sizes"
        )
    _check_pairing(found, architecture, settings)
    for tree in gold:
        found.codec_type.check_kind(tree)
    own = find_classes([architecture.encoder, architecture.scorer], allow)
    old, words = base.network(allow) if base else None, None
    torch.manual_seed(settings.seed)
    if architecture.pretrained and old:
        words = old.encoder.embedding
        cast(Any, words).freeze(architecture.frozen)
    elif architecture.pretrained:
        words, architecture = _pretrained(found, architecture, shape)
    return Plan(found, architecture, own, words, old)


def inherited_shape(base: Model, shape: dict[str, Any]) -> Architecture:
    """Fine-tuning may freeze or thaw a pretrained encoder, and changes nothing else."""
    return replace(base.architecture, frozen=shape.get("frozen", base.architecture.frozen))


def build_network(gold: list[Tree], trees: list[Tree], settings: Settings, plan: Plan) -> Network:
    """Its labels and tags are those of the gold trees, and its words those of all."""
    old, shape = plan.old, plan.architecture
    codec = plan.system.codec_type.from_trees(gold, old.system.codec if old else None, prune=True)
    lexicon = Lexicon([])
    if not plan.words:
        known = old.lexicon if old else None
        lexicon = build_lexicon(feature_counts(trees), known, settings.most_features)
    vocabulary = old.vocabulary if old else None
    if shape.generative and not old:
        vocabulary = Vocabulary.from_trees(trees, shape.vocabulary_size)
    network = Network(
        plan.system(codec), lexicon, shape, settings.dropout, plan.own, plan.words, vocabulary
    )
    if old:
        inherit(network, old)
    return network.train()


def prepare_encoder(
    network: Network, trees: list[Tree], cache: MutableMapping[Any, Any] | None, is_new: bool
) -> None:
    """What a pretrained encoder needs before training starts."""
    words: Any = network.encoder.embedding
    if network.architecture.frozen:
        words.cache = {} if cache is None else cache
    if network.architecture.pretrained and is_new:
        words.standardise([tree.words for tree in trees[:: 1 + len(trees) // _STANDARDISED_ON]])


def encoder_files(network: Network) -> dict[str, bytes]:
    description = getattr(network.encoder.embedding, "description", None)
    return {PRETRAINED: description.to_bytes()} if description else {}


def _chosen(found: type[AnySystem], shape: dict[str, Any]) -> Architecture:
    own_scorer = found.scorer if issubclass(found, Chart) else None
    if "codes" in shape and own_scorer != "codes":
        raise UsageError("--codes is for the learned-tags system")
    if not issubclass(found, Chart):
        if shape.get("scorer", "slots") not in STATE_SCORERS and not is_path(str(shape["scorer"])):
            raise unknown_scorer(shape["scorer"])
        if shape.get("generative") and not found.drawing_moves:
            raise UsageError(f"{found.name} cannot be generative")
        fitting = {} if allows_generative(shape) else {"generative": False}
        return Architecture.chosen(**found.defaults | fitting | shape)
    if shape.get("scorer", own_scorer) != own_scorer:
        raise UsageError(f"{found.name} has no transitions to score, so it takes no --scorer")
    if found.left_to_right and shape.get("encoder") == "bilstm":
        raise UsageError(f"{found.name} needs an encoder that reads left to right, not a bilstm")
    delay = {"delay": 0} if found.left_to_right else {}
    return Architecture.chosen(**delay | shape | {"scorer": own_scorer})


def _check_pairing(found: type[AnySystem], shape: Architecture, settings: Settings) -> None:
    if settings.beam > 1 and (shape.scorer != "slots" or shape.generative):
        raise UsageError(
            "training on the beam needs a discriminative transition system with the slots scorer"
        )
    if issubclass(found, Chart):
        if settings.oracle:
            raise UsageError(f"{found.name} has no transitions, so it takes no --oracle")
        if shape.delay is not None and not found.left_to_right:
            raise UsageError(f"{found.name} needs the whole sentence, so it cannot have a delay")
    elif found.scorers and shape.scorer in set(STATE_SCORERS) - set(found.scorers):
        raise UsageError(f"{found.name} takes the {' or '.join(found.scorers)} scorer")
    elif settings.oracle == "dynamic" and not oracle_type(found).is_dynamic:
        raise UsageError(f"{found.name} has only a static oracle")
    elif shape.scorer == "gcn":
        suited = [
            name
            for name in systems_for("phrase")
            if SYSTEMS[name].stack_is_open and not SYSTEMS[name].scorers
        ]
        if found.name not in suited:
            raise UsageError(
                f"the gcn scorer needs a tree with open nodes, which {found.name} does not build: "
                f"choose from {', '.join(suited)}"
            )


def _pretrained(
    found: type[AnySystem], architecture: Architecture, shape: dict[str, Any]
) -> tuple[WordVectors, Architecture]:
    """A causal model has delay 0 unless it is given one, or the system can have none."""
    require("hf", "a pretrained encoder")
    from gardenpath.scorers.pretrained import PretrainedWords

    description, model = _transformer(str(architecture.pretrained))
    if not description.causal and architecture.delay is not None:
        raise UsageError(
            f"{architecture.encoder} reads the whole sentence, so it cannot have a delay: choose "
            "a causal model, such as hf:openai-community/gpt2"
        )
    if description.causal and architecture.delay is None and not issubclass(found, Chart):
        architecture = _chosen(found, shape | {"delay": 0})
    size = architecture.embedding_size
    return PretrainedWords(description, model, size, architecture.frozen), architecture


def _transformer(name: str) -> tuple[Any, Any]:
    """From the hub or a folder, which may also hold a parser that has fine-tuned one."""
    from gardenpath.scorers.transformer import Description, fetch

    if not Path(name, MANIFEST).is_file():
        return fetch(name)
    parser = Model.load(name)
    if PRETRAINED not in parser.files:
        raise UsageError(f"hf:{name} is a parser without a pretrained encoder")
    description = Description.from_bytes(parser.files[PRETRAINED])
    model = description.build()
    for key, weight in model.state_dict().items():
        weight.copy_(torch.from_numpy(parser.tensors[TRANSFORMER + key]))
    return description, model
