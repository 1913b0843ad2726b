"""gardenpath view"""

import sys
import tempfile
from itertools import islice
from typing import Any

import click

from gardenpath import registry
from gardenpath.atomic import output
from gardenpath.cli import common
from gardenpath.corpus.layout import protect_inputs
from gardenpath.errors import UsageError
from gardenpath.loading import load
from gardenpath.trees.files import Tree, read_lines, tree_entries, valid
from gardenpath.viewer.page import view

_MODELS = {"dependency": "en-dep", "phrase": "en-con"}


@click.command("view")
@click.argument("text", metavar="[SENTENCE]", required=False)
@common.model_option(multiple=True, help="Show its derivation. Repeatable; by default en-dep.")
@click.option(
    "--system",
    "systems",
    multiple=True,
    type=click.Choice(list(registry.SYSTEMS)),
    help="Show its gold derivation. Repeatable.",
)
@click.option(
    "--gold", multiple=True, type=click.Path(), help="Trees for the costs; one file for each kind."
)
@click.option(
    "--sentence", "number", type=click.IntRange(1), default=1, help="Which tree of --gold, from 1."
)
@click.option(
    "--from",
    "input_format",
    type=click.Choice(["text", "tokens"]),
    help="Untokenised, which is the default, or words with spaces between them.",
)
@click.option(
    "-o",
    "--out",
    type=click.Path(allow_dash=True),
    help="By default standard output or, on a terminal, a new temporary file.",
)
@common.beam_option
@common.allow_option
@common.encoding_option
def command(
    text: str | None,
    model: tuple[str, ...],
    systems: tuple[str, ...],
    gold: tuple[str, ...],
    number: int,
    input_format: str | None,
    out: str | None,
    beam: int | None,
    allow: tuple[str, ...],
    encoding: str,
) -> None:
    """Write an HTML page that steps through the derivation of a sentence.

    Without SENTENCE it is the gold tree's, or else what standard input has.

    \b
    Examples:
      gardenpath view "The old man the boat." -m en-dep-stream -m en-con-stream -o view.html
      gardenpath view --gold dev.conllu --sentence 3 --system arc-eager --system arc-standard
    """
    protect_inputs([*gold, "-"], [out or "-"])
    trees = [_tree(file, number, encoding) for file in gold]
    if text is None and not trees:
        text = "".join(read_lines("-", encoding))
    sentence: Any = trees[0] if text is None else text.split() if input_format == "tokens" else text
    if not model and not systems:
        model = tuple(_MODELS[tree.kind] for tree in trees) or ("en-dep",)
    page = view(sentence, {name: load(name, allow=allow) for name in model}, systems, trees, beam)
    if out is None and sys.stdout.isatty():
        with tempfile.NamedTemporaryFile(prefix="gardenpath-", suffix=".html", delete=False) as new:
            out = new.name
        click.echo(f"open {out} in a browser", err=True)
    with output(out or "-") as file:
        file.write(page.encode())


def _tree(file: str, number: int, encoding: str) -> Tree:
    for tree in islice(valid(tree_entries(file, encoding=encoding)), number - 1, None):
        return tree
    raise UsageError(f"{file} has no sentence {number}")
