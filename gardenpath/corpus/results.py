"""Writes a job's results, which come as one stream with a mark at the end of each input."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from gardenpath.atomic import remove_leftovers, replacing
from gardenpath.corpus.job import Result
from gardenpath.corpus.ledger import Ledger
from gardenpath.errors import InputError
from gardenpath.trees.files import OnInvalid, Source
from gardenpath.writers import Writer


def _texts_of_one_file(results: Iterator[Result]) -> Iterator[str]:
    for texts, _, end, _ in results:
        yield from texts
        if isinstance(end, InputError):
            raise end
        if end:
            return


def all_texts(results: Iterator[Result], on_bad_file: OnInvalid | None) -> Iterator[str]:
    for texts, _, end, _ in results:
        yield from texts
        if isinstance(end, InputError):
            _report(end, on_bad_file)


def _report(error: InputError, on_bad_file: OnInvalid | None) -> None:
    if on_bad_file is None:
        raise error
    on_bad_file(error)


def write(file: BinaryIO, texts: Iterable[str], flush: bool = False) -> None:
    for text in texts:
        file.write(text.encode())
        if flush:
            file.flush()


def write_folder(
    folder: Path,
    left: list[tuple[Source, Path, dict[str, Any]]],
    ledger: Ledger,
    results: Iterator[Result],
    writer: Writer,
    on_bad_file: OnInvalid | None,
) -> None:
    for parent in {folder, *((folder / name).parent for _, name, _ in left)}:
        parent.mkdir(parents=True, exist_ok=True)
        remove_leftovers(parent)
    for _, name, stamp in left:
        ledger.note(name, {"source": stamp["source"]})  # ours, though not yet done
        texts = _texts_of_one_file(results)
        try:
            with replacing(folder / name) as file:
                write(file, writer.whole(texts))
        except InputError as error:
            _report(error, on_bad_file)
            with suppress(InputError):
                deque(texts, maxlen=0)  # the rest of this file's
        else:
            ledger.note(name, stamp)
