"""What `roles` and `surprisal` share: a model, a file of sentences, and a place for the result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import click

from gardenpath.cli import common
from gardenpath.corpus.layout import protect_inputs
from gardenpath.formats import sentences_for
from gardenpath.loading import load
from gardenpath.parser import Parser
from gardenpath.trees.sentence import Sentence


@dataclass(frozen=True)
class Job:
    file: str
    model: str
    out: str
    input_format: str | None
    beam: int | None
    device: str
    allow: tuple[str, ...]
    encoding: str
    skip_invalid: bool

    @staticmethod
    def options(model: str) -> Callable[[Any], Any]:
        return common.all_of(
            click.argument("file", default="-", type=click.Path(allow_dash=True)),
            common.model_option(default=model),
            click.option(
                "-o", "--out", default="-", type=click.Path(allow_dash=True), help="A file."
            ),
            common.input_format_option,
            common.beam_option,
            common.device_option,
            common.allow_option,
            common.encoding_option,
            common.skip_invalid_option,
        )

    @contextmanager
    def reading(self, *also_written: str | None) -> Iterator[tuple[Parser, Iterator[Sentence]]]:
        protect_inputs([self.file], [self.out, *filter(None, also_written)])
        parser = load(self.model, self.device, allow=self.allow)
        with common.reporting_skips(self.skip_invalid) as on_invalid:
            yield (
                parser,
                sentences_for(
                    parser.language, self.file, self.input_format, self.encoding, on_invalid
                ),
            )
