"""A parser's whole network in torch: encoder, taggers and scorer."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from gardenpath.cy_ext.system import System
from gardenpath.decoding.decoder import Decoder, Encoded, Projected, Tags
from gardenpath.decoding.roles import transition_decoder
from gardenpath.errors import UsageError
from gardenpath.roles.labeller import Labeller
from gardenpath.scorers.attention import AttentionLayers
from gardenpath.scorers.chart import SpanScorer
from gardenpath.scorers.codes import CodeScorer
from gardenpath.scorers.encoder import Context, Encoder, HashedWords, WordVectors
from gardenpath.scorers.gcn import GcnScorer
from gardenpath.scorers.lexicon import Lexicon
from gardenpath.scorers.lstm import LstmLayers
from gardenpath.scorers.own import OwnLayers, OwnScorer
from gardenpath.scorers.settings import Architecture
from gardenpath.scorers.slots import SlotClassifier
from gardenpath.scorers.stack import StackScorer
from gardenpath.scorers.stepwise import StepwiseScorer
from gardenpath.scorers.tensors import Tensors, restore
from gardenpath.scorers.vocabulary import Vocabulary
from gardenpath.transitions.charts import AnySystem

Classifier = SlotClassifier | StepwiseScorer | SpanScorer | CodeScorer
Weights = dict[str, Tensor]
#: How the names of a pretrained encoder's own weights begin.
TRANSFORMER = "encoder.embedding.transformer."


class Network(nn.Module):
    def __init__(
        self,
        system: AnySystem,
        lexicon: Lexicon,
        architecture: Architecture,
        dropout: float = 0.0,
        own: Mapping[str, type] | None = None,
        pretrained: WordVectors | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        """`own` has the user's classes by their import paths."""
        super().__init__()
        self.system, self.lexicon, self.architecture = system, lexicon, architecture
        self.delay, self.vocabulary = architecture.delay, vocabulary
        words = pretrained or HashedWords(lexicon, architecture.embedding_size)
        window = 1 + (self.delay or 0)
        context = _context(window * words.size, architecture, dropout, own or {})
        self.encoder = Encoder(words, context, window, dropout)
        self.taggers = nn.ModuleList(nn.Linear(context.size, len(t)) for t in system.codec.tagsets)
        self.classifier = _classifier(
            system, context.size, architecture, dropout, own or {}, vocabulary
        )
        #: Only a student has one, and only while it trains.
        self.hint_loss: nn.Module | None = None

    @classmethod
    def from_tensors(
        cls,
        system: AnySystem,
        architecture: Architecture,
        saved: Tensors,
        own: Mapping[str, type] | None = None,
        description: bytes | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> "Network":
        words = None
        if description is not None:
            from gardenpath.scorers.pretrained import PretrainedWords
            from gardenpath.scorers.transformer import Description

            about = Description.from_bytes(description)
            words = PretrainedWords(
                about, about.build(), architecture.embedding_size, architecture.frozen
            )
        network = cls(system, Lexicon(saved["lexicon"]), architecture, 0.0, own, words, vocabulary)
        for name, weight in network.weights().items():
            found = torch.from_numpy(restore(saved, name))
            if found.shape != weight.shape:
                raise ValueError(f"{name} has the shape {list(found.shape)}, not {[*weight.shape]}")
            weight.copy_(found)
        return network.eval()

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def weights(self, with_fixed: bool = True) -> Weights:
        """By the names that a saved model has for them."""
        return {
            name.replace("encoder.context.", "encoder."): weight.detach()
            for name, weight in self.state_dict(keep_vars=True).items()
            if with_fixed or weight.requires_grad or not isinstance(weight, nn.Parameter)
        }

    def set_weights(self, weights: Weights) -> None:
        own = self.weights()
        for name, weight in weights.items():
            own[name].copy_(weight)

    def decoder(self, beam_trained: bool = False, labeller: Labeller | None = None) -> Decoder:
        """For the weights as they are now."""
        scorer = self.classifier
        if isinstance(scorer, SpanScorer | CodeScorer):
            return scorer
        compiled = scorer.compiled() if isinstance(scorer, SlotClassifier) else scorer
        return transition_decoder(compiled, beam_trained, labeller)

    def tag_scores(self, vectors: Tensor) -> list[Tensor]:
        return [tagger(vectors) for tagger in self.taggers]

    @torch.no_grad()
    def encode(self, sentences: list[list[str]]) -> Encoded:
        return self._read_out(self.encoder(sentences)[-1], sentences)

    @torch.no_grad()
    def step(self, window: list[str], memory: Any) -> tuple[Projected, Tags, Any]:
        vector, memory = self.encoder.step(window, memory)
        return *self._read_out(vector, [window[:1]]), memory

    def _read_out(self, vectors: Tensor, sentences: list[list[str]]) -> Encoded:
        tags = [scores.argmax(-1).numpy(force=True) for scores in self.tag_scores(vectors)]
        projected = self.classifier.project(vectors).numpy(force=True)
        if self.vocabulary:
            projected = self.vocabulary.numbered(
                projected, sentences, self.architecture.hidden_size
            )
        return projected, np.stack(tags, -1)


def _context(size: int, shape: Architecture, dropout: float, own: Mapping[str, type]) -> Context:
    causal = shape.delay is not None
    if shape.encoder in own:
        return OwnLayers(own[shape.encoder], size, shape, dropout)
    if shape.encoder == "attention":
        return AttentionLayers(size, shape.attention_size, shape.layers, causal, dropout)
    return LstmLayers(size, shape.lstm_size, shape.layers, causal, dropout, shape.coupled)


def _classifier(
    system: AnySystem,
    size: int,
    shape: Architecture,
    dropout: float,
    own: Mapping[str, type],
    vocabulary: Vocabulary | None,
) -> Classifier:
    if not isinstance(system, System):
        if shape.scorer == "codes":
            return CodeScorer(system, size, shape, dropout)
        return SpanScorer(system, size, shape.hidden_size, dropout)
    if shape.scorer in own:
        return OwnScorer(own[shape.scorer], system, size, shape.hidden_size)
    if shape.scorer == "gcn":
        return GcnScorer(system, size, shape.hidden_size, dropout)
    kind = StackScorer if shape.scorer == "stack" else SlotClassifier
    return kind(system, size, shape.hidden_size, dropout, vocabulary)


def find_device(name: str) -> torch.device:
    try:
        return torch.zeros(1, device=name).add(1).cpu().to(name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).splitlines()[0].split(". ")[0]
        raise UsageError(f"the device {name!r} is not available: {cause}") from None
