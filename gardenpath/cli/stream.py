"""gardenpath stream"""

import json
import sys
from contextlib import ExitStack

import click

from gardenpath.atomic import output as standard_output
from gardenpath.cli import common
from gardenpath.cli.terminal import Terminal, key_by_key
from gardenpath.loading import load
from gardenpath.snapshot import Snapshot
from gardenpath.steps import records, steps
from gardenpath.text.language import require_english
from gardenpath.text.live import live_tokens, live_words
from gardenpath.trees.drawing import draw
from gardenpath.trees.files import read_lines


@click.command("stream")
@click.argument("file", default="-", type=click.Path(allow_dash=True))
@common.model_option(default="en-dep-stream")
@click.option(
    "--from",
    "input_format",
    type=click.Choice(["lines", "tokens"]),
    default="lines",
    show_default=True,
    help="Untokenised text, or words with spaces between them.",
)
@click.option(
    "--to",
    "output_format",
    type=click.Choice(["jsonl", "snapshots", "pretty"]),
    help="What each word changed, the whole tree so far, or a drawing (the default on a terminal).",
)
@common.beam_option
@common.allow_option
@common.encoding_option
def command(
    file: str,
    model: str,
    input_format: str,
    output_format: str | None,
    beam: int | None,
    allow: tuple[str, ...],
    encoding: str,
) -> None:
    """Parse words as they arrive, and print each step at once. A newline ends the sentence.

    \b
    Examples:
      gardenpath stream -m en-con-stream
      recogniser | gardenpath stream --beam 8 | consumer
    """
    parser = load(model, allow=allow)
    stream = parser.stream(beam)
    if input_format == "lines":
        require_english(parser.language)
    on_terminal = sys.stdout.isatty()
    drawing = output_format == "pretty" if output_format else on_terminal
    with ExitStack() as stack:
        output = stack.enter_context(standard_output())
        terminal = Terminal(output) if drawing and on_terminal else None
        characters = read_lines(file, encoding, longest=1)
        if terminal and file == "-" and stack.enter_context(key_by_key()):
            click.echo("Type a sentence. Enter ends it, and Ctrl-D leaves.", err=True)
            characters = terminal.edited(characters)
        found = steps(stream, (live_words if input_format == "lines" else live_tokens)(characters))
        if not drawing:
            for record in records(found, whole=output_format == "snapshots"):
                common.show(json.dumps(record, ensure_ascii=False))
            return
        for _, word, result in found:
            picture = str(result) if isinstance(result, Snapshot) else draw(result)
            if terminal:
                terminal.redraw(picture, keep=word is None)
            else:
                common.show(picture)
