"""The shape of a network."""

from dataclasses import dataclass
from typing import Any

from gardenpath.cy_ext.slots import WIDEST, WIDTH_MULTIPLE
from gardenpath.errors import UsageError
from gardenpath.plugins import is_path

LONGEST_DELAY = 32
HEAD_SIZE = 32
ENCODERS = "bilstm", "lstm", "attention"
#: Those that score a transition system's states. The systems without transitions bring their own.
STATE_SCORERS = "slots", "stack", "gcn"
#: The files of an exported stack scorer.
STACK_GRAPHS = "compose.onnx", "push.onnx", "read.onnx"
_SIZES = (
    "embedding_size",
    "lstm_size",
    "attention_size",
    "layers",
    "hidden_size",
    "codes",
    "vocabulary_size",
)
_MOST_CODES = 4096


def unknown_scorer(name: object) -> UsageError:
    return UsageError(f"unknown scorer {name!r}: choose {', '.join(STATE_SCORERS)} or MODULE:CLASS")


def allows_generative(shape: dict[str, Any]) -> bool:
    left_to_right = shape.get("encoder") != "bilstm" and shape.get("delay", 0) == 0
    return left_to_right and shape.get("scorer", "slots") in ("slots", "stack")


@dataclass(frozen=True)
class Architecture:
    encoder: str = "bilstm"
    #: How many words the encoder reads ahead. None: the whole sentence.
    delay: int | None = None
    #: Whether a pretrained encoder's weights stay as they are.
    frozen: bool = False
    scorer: str = "slots"
    embedding_size: int = 128
    #: Units in each direction of each layer.
    lstm_size: int = 160
    #: Whether an LSTM's input gate is tied to its forget gate, which saves a quarter of its work.
    coupled: bool = False
    attention_size: int = 192
    layers: int = 2
    #: Units in the scorer.
    hidden_size: int = 128
    #: The number of learned tags.
    codes: int = 32
    #: Whether it draws the words too, and from how many at most.
    generative: bool = False
    vocabulary_size: int = 12_000

    @classmethod
    def chosen(cls, **given: Any) -> "Architecture":
        """With the defaults that suit the encoder, which a delay alone is enough to choose."""
        given = ({"delay": 0} if given.get("generative") else {}) | given
        encoder = given.get("encoder", "lstm" if "delay" in given else "bilstm")
        defaults: dict[str, Any] = {"encoder": encoder}
        if encoder == "lstm" or "delay" in given:
            defaults |= {"delay": 0, "lstm_size": 256}
        if encoder == "attention":
            defaults |= {"layers": 3}
        elif str(encoder).startswith("hf:"):
            defaults |= {"embedding_size": 256, "hidden_size": 256}
            defaults |= {} if given.get("frozen") else {"embedding_size": 512, "layers": 1}
        return cls(**defaults | given)

    @property
    def pretrained(self) -> str | None:
        """The name or folder of a Hugging Face model."""
        return self.encoder.removeprefix("hf:") if self.encoder.startswith("hf:") else None

    @property
    def is_exported(self) -> bool:
        """Whether it parses in int8 and without torch."""
        return self.encoder in ("bilstm", "lstm") and (self.scorer == "slots" or self.generative)

    def __post_init__(self) -> None:
        if not isinstance(self.encoder, str) or not (
            self.encoder in ENCODERS or self.pretrained or is_path(self.encoder)
        ):
            raise UsageError(
                f"unknown encoder {self.encoder!r}: choose {', '.join(ENCODERS)}, "
                "hf:NAME_OR_FOLDER or MODULE:CLASS"
            )
        if not isinstance(self.scorer, str) or not (
            self.scorer in (*STATE_SCORERS, "spans", "codes") or is_path(self.scorer)
        ):
            raise unknown_scorer(self.scorer)
        if self.generative and not allows_generative(vars(self)):
            raise UsageError(
                "a generative model reads left to right at delay 0, with the slots or stack scorer"
            )
        if self.encoder == "bilstm" and self.delay is not None:
            raise UsageError("a bilstm reads the whole sentence, so a delay needs the lstm encoder")
        if (self.encoder == "lstm" or self.delay is not None) and not (
            isinstance(self.delay, int) and 0 <= self.delay <= LONGEST_DELAY
        ):
            raise UsageError(f"delay must be a whole number from 0 to {LONGEST_DELAY}")
        for name in ("frozen", "coupled"):
            if not isinstance(getattr(self, name), bool):
                raise UsageError(f"{name} must be true or false")
        if self.frozen and not self.pretrained:
            raise UsageError("only a pretrained encoder (hf:NAME) can be frozen")
        for name in _SIZES:
            if not isinstance(getattr(self, name), int) or getattr(self, name) < 1:
                raise UsageError(f"{name} must be a positive whole number")
        if self.hidden_size % WIDTH_MULTIPLE or self.hidden_size > WIDEST:
            raise UsageError(f"hidden_size must be a multiple of {WIDTH_MULTIPLE} up to {WIDEST}")
        if self.attention_size % HEAD_SIZE:
            raise UsageError(f"attention_size must be a multiple of {HEAD_SIZE}")
        if not 2 <= self.codes <= _MOST_CODES:
            raise UsageError(f"codes must be from 2 to {_MOST_CODES:,}")
