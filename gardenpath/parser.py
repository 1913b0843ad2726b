"""The parser: an encoder and a decoder, behind a few calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from gardenpath.batching import LARGEST_WINDOW, map_in_batches, windows
from gardenpath.cy_ext.search import check_width
from gardenpath.decoding.confidence import Calibration
from gardenpath.decoding.decoder import CodeDecoder, Decoder, Encoded, check_length
from gardenpath.decoding.nbest import MAX_NBEST, best_trees, first_width
from gardenpath.decoding.roles import RoleDecoder
from gardenpath.decoding.transitions import TransitionDecoder
from gardenpath.errors import UsageError
from gardenpath.metrics.course import Course
from gardenpath.scorers.runtime import Encoder, LeftToRight
from gardenpath.stream import CodeStream, RoleStream, Stream, TreeStream
from gardenpath.text.language import require_english
from gardenpath.text.sentences import split_text, tokenise
from gardenpath.trees.constraints import Constrained
from gardenpath.trees.files import Tree
from gardenpath.trees.sentence import Sentence, word_list

T = TypeVar("T")
Input = str | Iterable[str] | Sentence
"""One sentence: untokenised, as a list of words, or as `read` gives it."""

# Large enough for efficient matrix products, and small enough to stay in the cache.
_BATCH_WORDS = 2560
# Each sentence of a batch keeps its search, so a wide beam gets fewer.
_BATCH_HYPOTHESES = 100_000
_STREAMING = {"dependency": "en-dep-stream", "phrase": "en-con-stream"}


class Parser:
    """Get one from `load`. It never changes, so threads may share it, and it can be pickled."""

    def __init__(
        self,
        encoder: Encoder,
        decoder: Decoder,
        language: str | None = None,
        calibration: Calibration | None = None,
        fingerprint: str = "",
        packed: Callable[[], Any] | None = None,
    ) -> None:
        self.system = decoder.system
        self.language = language
        #: How many words it reads ahead. None: the whole sentence.
        self.delay = encoder.delay
        self.encoder, self.decoder = encoder, decoder
        self._calibration = calibration or Calibration()
        #: The same for parsers of the same saved model.
        self.fingerprint = fingerprint
        self._packed = packed

    def __repr__(self) -> str:
        return f"<Parser: {self.system.name}>"

    def __reduce__(self) -> Any:
        if self._packed is None:
            raise TypeError("only a parser from `load` can be pickled")
        return self._packed()

    def parse(
        self,
        sentence: Input,
        beam: int | None = None,
        *,
        keep: Iterable[Sequence[Any]] | None = None,
        confidence: bool = False,
    ) -> Tree:
        """The tree of one sentence, with the arcs or brackets in `keep`; see `Constrained`.

        With `confidence`, `tree.scores` says how likely the tree and its parts are to be right.
        """
        given = self.sentence(sentence)
        if keep is not None:
            given = self.sentence(Constrained(given.words, keep, given.annotation, given.origin))
        return self._parse_batch([given], self.width(beam), confidence)[0]

    def parse_many(
        self,
        sentences: Iterable[Input],
        beam: int | None = None,
        threads: int = 1,
        *,
        confidence: bool = False,
    ) -> Iterator[Tree]:
        """The trees of any number of sentences: lazily, in batches, and in order."""
        run = partial(self._parse_batch, beam=self.width(beam), confidence=confidence)
        return self.in_batches(run, sentences, beam, threads)

    def parse_text(
        self, text: str, beam: int | None = None, threads: int = 1, *, confidence: bool = False
    ) -> list[Tree]:
        """Split raw text into sentences and words, and parse them."""
        require_english(self.language)
        sentences = split_text(text.splitlines(keepends=True))
        return list(self.parse_many(sentences, beam, threads, confidence=confidence))

    def nbest(self, sentence: Input, n: int, beam: int | None = None, **options: Any) -> list[Tree]:
        """The n most probable distinct trees, each with its `scores`; fewer if no more exist."""
        return next(self.nbest_many([sentence], n, beam, **options))

    def nbest_many(
        self,
        sentences: Iterable[Input],
        n: int,
        beam: int | None = None,
        threads: int = 1,
        *,
        confidence: bool = False,
    ) -> Iterator[list[Tree]]:
        """As `nbest`, for each of any number of sentences."""
        decoder = self.transitions("n-best lists")
        if not isinstance(n, int) or not 1 <= n <= MAX_NBEST:
            raise UsageError(f"the number of trees must be between 1 and {MAX_NBEST}, not {n}")
        width = first_width(n, self.width(beam))

        def run(batch: list[Sentence]) -> list[list[Tree]]:
            encoded = self.encode(batch)
            found = best_trees(decoder, batch, encoded, n, width)
            for rank in range(max(map(len, found)) if confidence else 0):
                trees = [own[min(rank, len(own) - 1)] for own in found]
                self._calibration.annotate(trees, decoder.shares(trees, encoded[0]))
            return found

        return self.in_batches(run, sentences, width, threads)

    def stream(self, beam: int | None = None) -> Stream:
        """A parser that takes one word at a time."""
        if self.delay is None:
            raise UsageError(
                "this model needs the whole sentence, so it cannot stream: use "
                f"{_STREAMING[self.system.codec.kind]}, or train a model with --delay"
            )
        encoder, beam = cast(LeftToRight, self.encoder), self.width(beam)
        if isinstance(self.decoder, CodeDecoder):
            return CodeStream(encoder, self.decoder)
        if isinstance(self.decoder, RoleDecoder):
            return RoleStream(encoder, self.decoder, beam)
        return TreeStream(encoder, self.transitions("streams"), beam)

    def follow_many(self, sentences: Iterable[Input], beam: int | None = None) -> Iterator[Course]:
        """As `parse_many`, but gives the course of each parse and not its tree."""
        decoder = self.transitions("derivations")
        return self.in_batches(
            lambda batch: decoder.courses(batch, self.encode(batch)[0], self.width(beam)),
            sentences,
            beam,
        )

    def width(self, beam: int | None) -> int:
        """The given beam, or by default the model's own: 1, unless it is generative."""
        return self.decoder.default_beam if beam is None else check_width(beam)

    def transitions(self, wanted: str) -> TransitionDecoder:
        """The decoder, for something that only a transition system has."""
        if not isinstance(self.decoder, TransitionDecoder):
            raise UsageError(f"{self.system.name} has no transitions, so it gives no {wanted}")
        return self.decoder

    def in_batches(
        self,
        run: Callable[[list[Sentence]], list[T]],
        sentences: Iterable[Input],
        beam: int | None = None,
        threads: int = 1,
    ) -> Iterator[T]:
        if isinstance(sentences, str):
            raise UsageError("expected several sentences; for a string, use parse_text")
        budget = min(_BATCH_WORDS, _BATCH_HYPOTHESES // self.width(beam))
        given = map(self.sentence, sentences)
        # Nothing is gained by starting small on sentences that are all there already.
        runs = windows(given, LARGEST_WINDOW) if isinstance(sentences, list) else windows(given)
        return map_in_batches(run, runs, budget, threads)

    def sentence(self, given: Input) -> Sentence:
        """One input as a sentence that this parser can take."""
        if isinstance(given, str):
            require_english(self.language)
            given = tokenise(given)
        elif not isinstance(given, Sentence):
            given = Sentence(given.copy() if isinstance(given, list) else word_list(given))
        elif isinstance(given, Constrained):
            self.system.codec.encode_given(given)  # refuses what is impossible
        check_length(given, self.decoder)
        return given

    def encode(self, sentences: list[Sentence]) -> Encoded:
        # A sentence without words passes through the encoder as one that has a blank.
        return self.encoder.encode([sentence.words or [""] for sentence in sentences])

    def _parse_batch(self, sentences: list[Sentence], beam: int, confidence: bool) -> list[Tree]:
        encoded = self.encode(sentences)
        trees = self.decoder.decode(sentences, encoded, beam)
        if confidence:
            self._calibration.annotate(trees, self.decoder.shares(trees, encoded[0]))
        return trees
