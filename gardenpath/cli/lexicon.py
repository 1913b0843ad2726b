"""gardenpath lexicon"""

import json

import click

from gardenpath.cli import common
from gardenpath.loading import load
from gardenpath.role_steps import lexicon_entries
from gardenpath.trees.drawing import visible


@click.command("lexicon")
@click.argument("word")
@common.model_option(default="en-pltag")
@click.option("--most", type=click.IntRange(1), help="Only so many of the commonest entries.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list.")
@common.allow_option
def command(word: str, model: str, most: int | None, as_json: bool, allow: tuple[str, ...]) -> None:
    """List a word's elementary trees in a PLTAG model, with the roles that their nodes may have.

    \b
    Example:
      gardenpath lexicon take --most 5
    """
    entries = lexicon_entries(load(model, allow=allow), word)[:most]
    if as_json:
        common.show(json.dumps([entry._asdict() for entry in entries]))
    elif entries:
        rows = [[str(count), category, visible(tree)] for category, tree, count in entries]
        common.show(common.table([["count", "kind", "tree"], *rows]))
    else:
        click.echo("the training trees lack this word, so it may take any tree", err=True)
