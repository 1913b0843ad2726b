"""gardenpath distil"""

from typing import Any

import click

import gardenpath
from gardenpath.cli import common
from gardenpath.cli.training import resumable, training_options


@click.command("distil")
@click.argument("raw", metavar="RAW...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option(
    "--teacher",
    required=True,
    metavar="MODEL",
    shell_complete=common.complete_model,
    help="The model that labels the raw text.",
)
@common.input_format_option
@click.option("--words", type=int, help="Label about this many words; by default all.")
@click.option("--labels", type=click.Path(), help="Keep the labels here; by default in --out.")
@training_options
def command(**options: Any) -> None:
    """Train a small parser on gold trees, and on raw text that a large one labels.

    RAW are files or folders. Text that is labelled already is not labelled again.

    \b
    Examples:
      gardenpath distil texts/ --teacher my-best --train train.conllu --out my-fast
      gardenpath distil wiki.txt --from tokens --teacher my-best --train train.mrg --out my-fast
    """
    with resumable():
        gardenpath.distil(**options)
