"""Groups sentences for the encoder, and spreads the groups over threads."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Protocol, TypeVar

from gardenpath.errors import UsageError

S = TypeVar("S", bound=Sized)
T = TypeVar("T")
R = TypeVar("R")
_Result = TypeVar("_Result", covariant=True)

FIRST_WINDOW = 512
LARGEST_WINDOW = 32_768
# Each step of a recurrent encoder has a fixed cost, about that of this many more sentences.
_SPARE_ROWS = 3
_JOBS_AHEAD = 4  # for each thread, to keep it busy while the caller reads and writes


class Promise(Protocol[_Result]):
    """A thread pool's future, or a cluster's."""

    def result(self) -> _Result: ...


def map_in_batches(
    function: Callable[[list[S]], list[R]], runs: Iterable[list[S]], budget: int, threads: int
) -> Iterator[R]:
    """Apply `function` to each run's batches of similar length, and give its results in order."""

    def jobs() -> Iterator[dict[int, S]]:
        offset = 0
        for window in runs:
            lengths = list(map(len, window))
            for batch in by_length(range(len(window)), lengths, budget, _SPARE_ROWS):
                yield {offset + index: window[index] for index in batch}
            offset += len(window)

    def run(job: dict[int, S]) -> dict[int, R]:
        return dict(zip(job, function(list(job.values())), strict=True))

    return _sorted(ordered_map(run, jobs(), threads))


def _sorted(batches: Iterable[dict[int, R]]) -> Iterator[R]:
    waiting: dict[int, R] = {}
    position = 0
    for results in batches:
        waiting |= results
        while position in waiting:
            yield waiting.pop(position)
            position += 1


def windows(
    sentences: Iterable[S], first: int = FIRST_WINDOW, largest: int = LARGEST_WINDOW
) -> Iterator[list[S]]:
    """Runs of sentences, by their words. They start short, so that the first result comes soon.

    If the source fails, what it gave before that is still handed on.
    """
    window: list[S] = []
    words, limit = 0, first
    try:
        for sentence in sentences:
            window.append(sentence)
            words += len(sentence) + 1
            if words >= limit:
                yield window
                window, words, limit = [], 0, min(8 * limit, largest)
    except Exception:
        yield window
        raise
    if window:
        yield window


def by_length(
    order: Iterable[int], lengths: Sequence[int], budget: int, spare_rows: float = math.inf
) -> Iterator[list[int]]:
    """Batches of indices, each of at most `budget` words with its padding, or one sentence.

    A batch also ends before its padding would amount to more than `spare_rows` sentences.
    """
    batch: list[int] = []
    words = 0
    for index in sorted(order, key=lengths.__getitem__):
        length = lengths[index]
        padded = len(batch) * length
        if batch and (padded + length > budget or padded - words > spare_rows * length):
            yield batch
            batch, words = [], 0
        batch.append(index)
        words += length
    if batch:
        yield batch


def ordered_map(function: Callable[[T], R], jobs: Iterable[T], threads: int) -> Iterator[R]:
    """`map` on several threads that, unlike `Executor.map`, reads only a little ahead."""
    if threads < 1:
        raise UsageError(f"the number of threads must be at least 1, not {threads}")
    return map(function, jobs) if threads == 1 else _on_threads(function, jobs, threads)


def _on_threads(function: Callable[[T], R], jobs: Iterable[T], threads: int) -> Iterator[R]:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_order((pool.submit(function, job) for job in jobs), _JOBS_AHEAD * threads)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(futures: Iterator[Promise[R]], ahead: int) -> Iterator[R]:
    """Their results, with at most so many more under way. If the source fails, those still come."""
    running: deque[Promise[R]] = deque()
    while True:
        try:
            running.append(next(futures))
        except Exception as error:
            yield from (future.result() for future in running)
            if isinstance(error, StopIteration):
                return
            raise
        if len(running) > ahead:
            yield running.popleft().result()
