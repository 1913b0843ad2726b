"""Word vectors from a pretrained transformer.

Each word is split into pieces by itself, so no later word can change them. A long sentence passes
through overlapping windows. A word's vector is a learned mix of the lower, middle and upper
layers, averaged over its pieces.
"""

import copy
from collections.abc import Iterator, MutableMapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, Self

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from gardenpath.batching import by_length
from gardenpath.errors import UsageError
from gardenpath.scorers.encoder import WordVectors
from gardenpath.scorers.transformer import Description
from gardenpath.trees.tree_builder import unescape

VectorCache = MutableMapping[tuple[str, ...], Tensor]
_GROUPS = 3
# Pieces, and rows of padding. On a GPU a call costs more than padding does.
_CPU_BATCH, _GPU_BATCH = (2048, 2), (8192, 8192)
_CACHED_WORDS = 50_000


class PretrainedWords(WordVectors):
    mean: Tensor
    spread: Tensor

    def __init__(self, description: Description, model: Any, size: int, frozen: bool) -> None:
        super().__init__()
        self.description, self.size, self.transformer = description, size, model
        self.freeze(frozen)
        width = model.config.hidden_size
        self.register_buffer("mean", torch.zeros(_GROUPS, width))
        self.register_buffer("spread", torch.ones(_GROUPS, width))
        self.mix = nn.Parameter(torch.full((_GROUPS, width), _GROUPS**-0.5))
        self.narrow = nn.Linear(width, size)
        self.ending = nn.Parameter(torch.zeros(1, size))
        #: While a frozen model trains, each sentence passes through it only once.
        self.cache: VectorCache | None = None
        self._tokenizer = Tokenizer.from_str(description.tokenizer)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # the word `<s>` is only text
        self._pieces = lru_cache(_CACHED_WORDS)(self._split)
        self._stride = description.room - description.room // 4

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        self.transformer.requires_grad_(not frozen)
        # Most pieces never occur in a treebank, and the others should stay comparable with them.
        self.transformer.get_input_embeddings().requires_grad_(False)

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.transformer.train(mode and not self.frozen)
        return self

    @torch.no_grad()
    def standardise(self, sentences: list[list[str]]) -> None:
        """A few of a transformer's dimensions dwarf the rest, so scale each on a sample."""
        self.transformer.eval()
        vectors = torch.cat(self._remembered(sentences))
        self.mean.copy_(vectors.mean(0))
        self.spread.copy_(vectors.std(0, correction=0) + 1e-3)
        self.train(self.training)

    def forward(self, sentences: list[list[str]], rows: int, features: Tensor | None) -> Tensor:
        found = self._narrowed(torch.cat(self._remembered(sentences)))
        ending = self.ending.to(found.dtype)
        own = found.split(list(map(len, sentences)))
        return torch.stack([torch.cat([v, ending.expand(rows - len(v), -1)]) for v in own], 1)

    def step(self, word: str, memory: Any) -> tuple[Tensor, Any]:
        """The memory is the pieces of the current window, and their keys and values."""
        window, past = memory or ([], None)
        waiting, found, room = list(self.pieces(word)), [], self.description.room
        while waiting:
            if len(window) == room:
                window, past = window[self._stride :], None
            new, waiting = waiting[: room - len(window)], waiting[room - len(window) :]
            window = window + new
            fed = self.description.prefix + window if past is None else new
            # The library extends a cache in place, and a fork may share this one.
            options = {} if past is None else {"cache": copy.deepcopy(past)}
            layers, past = self._run([fed], use_cache=True, **options)
            found.append(layers[0, -len(new) :])
        return self._narrowed(torch.cat(found).mean(0, keepdim=True)), (window, past)

    def end(self) -> Tensor:
        return self.ending

    def costs(self, sentences: list[list[str]]) -> list[int]:
        if self.frozen:
            return super().costs(sentences)
        return [sum(len(self.pieces(word)) for word in words) for words in sentences]

    def pieces(self, word: str) -> tuple[int, ...]:
        if not isinstance(word, str):
            raise UsageError(f"a word must be a string, not {type(word).__name__}")
        return self._pieces(word)

    def _split(self, word: str) -> tuple[int, ...]:
        text = " " + unescape(word).encode(errors="replace").decode()
        numbers = self._tokenizer.encode(text, add_special_tokens=False).ids
        return tuple(numbers or [self.description.unknown])

    def _narrowed(self, vectors: Tensor) -> Tensor:
        return self.narrow(((vectors - self.mean) * (self.mix / self.spread)).sum(1))

    def _remembered(self, sentences: list[list[str]]) -> list[Tensor]:
        if self.cache is None:
            return self._word_vectors(sentences)
        missing = [words for words in sentences if tuple(words) not in self.cache]
        for words, vectors in zip(missing, self._word_vectors(missing), strict=True):
            self.cache[tuple(words)] = vectors.to("cpu", torch.bfloat16)
        return [self.cache[tuple(words)].to(self.mean) for words in sentences]

    def _word_vectors(self, sentences: list[list[str]]) -> list[Tensor]:
        """Each sentence's [words, groups, width]."""
        about, device = self.description, self.mean.device
        by_word = [[self.pieces(word) for word in words] for words in sentences]
        windows = [
            (about.prefix + pieces + about.suffix, own)
            for words in by_word
            for pieces, own in self._windows([piece for word in words for piece in word])
        ]
        lengths = [len(pieces) for pieces, _ in windows]
        found: dict[int, Tensor] = {}
        limits = _CPU_BATCH if device.type == "cpu" else _GPU_BATCH
        for batch in by_length(range(len(windows)), lengths, *limits):
            layers, _ = self._run([windows[index][0] for index in batch], use_cache=False)
            for index, vectors in zip(batch, layers.unbind(), strict=True):
                found[index] = vectors[len(about.prefix) :][windows[index][1]]
        if not found:
            return []
        counts = torch.tensor([len(word) for words in by_word for word in words], device=device)
        pieces = torch.cat([found[index] for index in range(len(windows))]).float()
        sums = pieces.new_zeros(len(counts), *pieces.shape[1:])
        sums = sums.index_add(0, torch.repeat_interleave(counts), pieces)
        return list((sums / counts[:, None, None]).split(list(map(len, sentences))))

    def _windows(self, pieces: list[int]) -> Iterator[tuple[list[int], slice]]:
        """Each window, and the part of it whose vectors are used."""
        room, stride = self.description.room, self._stride
        # A causal model has seen the most at a window's end, and another at its middle.
        lead = (room - stride) // (1 if self.description.causal else 2)
        starts = range(0, max(len(pieces) - room, 0) + stride, stride)
        for start in starts:
            window = pieces[start : start + room]
            stop = len(window) if start == starts[-1] else stride + lead
            yield window, slice(lead if start else 0, stop)

    def _run(self, rows: list[list[int]], **options: Any) -> tuple[Tensor, Any]:
        """[rows, pieces, groups, width], and a causal model's keys and values."""
        longest, device = max(map(len, rows)), self.mean.device
        pieces = torch.tensor([row + [0] * (longest - len(row)) for row in rows], device=device)
        if not self.description.causal:  # otherwise padding comes too late to matter
            lengths = torch.tensor(list(map(len, rows)), device=device)
            options = {"attention_mask": (torch.arange(longest, device=device) < lengths[:, None])}
        output = self.transformer(input_ids=pieces, output_hidden_states=True, **options)
        layers = output.hidden_states[1:]
        edges = [len(layers) * group // _GROUPS for group in range(_GROUPS + 1)]
        groups = [layers[a : max(b, a + 1)] for a, b in pairwise(edges)]
        means = [sum(group[1:], group[0]) / len(group) for group in groups]
        return torch.stack(means, 2), getattr(output, "cache", None)
