"""gardenpath parse"""

import sys
from typing import Any

import click

from gardenpath.cli import common
from gardenpath.corpus.run import parse_files
from gardenpath.loading import load
from gardenpath.writers import WRITERS


@click.command("parse")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(allow_dash=True))
@common.model_option(default="en-dep")
@click.option(
    "-o", "--out", default="-", type=click.Path(allow_dash=True), help="A file or a folder."
)
@common.input_format_option
@click.option(
    "--to", "output_format", type=click.Choice(list(WRITERS)), help="By default the model's own."
)
@common.beam_option
@click.option("--nbest", type=int, metavar="N", help="Give the N most probable distinct trees.")
@click.option("--confidence", is_flag=True, help="Say how likely each tree and part is right.")
@click.option("--keep", is_flag=True, help="Keep the input's heads or brackets; parse the rest.")
@click.option("--threads", default=1, show_default=True, help="Cores to use.")
@click.option("--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster.")
@common.device_option
@common.allow_option
@common.encoding_option
@common.skip_invalid_option
def command(
    files: tuple[str, ...],
    model: str,
    out: str,
    device: str,
    allow: tuple[str, ...],
    skip_invalid: bool,
    **options: Any,
) -> None:
    """Parse files, folders, or standard input.

    `text` is running text, `lines` has a sentence a line, and `tokens` has a sentence a line with
    spaces between its words. Of CoNLL-U and brackets, only the words are looked at.

    A folder named by -o gets a result for each input. Repeat the command to go on with the files
    that are not done.

    \b
    Examples:
      gardenpath parse news.txt -o news.conllu
      echo "The old man the boat." | gardenpath parse -m en-con --nbest 3 --to pretty
      gardenpath parse corpus/ -o parsed/ --threads 2
    """
    parser = load(model, device, allow=allow)
    # A bar among the results would garble both.
    progress = sys.stderr.isatty() and not (out == "-" and sys.stdout.isatty())
    fallbacks: list[int] = []
    options |= {"progress": progress, "on_fallbacks": fallbacks.append}
    with common.reporting_skips(skip_invalid) as on_invalid:
        done = parse_files(parser, files or "-", out, on_invalid=on_invalid, **options)
    if done:
        click.echo(f"files that were already done: {done:,}", err=True)
    if count := sum(fallbacks):
        click.echo(
            f"trees without a complete derivation: {count:,} (--to jsonl flags them)", err=True
        )
