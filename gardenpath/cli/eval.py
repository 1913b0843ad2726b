"""gardenpath eval"""

import json
from pathlib import Path
from typing import Any

import click

from gardenpath.cli import common
from gardenpath.corpus.layout import protect_inputs
from gardenpath.errors import UsageError
from gardenpath.metrics.evaluation import evaluate
from gardenpath.metrics.roles import evaluate_roles, read_courses
from gardenpath.plots import plot_roles
from gardenpath.trees.bracket_reader import read_brackets
from gardenpath.trees.files import format_of, name_of, read_lines

_NAMES = {
    "las": "LAS", "uas": "UAS", "las_full": "LAS with subtypes", "upos": "UPOS", "xpos": "XPOS",
    "words": "word F1", "tokens": "token F1", "sentences": "sentence F1", "f1": "F1",
    "ups": "UPS", "ciss": "CISS", "fallback": "fallback, %",
}  # fmt: skip


@click.command("eval")
@click.argument("gold", type=click.Path(allow_dash=True))
@click.argument("predicted", metavar="PRED", type=click.Path(allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--params", type=click.Path(), help="An EVALB parameter file; by default COLLINS.prm."
)
@click.option("--dependencies", type=click.Path(), help="For roles: CoNLL-U with the head words.")
@click.option("--plot", type=click.Path(), help="For roles: draw UPS and CISS by word position.")
@common.encoding_option
@common.skip_invalid_option
@common.function_tags_option
def command(
    gold: str,
    predicted: str,
    as_json: bool,
    dependencies: str | None,
    plot: str | None,
    skip_invalid: bool,
    **options: Any,
) -> None:
    """Score PRED against GOLD, as the CoNLL 2018 scorer or EVALB does.

    If GOLD is an .srl file and PRED has JSON lines, their roles are scored.

    \b
    Examples:
      gardenpath parse test.conllu | gardenpath eval test.conllu -
      gardenpath eval test.srl roles.jsonl --dependencies test.conllu --plot roles.png
    """
    lines = None
    if format_of(gold) == "srl" and not format_of(predicted):
        lines = list(read_lines(predicted, options["encoding"]))
    has_roles = lines is not None and not "".join(lines[:50]).lstrip().startswith(("(", "#"))
    if (dependencies or plot) and not has_roles:
        raise UsageError("--dependencies and --plot are for roles: an .srl file and JSON lines")
    protect_inputs([gold, predicted, *filter(None, [dependencies])], [plot] if plot else [])
    with common.reporting_skips(skip_invalid) as on_invalid:
        skipping: dict[str, Any] = {"skip_invalid": skip_invalid, "on_invalid": on_invalid}
        found: Any = predicted
        if lines is not None:
            read = read_courses if has_roles else read_brackets
            found = read(lines, name_of(predicted))
        if has_roles:
            scores = evaluate_roles(gold, found, dependencies, options["encoding"], **skipping)
        else:
            scores = evaluate(gold, found, **skipping, **options)
    if plot:
        plot_roles({name_of(predicted): scores}, Path(plot))
    common.show(json.dumps(scores) if as_json else _tables(scores))


def _cell(value: float) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def _tables(scores: dict[str, Any]) -> str:
    totals = [
        [_NAMES.get(name, name.replace("_", " ")), _cell(value)]
        for name, value in scores.items()
        if not isinstance(value, dict | list)
    ]
    tables = [totals]
    if "cutoff" in scores:
        columns = ["precision", "recall", "f1", "gold", "predicted"]
        lengths = scores["by_length"] | {f"up to {scores['cutoff']['length']}": scores["cutoff"]}
        for title, groups in (("length", lengths), ("label", scores["by_label"])):
            rows = [[name, *(_cell(group[c]) for c in columns)] for name, group in groups.items()]
            tables.append([[title, *columns], *rows])
    return "\n\n".join(common.table(rows, numeric=True) for rows in tables)
