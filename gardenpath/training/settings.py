"""What a training run can be told. Every setting has a default that needs no tuning."""

import math
import tomllib
from dataclasses import dataclass, fields
from typing import Any

from gardenpath.cy_ext.search import MAX_WIDTH
from gardenpath.errors import InputError, UsageError
from gardenpath.scorers.settings import Architecture
from gardenpath.trees.files import Source, name_of, read_lines

DEFAULT_EPOCHS = 30
_PRETRAINED_EPOCHS = 5
_LABELLED_EPOCHS = 8


@dataclass(frozen=True)
class Settings:
    #: By default arc-eager for dependencies and shift-reduce for brackets.
    system: str | None = None
    #: `static` or `dynamic`; by default whichever measures better for the system.
    oracle: str | None = None
    #: Above 1, the model also learns to rank the hypotheses of a beam of this width.
    beam: int = 1
    #: The run ends with whichever of these comes first; with neither, after DEFAULT_EPOCHS.
    minutes: float | None = None
    epochs: int | None = None
    seed: int = 0
    #: `en` allows raw text as input. By default it is judged from the training words.
    language: str | None = None
    batch_words: int = 800
    learning_rate: float = 0.007
    #: For a pretrained encoder, and the layer that narrows its vectors.
    pretrained_learning_rate: float = 0.0001
    weight_decay: float = 0.05
    dropout: float = 0.25
    #: A feature seen n times is hidden with probability a / (a + n), for this a.
    feature_dropout: float = 1.0
    #: Only so many of the commonest word features get a vector of their own.
    most_features: int | None = None
    #: How often an epoch passes over the gold trees, for once over the model-labelled ones.
    gold_repeats: int = 1
    #: The share of the sentences that are also trained on lower-cased and without punctuation.
    speech: float = 0.0
    #: The weights in the loss of each tag, and of a teacher's hint, beside 1 for an action.
    tag_weight: float = 0.5
    hint_weight: float = 0.0

    def __post_init__(self) -> None:
        if self.oracle not in (None, "static", "dynamic"):
            raise UsageError(f"unknown oracle {self.oracle!r}: choose static or dynamic")
        for name in (
            "minutes",
            "epochs",
            "batch_words",
            "learning_rate",
            "pretrained_learning_rate",
        ):
            self._check(name, math.ulp(0), math.inf, "a positive number")
        for name in ("weight_decay", "feature_dropout", "tag_weight", "hint_weight"):
            self._check(name, 0, math.inf, "a number from 0 up")
        self._check("dropout", 0, 1, "at least 0 and below 1")
        self._check("speech", 0, math.nextafter(1, 2), "a share from 0 to 1")
        for name in ("most_features", "gold_repeats"):
            if (value := getattr(self, name)) is not None and not (
                type(value) is int and value > 0
            ):
                raise UsageError(f"{name} must be a positive whole number")
        if not isinstance(self.beam, int) or not 1 <= self.beam <= MAX_WIDTH:
            raise UsageError(f"beam must be a whole number from 1 to {MAX_WIDTH}")
        if not isinstance(self.seed, int) or self.seed < 0:
            raise UsageError("seed must be a whole number from 0 up")

    def _check(self, name: str, low: float, high: float, expected: str) -> None:
        value = getattr(self, name)
        if value is not None and not (isinstance(value, int | float) and low <= value < high):
            raise UsageError(f"{name} must be {expected}, not {value!r}")


def default_settings(shape: Architecture, has_base: bool, given: dict[str, Any]) -> dict[str, Any]:
    """Where a network is better served by other values than those of `Settings`."""
    defaults: dict[str, Any] = {}
    if shape.encoder == "attention":
        defaults["learning_rate"] = 0.003
    if shape.frozen:
        defaults["pretrained_learning_rate"] = 0.0003
    elif shape.pretrained:
        defaults["dropout"] = 0.1
        defaults |= {} if "minutes" in given else {"epochs": _PRETRAINED_EPOCHS}
    # At the full rate, a few updates would undo what the model knew.
    return defaults | ({"learning_rate": 0.001} if has_base else {})


def labelled_defaults(given: dict[str, Any]) -> dict[str, Any]:
    """With much more data a network needs less dropout and fewer epochs, and fewer rare words."""
    defaults = {"dropout": 0.1, "gold_repeats": 3, "speech": 0.25, "most_features": 50_000}
    defaults |= {"hint_weight": 3.0}
    return defaults | ({} if "minutes" in given else {"epochs": _LABELLED_EPOCHS})


def read_config(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads("".join(read_lines(source)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name_of(source)}: {error}") from None


def split_options(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that are `Settings`, and those that shape the `Architecture`."""
    settings, shape = ([field.name for field in fields(kind)] for kind in (Settings, Architecture))
    for name in options:
        if name not in settings + shape:
            raise UsageError(f"unknown setting {name!r}: choose from {', '.join(settings + shape)}")
    return (
        {name: value for name, value in options.items() if name in settings},
        {name: value for name, value in options.items() if name in shape},
    )
