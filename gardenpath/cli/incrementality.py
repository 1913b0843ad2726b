"""gardenpath incrementality"""

import json
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any

import click

from gardenpath import registry
from gardenpath.analysis import gold_incrementality, parser_incrementality
from gardenpath.cli import common
from gardenpath.corpus.layout import protect_inputs
from gardenpath.errors import InputError
from gardenpath.formats import sentences_for
from gardenpath.loading import load
from gardenpath.metrics.incrementality import Incrementality
from gardenpath.plots import plot_incrementality
from gardenpath.trees.files import name_of, tree_entries, valid

_TITLES = {
    "per_configuration": "components per configuration",
    "per_word": "components per word",
    "lower_bound": "gold lower bound per word",
    "stack_depth": "stack depth per word",
    "lag": "lag per arc or bracket",
}
_REVISIONS = (
    "edit overhead {edit_overhead:.1f}%, relative correctness {relative_correctness:.1f}%, "
    "correction time {correction_time:.3f} words"
)
_PREFIXES = "prefixes: precision {precision:.2f}, recall {recall:.2f}, f1 {f1:.2f}"


@click.command("incrementality")
@click.argument("file", default="-", type=click.Path(allow_dash=True))
@click.option(
    "--system",
    "systems",
    multiple=True,
    type=click.Choice(list(registry.SYSTEMS)),
    help="Measure its gold derivations. Repeatable; by default, all but rnng and pltag.",
)
@common.model_option(help="Measure this model's own derivations.")
@common.input_format_option
@common.beam_option
@click.option("--json", "as_json", is_flag=True, help="Print the distributions as JSON.")
@click.option("--tsv", type=click.Path(allow_dash=True), help="Write each word's values here.")
@click.option("--plot", type=click.Path(), help="Draw the distributions in this file.")
@common.allow_option
@common.encoding_option
@common.skip_invalid_option
def command(
    file: str,
    systems: tuple[str, ...],
    model: str | None,
    input_format: str | None,
    beam: int | None,
    as_json: bool,
    tsv: str | None,
    plot: str | None,
    allow: tuple[str, ...],
    encoding: str,
    skip_invalid: bool,
) -> None:
    """Count how many unconnected pieces a parser holds as it reads FILE.

    \b
    Examples:
      gardenpath incrementality dev.conllu --system arc-eager --system arc-standard
      gardenpath incrementality stories.txt -m en-con-stream --beam 8 --tsv words.tsv
    """
    protect_inputs([file], list(filter(None, (tsv, plot))))
    results: dict[str, Incrementality] = {}
    with common.reporting_skips(skip_invalid) as on_invalid:
        sentences = None
        if systems or not model:
            entries = tree_entries(file, format=input_format, encoding=encoding)
            sentences = list(valid(entries, on_invalid))
            if not sentences:
                raise InputError(f"{name_of(file)}: there are no trees to measure")
            for name in systems or registry.unrestricted_systems(sentences[0].kind):
                results[name] = gold_incrementality(name, sentences)
        if model:
            parser = load(model, allow=allow)
            given = sentences or sentences_for(
                parser.language, file, input_format, encoding, on_invalid, with_trees=True
            )
            results[model] = parser_incrementality(parser, given, beam)
    if plot:
        plot_incrementality(results, Path(plot))
    if tsv:
        common.write_tsv(tsv, _word_rows(results))
    if tsv != "-":
        found = {name: result.to_dict() for name, result in results.items()}
        common.show(json.dumps(found) if as_json else "\n\n".join(starmap(_table, found.items())))


def _word_rows(results: dict[str, Incrementality]) -> Iterator[list[object]]:
    measures = {name: None for result in results.values() for name in result.word_columns()}
    columns = ["sentence", "position", "word", *measures]
    yield ["system", *columns]
    for name, result in results.items():
        for row in result.word_rows():
            yield [name, *("NA" if row.get(column) is None else row[column] for column in columns)]


def _table(name: str, found: dict[str, Any]) -> str:
    rows = [[name, "count", "incremental", "mean", "max"]]
    for count, title in _TITLES.items():
        if summary := found["summary"].get(count):
            share = f"{summary['incremental']:.1f}%" if "incremental" in summary else ""
            mean = f"{summary['mean']:.3f}"
            rows.append([title, f"{summary['count']:,}", share, mean, str(summary["max"])])
    lines = [common.table(rows, numeric=True)]
    if "delay" in found:
        delay = "the whole sentence" if found["delay"] is None else found["delay"]
        lines += [f"delay: {delay}", _REVISIONS.format_map(found["revisions"])]
    if "prefix_accuracy" in found:
        lines.append(_PREFIXES.format_map(found["prefix_accuracy"]))
    return "\n".join(lines)
