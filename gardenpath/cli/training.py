"""What the commands that train share."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from gardenpath.cli import common
from gardenpath.registry import TRAINABLE

training_options = common.all_of(
    click.option(
        "--train", required=True, type=click.Path(), help="Gold trees: CoNLL-U, brackets or .srl."
    ),
    click.option("--dev", type=click.Path(), help="By default, one training sentence in 20."),
    click.option(
        "--dependencies",
        multiple=True,
        type=click.Path(),
        help="CoNLL-U with the head words of the roles in .srl files. Repeatable.",
    ),
    click.option("--out", required=True, type=click.Path(), help="The new model's folder."),
    click.option(
        "--system", type=click.Choice(list(TRAINABLE)), help="By default, as the trees' kind."
    ),
    click.option(
        "--oracle",
        type=click.Choice(["static", "dynamic"]),
        help="Follow the gold derivation, or explore. By default, what measures better.",
    ),
    click.option(
        "--encoder",
        help="bilstm (the default), lstm, attention, hf:NAME_OR_FOLDER or MODULE:CLASS.",
    ),
    click.option(
        "--frozen/--thawed",
        default=None,
        help="Leave an hf: encoder's weights alone, or train them (the default).",
    ),
    click.option("--delay", type=int, help="Read left to right, this many words ahead."),
    click.option("--beam", type=int, help="Also train on a beam of this width."),
    click.option("--scorer", help="slots (the default), stack, gcn or MODULE:CLASS."),
    click.option(
        "--generative/--discriminative",
        default=None,
        help="Whether rnng or pltag draws the words too; by default it does.",
    ),
    click.option("--codes", type=int, help="The number of learned tags; by default 32."),
    click.option(
        "--speech",
        type=float,
        help="The share to train on as lower-cased, unpunctuated copies too.",
    ),
    click.option("--minutes", type=float, help="Fit the schedule to this much time."),
    click.option("--epochs", type=int, help="Or to this many passes."),
    click.option(
        "--init",
        metavar="MODEL",
        shell_complete=common.complete_model,
        help="Fine-tune this model.",
    ),
    click.option("--seed", type=int, help="By default 0."),
    click.option("--language", help="en, if raw text may be split by English rules."),
    click.option("--config", type=click.Path(), help="A TOML file of further settings."),
    click.option("--resume", is_flag=True, help="Go on from the checkpoint in --out."),
    click.option("--threads", type=click.IntRange(1), help="Cores to use; by default all."),
    common.device_option,
    common.allow_option,
    common.encoding_option,
    common.skip_invalid_option,
    common.function_tags_option,
)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        click.echo("\nInterrupted. Add --resume to go on from the last checkpoint.", err=True)
        raise SystemExit(130) from None
