"""gardenpath models"""

import json

import click

from gardenpath.cli import common
from gardenpath.model import bundled_models


@click.command("models")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(as_json: bool) -> None:
    """List the bundled models, with their scores on the English Web Treebank's test set.

    \b
    Example:
      gardenpath models --json
    """
    models = bundled_models()
    if as_json:
        common.show(json.dumps(models))
        return
    rows = [["model", "trees", "system", "delay", "default beam", "greedy", "beam 8"]]
    for name, about in models.items():
        delay = "whole sentence" if about["delay"] is None else str(about["delay"])
        metric = about["metric"].upper()
        scores = [f"{about[search]:.1f} {metric}" for search in ("default", "greedy", "beam_8")]
        rows.append([name, about["kind"], about["system"], delay, *scores])
    common.show(common.table(rows))
