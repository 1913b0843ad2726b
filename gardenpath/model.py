"""A model on disk: a folder of JSON, tensors and a graph. Loading it runs none of its code."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import safetensors.numpy

from gardenpath.atomic import replacing
from gardenpath.decoding.confidence import Calibration
from gardenpath.errors import ModelError
from gardenpath.extras import require
from gardenpath.plugins import Allowed, find_classes
from gardenpath.registry import system_type
from gardenpath.roles.labeller import ROLES, Labeller
from gardenpath.scorers.settings import STACK_GRAPHS, Architecture
from gardenpath.scorers.tensors import Tensors, restore
from gardenpath.scorers.vocabulary import VOCABULARY, Vocabulary
from gardenpath.transitions.charts import AnySystem

if TYPE_CHECKING:
    from gardenpath.scorers.network import Network

FORMAT = 4
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
GRAPH = "encoder.onnx"
PRETRAINED = "pretrained.json"
BUNDLED = Path(__file__).parent / "models"


@dataclass(frozen=True)
class Model:
    system: AnySystem
    architecture: Architecture
    #: Whether its raw scores, and not their probabilities, rank the hypotheses of a beam.
    beam_trained: bool
    #: `en` if raw text can be split for it, or else None.
    language: str | None
    calibration: Calibration
    tensors: Tensors
    #: Any exported graphs, description of a PRETRAINED encoder, VOCABULARY and ROLES.
    files: dict[str, bytes]
    graph_weights: list[str]
    #: How it was trained and what it scored; for people only.
    provenance: dict[str, Any]
    #: The checksum of a saved model's manifest, which has those of its other files.
    fingerprint: str = ""

    def to_files(self) -> dict[str, bytes]:
        """The manifest comes last."""
        files = {WEIGHTS: safetensors.numpy.save(self.tensors), **self.files}
        manifest = {
            "format": FORMAT,
            "system": self.system.name,
            "language": self.language,
            "architecture": asdict(self.architecture),
            "beam_trained": self.beam_trained,
            "calibration": asdict(self.calibration),
            "provenance": self.provenance,
            "codec": self.system.codec.to_json(),
            "graph_weights": self.graph_weights,
            "sha256": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
        }
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items()]
        return files | {MANIFEST: ("{\n" + ",\n".join(lines) + "\n}\n").encode()}

    def save(self, folder: Path) -> None:
        """A folder that has a manifest is complete."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in self.to_files().items():
            with replacing(folder / name) as file:
                file.write(data)

    @classmethod
    def load(cls, name_or_folder: str | os.PathLike[str]) -> "Model":
        folder = find_folder(name_or_folder)

        def read(name: str) -> bytes:
            if not (folder / name).is_file():
                raise ModelError(f"{folder / name} is missing from the model")
            return (folder / name).read_bytes()

        return cls.from_files(read, folder)

    @classmethod
    def from_files(cls, read: Callable[[str], bytes], folder: Path = Path()) -> "Model":
        """`folder` is only named in errors. Older formats lack what has a default here."""

        def checked(name: str) -> bytes:
            data = read(name)
            if hashlib.sha256(data).hexdigest() != manifest["sha256"][name]:
                raise ModelError(f"{folder / name} is cut off or corrupt: its checksum is wrong")
            return data

        try:
            manifest = json.loads(text := read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise ModelError(
                    f"{folder}: the model has the newer format {manifest['format']}, and this "
                    f"release reads up to {FORMAT}; upgrade gardenpath"
                )
            found = system_type(manifest["system"])
            architecture = Architecture(**manifest["architecture"])
            needed = {GRAPH: architecture.is_exported, PRETRAINED: architecture.pretrained}
            needed |= {VOCABULARY: architecture.generative, ROLES: ROLES in manifest["sha256"]}
            needed |= dict.fromkeys(STACK_GRAPHS, needed[GRAPH] and architecture.scorer == "stack")
            return cls(
                found(found.codec_type(**manifest["codec"])),
                architecture,
                manifest["beam_trained"],
                manifest["language"],
                Calibration(**manifest.get("calibration", {})),
                _with_one_table(safetensors.numpy.load(checked(WEIGHTS))),
                {name: checked(name) for name in needed if needed[name]},
                manifest["graph_weights"],
                manifest["provenance"],
                hashlib.sha256(text).hexdigest(),
            )
        except ModelError:
            raise
        except (ValueError, KeyError, TypeError, safetensors.SafetensorError) as error:
            raise ModelError(f"{folder / MANIFEST} is cut off or corrupt: {error!r}") from None

    def network(self, allow: Allowed = ()) -> "Network":
        """The model in torch."""
        shape = self.architecture
        require("hf" if shape.pretrained else "train", "this model")
        own = find_classes([shape.encoder, shape.scorer], allow)
        from gardenpath.scorers.network import Network

        return Network.from_tensors(
            self.system, shape, self.tensors, own, self.files.get(PRETRAINED), self.vocabulary()
        )

    def labeller(self) -> Labeller | None:
        if ROLES not in self.files:
            return None
        return Labeller.from_saved(self.files[ROLES], partial(restore, self.tensors))

    def vocabulary(self) -> Vocabulary | None:
        return Vocabulary.from_bytes(self.files[VOCABULARY]) if VOCABULARY in self.files else None


def _with_one_table(tensors: Tensors) -> Tensors:
    """In format 2, the stack and GCN scorers had the slots' table in two parts."""
    if "classifier.absent" in tensors:
        absent, values = (tensors.pop(f"classifier.{name}") for name in ("absent", "values"))
        tensors["classifier.table"] = np.concatenate([absent, *values.swapaxes(0, 1)])
    return tensors


def bundled_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in BUNDLED.glob(f"*/{MANIFEST}"))


def bundled_models() -> dict[str, dict[str, Any]]:
    """Each one's kind of tree, system and delay, and its scores on its treebank's test set."""
    manifests = {n: json.loads((BUNDLED / n / MANIFEST).read_bytes()) for n in bundled_names()}
    return {
        name: {
            "kind": system_type(manifest["system"]).codec_type.kind,
            "system": manifest["system"],
            "delay": manifest["architecture"]["delay"],
            **manifest["provenance"]["test"],
        }
        for name, manifest in manifests.items()
    }


def find_folder(name_or_folder: str | os.PathLike[str]) -> Path:
    """A folder of that name wins over a bundled model, so a user's own is never passed over."""
    folder = Path(name_or_folder)
    if (folder / MANIFEST).is_file():
        return folder
    if name_or_folder in bundled_names():
        return BUNDLED / folder
    if folder.is_dir():
        raise ModelError(f"{folder} is not a finished model: {MANIFEST} is missing")
    raise ModelError(
        f"no model {os.fspath(name_or_folder)!r}: name a folder or one of "
        + ", ".join(bundled_names())
    )
