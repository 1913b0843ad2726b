"""From a saved model to a parser, and from there to another process."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

from gardenpath.cy_ext.system import System
from gardenpath.decoding.decoder import Decoder
from gardenpath.decoding.roles import transition_decoder
from gardenpath.errors import GardenpathError, ModelError
from gardenpath.model import BUNDLED, GRAPH, MANIFEST, Model, find_folder
from gardenpath.parser import Parser
from gardenpath.plugins import Allowed, listed
from gardenpath.scorers.compiled import compiled_scorer
from gardenpath.scorers.runtime import Encoder, ExportedStack, exported_encoder
from gardenpath.scorers.tensors import restore

# A pool sends the parser anew with each task, so a process keeps the last few that it was sent.
_RECEIVED: dict[object, Parser] = {}
_MOST_RECEIVED = 4


def load(
    model: str | os.PathLike[str] = "en-dep", device: str = "cpu", *, allow: Allowed = ()
) -> Parser:
    """The parser of a bundled model or a model's folder.

    On a device other than the CPU the encoder runs in torch. A model with a user's own encoder or
    scorer loads only if `allow` has that class or its import path.
    """
    folder = find_folder(model)
    return parser_of(Model.load(folder), folder, device, allow=listed(allow))


def parser_of(
    saved: Model, folder: Path = Path(), device: str = "cpu", *, allow: list[str | type]
) -> Parser:
    try:
        encoder, decoder = _parts(saved, device, allow)
    except GardenpathError:
        raise
    except Exception as error:  # the errors of ONNX Runtime and torch share no narrower base
        raise ModelError(f"{folder}: the model is corrupt: {error!r}") from None
    # A folder may be gone, or on another machine, by the time that the parser arrives.
    contents: Callable[[], Any] = saved.to_files
    if folder.parent == BUNDLED:
        contents = partial(str, folder.name)
    return Parser(
        encoder, decoder, saved.language, saved.calibration, saved.fingerprint,
        packed=lambda: (_received, (contents(), device, allow)),
    )  # fmt: skip


def _parts(saved: Model, device: str, allow: Allowed) -> tuple[Encoder, Decoder]:
    if device != "cpu" or not saved.architecture.is_exported:
        network = saved.network(allow)
        from gardenpath.scorers.network import find_device

        return network.to(find_device(device)), network.decoder(
            saved.beam_trained, saved.labeller()
        )
    shape, tensors, vocabulary = saved.architecture, saved.tensors, saved.vocabulary()
    scorer = compiled_scorer(
        cast(System, saved.system),
        lambda name: restore(tensors, f"classifier.{name}"),
        vocabulary,
        ExportedStack(saved.files) if shape.scorer == "stack" else None,
    )
    encoder = exported_encoder(shape, saved.files[GRAPH], tensors, saved.graph_weights, vocabulary)
    return encoder, transition_decoder(scorer, saved.beam_trained, saved.labeller())


def _received(contents: str | dict[str, bytes], device: str, allow: list[str | type]) -> Parser:
    """From a bundled model's name, or from a model's files."""
    key = contents if isinstance(contents, str) else contents[MANIFEST], device
    if (parser := _RECEIVED.get(key)) is None:
        if isinstance(contents, str):
            parser = load(BUNDLED / contents, device)
        else:
            parser = parser_of(Model.from_files(contents.__getitem__), Path(), device, allow=allow)
        if len(_RECEIVED) >= _MOST_RECEIVED:
            _RECEIVED.clear()
        _RECEIVED[key] = parser
    return parser
