"""gardenpath surprisal"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

import click

from gardenpath.cli import common
from gardenpath.corpus.layout import protect_inputs
from gardenpath.formats import sentences_for
from gardenpath.loading import load
from gardenpath.plots import figure_at, plot_surprisal
from gardenpath.readings import COLUMNS, Reading, surprisal, token_rows

_PLOTTED_SENTENCES, _PLOTTED_WORDS = 12, 80


@click.command("surprisal")
@common.file_argument
@common.model_option(default="en-rnng")
@common.out_option
@common.input_format_option
@click.option(
    "--to",
    "output_format",
    type=click.Choice(["tsv", "jsonl"]),
    default="tsv",
    show_default=True,
    help="A row for each token, or a line for each sentence.",
)
@click.option("--plot", type=click.Path(), help="Also draw the first sentences, as .png or .svg.")
@common.beam_option
@click.option("--threads", default=1, show_default=True, help="Cores to use.")
@common.device_option
@common.allow_option
@common.encoding_option
@common.skip_invalid_option
def command(
    file: str,
    model: str,
    out: str,
    input_format: str | None,
    output_format: str,
    plot: str | None,
    beam: int | None,
    threads: int,
    device: str,
    allow: tuple[str, ...],
    encoding: str,
    skip_invalid: bool,
) -> None:
    """Give each word's surprisal in bits, and what it did to the parser's beam.

    An item is a line with `lines`, `paragraphs` and `tokens`, and otherwise a sentence. A `table`
    has a word a row, and its own columns `item`, `word`, and `position` or `zone`.

    \b
    Examples:
      echo "The horse raced past the barn fell." | gardenpath surprisal
      gardenpath surprisal items.txt --from paragraphs -o items.tsv --plot items.png
    """
    protect_inputs([file], [out, *filter(None, [plot])])
    parser = load(model, device, allow=allow)
    plotted: list[tuple[list[str], list[float]]] = []

    def noting(readings: Iterable[Reading]) -> Iterator[Reading]:
        for reading in readings:
            if reading.words and len(plotted) < _PLOTTED_SENTENCES:
                plotted.append((reading.words[:_PLOTTED_WORDS], reading.surprisal[:_PLOTTED_WORDS]))
            yield reading

    with ExitStack() as stack:
        figure = stack.enter_context(figure_at(Path(plot), 6, 2)) if plot else None
        on_invalid = stack.enter_context(common.reporting_skips(skip_invalid))
        sentences = sentences_for(parser.language, file, input_format, encoding, on_invalid)
        readings = noting(surprisal(parser, sentences, beam, threads))
        if output_format == "jsonl":
            common.write_jsonl(out, ({"id": n} | r.to_dict() for n, r in enumerate(readings, 1)))
        else:
            by_line = input_format in ("lines", "paragraphs", "tokens")
            common.write_tsv(out, chain([COLUMNS], token_rows(readings, by_line)))
        if figure:
            plot_surprisal(plotted, figure)
