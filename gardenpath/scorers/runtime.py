"""Runs an exported encoder, without torch."""

import threading
from itertools import accumulate
from typing import Any, Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from gardenpath.decoding.decoder import Encoded, Projected, Tags
from gardenpath.scorers.lexicon import Lexicon
from gardenpath.scorers.settings import STACK_GRAPHS, Architecture
from gardenpath.scorers.tensors import QUANTISED_ZERO, Tensors
from gardenpath.scorers.vocabulary import Vocabulary

_ALIGNMENT = 16
Memory = Any
"""What a left-to-right encoder keeps of the words so far: None at first, never changed in place."""


class Encoder(Protocol):
    #: How many words it reads ahead. None: the whole sentence.
    @property
    def delay(self) -> int | None: ...

    def encode(self, sentences: list[list[str]]) -> Encoded: ...


class LeftToRight(Encoder, Protocol):
    @property
    def delay(self) -> int: ...

    def step(self, window: list[str], memory: Memory) -> tuple[Projected, Tags, Memory]:
        """Encode `window[0]`. The next `delay` words follow it, or fewer at the sentence's end."""


class _Graph:
    """It takes the weights that it does not hold from `weights`, by name."""

    def __init__(self, graph: bytes, weights: Tensors, repeats_shapes: bool = False) -> None:
        options = onnxruntime.SessionOptions()
        # Threads work on different batches, which scales better than sharing one.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = repeats_shapes  # it plans the memory anew for each shape
        options.log_severity_level = 4
        self._weights = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, weights.values()))
        options.add_external_initializers(list(weights), self._weights)
        self.session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [node.name for node in self.session.get_inputs()]
        self._outputs = [node.name for node in self.session.get_outputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        return self.session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True)))


class ExportedStack:
    """The stack scorer's layers."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._compose, self._push, self._read = (_Graph(files[name], {}) for name in STACK_GRAPHS)

    def compose(self, labels: NDArray[Any], children: NDArray[Any]) -> NDArray[Any]:
        return self._compose(labels, children)[0]

    def push(
        self, _: NDArray[Any], inputs: NDArray[Any], cells: NDArray[Any]
    ) -> list[NDArray[Any]]:
        return self._push(inputs, cells)

    def read(self, inputs: NDArray[Any]) -> NDArray[Any]:
        return self._read(inputs)[0]


class _Exported:
    def __init__(
        self,
        architecture: Architecture,
        graph: bytes,
        tensors: Tensors,
        weight_names: list[str],
        vocabulary: Vocabulary | None,
    ) -> None:
        self.delay = architecture.delay
        self._architecture, self._vocabulary = architecture, vocabulary
        self._lexicon = Lexicon(tensors["lexicon"])
        weights = {name: tensors[name] for name in weight_names}
        self._run = _Graph(graph, weights, repeats_shapes=self.delay is not None)


class SentenceEncoder(_Exported):
    def encode(self, sentences: list[list[str]]) -> Encoded:
        features = self._lexicon.look_up(sentences)
        lengths = np.array([len(words) for words in sentences], np.int64)
        projected, tags = self._run(features, lengths)
        return projected, tags


class _Bound:
    """One step's inputs and outputs, bound to the session once. That saves a fifth of its time."""

    def __init__(self, session: Any, inputs: list[NDArray[Any]], outputs: list[NDArray[Any]]):
        self.features, (self.projected, self.tags) = inputs[0], outputs[:2]
        self.before, states_before = _side_by_side(inputs[1:])
        self.after, states_after = _side_by_side(outputs[2:])
        self.blank = self.before.copy()
        self.binding = session.io_binding()
        wrap = onnxruntime.OrtValue.ortvalue_from_numpy
        for node, array in zip(session.get_inputs(), [self.features, *states_before], strict=True):
            self.binding.bind_ortvalue_input(node.name, wrap(array))
        for node, array in zip(session.get_outputs(), [*outputs[:2], *states_after], strict=True):
            self.binding.bind_ortvalue_output(node.name, wrap(array))


def _side_by_side(arrays: list[NDArray[Any]]) -> tuple[NDArray[np.uint8], list[NDArray[Any]]]:
    """One block of bytes that holds them all, and each as a view of it."""
    rooms = [-(-array.nbytes // _ALIGNMENT) * _ALIGNMENT for array in arrays]
    block, views = np.zeros(sum(rooms), np.uint8), []
    for array, offset in zip(arrays, accumulate(rooms, initial=0), strict=False):
        views.append(np.ndarray(array.shape, array.dtype, block, offset))
        views[-1][:] = array
    return block, views


class WordEncoder(_Exported):
    """Its graph takes one word at a time, so batches and streams run the very same code."""

    delay: int

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._of_thread = threading.local()

    def _blank_memory(self, n_sentences: int) -> list[NDArray[Any]]:
        shape = n_sentences, self._architecture.lstm_size
        layer: list[NDArray[Any]] = [np.full(shape, QUANTISED_ZERO), np.zeros(shape, np.float32)]
        return layer * self._architecture.layers

    def step(self, window: list[str], memory: Memory) -> tuple[Projected, Tags, Memory]:
        features = self._lexicon.look_up([window], 1 + self.delay)
        try:
            bound = self._of_thread.bound
        except AttributeError:
            inputs = [features, *self._blank_memory(1)]
            bound = self._of_thread.bound = _Bound(self._run.session, inputs, self._run(*inputs))
        bound.features[...] = features
        bound.before[...] = bound.blank if memory is None else memory
        self._run.session.run_with_iobinding(bound.binding)
        return (
            self._numbered(bound.projected.copy(), [window[:1]]),
            bound.tags.copy(),
            bound.after.copy(),
        )

    def encode(self, sentences: list[list[str]]) -> Encoded:
        longest = max(map(len, sentences))
        features = self._lexicon.look_up(sentences, longest + self.delay)
        memory = self._blank_memory(len(sentences))
        steps = []
        for word in range(longest):
            projected, tags, *memory = self._run(features[word : word + 1 + self.delay], *memory)
            steps.append((projected, tags))
        projected, tags = map(np.stack, zip(*steps, strict=True))
        return self._numbered(projected, sentences), tags

    def _numbered(self, projected: Projected, sentences: list[list[str]]) -> Projected:
        if self._vocabulary is None:
            return projected
        return self._vocabulary.numbered(projected, sentences, self._architecture.hidden_size)


def exported_encoder(architecture: Architecture, *arguments: Any) -> Encoder:
    kind = SentenceEncoder if architecture.delay is None else WordEncoder
    return kind(architecture, *arguments)
