"""Parses files to standard output, to one file, or to a folder with a result for each."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from gardenpath import writers
from gardenpath.atomic import output
from gardenpath.batching import FIRST_WINDOW, LARGEST_WINDOW, ordered_map, windows
from gardenpath.corpus import layout
from gardenpath.corpus.job import Chunk, Job, Result
from gardenpath.corpus.ledger import Ledger
from gardenpath.corpus.results import all_texts, write, write_folder
from gardenpath.errors import InputError
from gardenpath.formats import constrained_sentences, sentences_for
from gardenpath.parser import Parser
from gardenpath.trees.files import OnInvalid, Source, valid
from gardenpath.trees.sentence import Sentence

# Smaller chunks share the work out more evenly, and fewer words are under way at once.
_SHARED_CHUNK = 16_384
_QUIET_SECONDS = 0.5  # a job that is over by then shows no bar


def parse_files(
    parser: Parser,
    sources: Source | Sequence[Source],
    out: Source = "-",
    *,
    input_format: str | None = None,
    output_format: str | None = None,
    beam: int | None = None,
    nbest: int | None = None,
    confidence: bool = False,
    keep: bool = False,
    threads: int = 1,
    scheduler: str | None = None,
    encoding: str = "utf-8",
    on_invalid: OnInvalid | None = None,
    on_fallbacks: Callable[[int], object] | None = None,
    progress: bool = False,
) -> int:
    """What `gardenpath parse` does. Returns the number of files that were already done."""
    sources = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    kind, beam = parser.system.codec.kind, parser.width(beam)
    job = Job(parser, writers.output_format(kind, output_format), beam, nbest, confidence)
    job(Chunk([], 1))  # bad options fail here, before anything is read
    writer = writers.WRITERS[job.format]
    files = found = layout.find_files(sources, out)
    to_folder = layout.is_folder(out, sources)
    names = layout.result_names(sources, files, writer.extension) if to_folder else []
    layout.protect_inputs(files, [Path(out, name) for name in names] if to_folder else [out])
    if to_folder:
        options = [parser.fingerprint, job.format, beam, nbest, confidence, keep, input_format]
        options += [encoding, on_invalid is not None]
        ledger = Ledger(Path(out), hashlib.sha256(repr(options).encode()).hexdigest()[:16])
        planned = zip(files, names, map(ledger.stamp, files), strict=True)
        left = [
            (file, name, stamp) for file, name, stamp in planned if not ledger.is_done(name, stamp)
        ]
        files = [file for file, _, _ in left]

    def read(file: Source) -> Iterator[Sentence]:
        if keep:
            sentences = constrained_sentences(kind, file, input_format, encoding, on_invalid)
        else:
            sentences = sentences_for(parser.language, file, input_format, encoding, on_invalid)
        return valid((_checked(parser, sentence) for sentence in sentences), on_invalid)

    # Someone who types is waiting for each tree, so there is no batching then.
    typed = files == ["-"] and sys.stdin.isatty()
    largest = 1 if typed else LARGEST_WINDOW if threads == 1 and not scheduler else _SHARED_CHUNK
    chunks = _chunks(files, read, largest, restart=to_folder)
    # A file that cannot be read may be left out of a corpus, but it is not a corpus by itself.
    on_bad_file = on_invalid if len(found) > 1 else None
    with ExitStack() as stack:
        if scheduler:
            from gardenpath.corpus.cluster import on_cluster

            results: Iterator[Result] = stack.enter_context(
                closing(on_cluster(job, chunks, scheduler))
            )
        else:
            results = ordered_map(job, chunks, 1 if typed else threads)
        if on_fallbacks:
            results = _counting(results, on_fallbacks)
        if progress and not typed:
            results = _with_bar(results, len(found), len(found) - len(files), stack)
        if to_folder:
            write_folder(Path(out), left, ledger, results, writer, on_bad_file)
        else:
            with output(out) as file:
                write(file, writer.whole(all_texts(results, on_bad_file)), flush=typed)
    return len(found) - len(files)


def _checked(parser: Parser, sentence: Sentence) -> Sentence | InputError:
    try:
        return parser.sentence(sentence)
    except InputError as error:
        return error


def _chunks(
    files: list[Source], read: Callable[[Source], Iterator[Sentence]], largest: int, restart: bool
) -> Iterator[Chunk]:
    number = 1
    for place, file in enumerate(files):
        end: bool | InputError = True
        number = 1 if restart else number
        first = min(largest, FIRST_WINDOW) if place == 0 else largest
        try:
            for window in windows(read(file), first, largest):
                yield Chunk(window, number)
                number += len(window)
        except InputError as error:
            end = error
        yield Chunk([], number, end)


def _counting(results: Iterator[Result], on_fallbacks: Callable[[int], object]) -> Iterator[Result]:
    for result in results:
        on_fallbacks(result.fallbacks)
        yield result


def _with_bar(
    results: Iterator[Result], total: int, done: int, stack: ExitStack
) -> Iterator[Result]:
    from tqdm import tqdm

    bar = stack.enter_context(
        tqdm(total=total, initial=done, unit="file", delay=_QUIET_SECONDS, miniters=0)
    )
    words = 0
    for result in results:
        words += result.words
        bar.set_postfix_str(f"{words:,} words", refresh=False)
        bar.update(bool(result.end))
        yield result
