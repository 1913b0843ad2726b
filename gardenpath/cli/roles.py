"""gardenpath roles"""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from gardenpath.cli import common
from gardenpath.cli.word_by_word import Job
from gardenpath.role_steps import RoleStep, role_records, role_steps
from gardenpath.tree_snapshots import RoleSnapshot
from gardenpath.trees.drawing import visible
from gardenpath.trees.propositions import Triple


@click.command("roles")
@Job.options("en-pltag")
@click.option(
    "--to",
    "output_format",
    type=click.Choice(["table", "jsonl"]),
    default="table",
    show_default=True,
    help="What each word changes, or all the triples after each word.",
)
def command(output_format: str, **options: Any) -> None:
    """Show who does what to whom, word by word, as (role, argument, predicate).

    \b
    Examples:
      echo "Banks will take measures." | gardenpath roles
      gardenpath roles test.srl --to jsonl | gardenpath eval test.srl -
    """
    job = Job(**options)
    with job.reading() as (parser, sentences):
        found = role_steps(parser, sentences, job.beam)
        if output_format == "jsonl":
            common.write_jsonl(job.out, role_records(found))
        else:
            common.write_lines(job.out, _tables(found))


def _tables(found: Iterable[RoleStep]) -> Iterator[str]:
    rows: list[list[str]] = []
    words: list[str] = []
    last: RoleSnapshot | None = None

    def note(word: str, added: list[Triple], withdrawn: list[Triple]) -> None:
        signed = [*(("-", triple) for triple in withdrawn), *(("+", triple) for triple in added)]
        cells = [f"{sign} {triple.show(words)}" for sign, triple in signed] or [""]
        rows.extend([word if not place else "", cell] for place, cell in enumerate(cells))

    for sentence, word, result in found:
        if isinstance(result, RoleSnapshot):
            words.append(visible(word or ""))
            note(words[-1], *result.changed_triples(last))
            last = result
            continue
        before, after = dict.fromkeys(last.triples if last else ()), dict.fromkeys(result.triples)
        added, withdrawn = (
            [t for t in a if t not in b] for a, b in ((after, before), (before, after))
        )
        note("(end, with no complete derivation)" if result.fallback else "(end)", added, withdrawn)
        if words:
            yield f"# {sentence}: {' '.join(words)}\n{common.table(rows)}\n"
        rows, words, last = [], [], None
