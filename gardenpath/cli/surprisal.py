"""gardenpath surprisal"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

import click

from gardenpath.cli import common
from gardenpath.cli.word_by_word import Job
from gardenpath.plots import figure_at, plot_surprisal
from gardenpath.readings import COLUMNS, Reading, surprisal, token_rows

_PLOTTED_SENTENCES, _PLOTTED_WORDS = 12, 80


@click.command("surprisal")
@Job.options("en-rnng")
@click.option(
    "--to",
    "output_format",
    type=click.Choice(["tsv", "jsonl"]),
    default="tsv",
    show_default=True,
    help="A row for each token, or a line for each sentence.",
)
@click.option("--plot", type=click.Path(), help="Also draw the first sentences, as .png or .svg.")
@click.option("--threads", default=1, show_default=True, help="Cores to use.")
def command(output_format: str, plot: str | None, threads: int, **options: Any) -> None:
    """Give each word's surprisal in bits, and what it did to the parser's beam.

    An item is a line with `lines`, `paragraphs` and `tokens`, and otherwise a sentence. A `table`
    has a word a row, and its own columns `item`, `word`, and `position` or `zone`.

    \b
    Examples:
      echo "The horse raced past the barn fell." | gardenpath surprisal
      gardenpath surprisal items.txt --from paragraphs -o items.tsv --plot items.png
    """
    job = Job(**options)
    plotted: list[tuple[list[str], list[float]]] = []

    def noting(readings: Iterable[Reading]) -> Iterator[Reading]:
        for reading in readings:
            if reading.words and len(plotted) < _PLOTTED_SENTENCES:
                plotted.append((reading.words[:_PLOTTED_WORDS], reading.surprisal[:_PLOTTED_WORDS]))
            yield reading

    with ExitStack() as stack:
        parser, sentences = stack.enter_context(job.reading(plot))
        figure = stack.enter_context(figure_at(Path(plot), 6, 2)) if plot else None
        readings = noting(surprisal(parser, sentences, job.beam, threads))
        if output_format == "jsonl":
            records = ({"id": n} | reading.to_dict() for n, reading in enumerate(readings, 1))
            common.write_jsonl(job.out, records)
        else:
            by_line = job.input_format in ("lines", "paragraphs", "tokens")
            common.write_tsv(job.out, chain([COLUMNS], token_rows(readings, by_line)))
        if figure:
            plot_surprisal(plotted, figure)
