"""gardenpath train"""

from typing import Any

import click

import gardenpath
from gardenpath.cli.training import resumable, training_options


@click.command("train")
@training_options
@click.option(
    "--labelled", type=click.Path(), help="Further, model-labelled trees: a file or a folder."
)
def command(**options: Any) -> None:
    """Train a parser on a treebank.

    \b
    Examples:
      gardenpath train --train train.conllu --dev dev.conllu --out my-model --minutes 10
      gardenpath train --train train.mrg --out my-stream --delay 1 --beam 8
      gardenpath train --train train.conllu --out my-best --encoder hf:FacebookAI/roberta-base
    """
    with resumable():
        gardenpath.train(**options)
