"""What the commands share: options, and ways to print."""

import codecs
import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any

import click
from click.shell_completion import CompletionItem

from gardenpath.atomic import output
from gardenpath.errors import InputError
from gardenpath.formats import INPUT_FORMATS
from gardenpath.trees.files import OnInvalid

encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, help="The input's character encoding."
)
skip_invalid_option = click.option(
    "--skip-invalid", is_flag=True, help="Report and count bad sentences, and go on without them."
)
function_tags_option = click.option(
    "--function-tags", is_flag=True, help="Keep the function tags of bracketed trees (NP-SBJ)."
)
input_format_option = click.option(
    "--from",
    "input_format",
    type=click.Choice(INPUT_FORMATS),
    help="By default as the extension says, or else text.",
)
beam_option = click.option(
    "--beam",
    type=int,
    help="Hypotheses to keep. By default 1, which is greedy, or a generative model's own.",
)


def all_of(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """One decorator for several."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def complete_model(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    from gardenpath.model import bundled_names

    names = [CompletionItem(name) for name in bundled_names() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="dir")]


def model_option(**settings: Any) -> Callable[[Any], Any]:
    settings.setdefault("help", "A bundled name or a folder.")
    return click.option(
        "-m", "--model", shell_complete=complete_model, show_default=True, **settings
    )


allow_option = click.option(
    "--allow",
    multiple=True,
    metavar="MODULE:CLASS",
    help="Let the model import this encoder or scorer. Repeatable.",
)
device_option = click.option(
    "--device", default="cpu", show_default=True, help="A torch device, such as cuda."
)


@contextmanager
def reporting_skips(skip_invalid: bool) -> Iterator[OnInvalid | None]:
    """Gives a reader's `on_invalid`, and at the end says how often it was called."""
    count = 0

    def report(error: InputError) -> None:
        nonlocal count
        count += 1
        click.echo(f"skipped {error}", err=True)

    yield report if skip_invalid else None
    if count:
        click.echo(f"invalid sentences skipped: {count:,}", err=True)


def write_tsv(path: str, rows: Iterable[Sequence[object]]) -> None:
    """A spreadsheet would run a word such as =1+1, so that gets an apostrophe before it."""
    with output(path) as file:
        writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter="\t", lineterminator="\n")
        for row in rows:
            writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in row)


def write_lines(path: str, lines: Iterable[str]) -> None:
    with output(path) as file:
        for line in lines:
            file.write(f"{line}\n".encode())


def write_jsonl(path: str, records: Iterable[object]) -> None:
    write_lines(path, (json.dumps(record, ensure_ascii=False) for record in records))


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) > 1 and cell[0] in "=+-@"


def show(text: str) -> None:
    click.echo(text.encode())


def table(rows: Iterable[Sequence[str]], numeric: bool = False) -> str:
    """Aligned columns. With `numeric`, all but the first are aligned to the right."""
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.rjust(width) if numeric and place else cell.ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
