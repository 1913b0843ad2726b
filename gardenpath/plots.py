"""Pictures of the metrics. They need the `plot` extra."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from gardenpath.atomic import replacing
from gardenpath.errors import UsageError
from gardenpath.extras import require
from gardenpath.metrics.incrementality import Incrementality
from gardenpath.trees.drawing import visible

_MOST_COMPONENTS = 8
_LAST_POSITION = 30  # few sentences are longer
_TITLES = {"per_configuration": "configurations", "per_word": "words"}


@contextmanager
def figure_at(path: Path, width: float, height: float) -> Iterator[Any]:
    """A figure that is saved when the block ends."""
    require("plot", "plotting")
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"text.parse_math": False}):  # a word may have a $ in it
        figure = Figure(figsize=(width, height), layout="constrained")
        kind = path.suffix[1:].lower()
        if kind not in figure.canvas.get_supported_filetypes():
            raise UsageError(f"{path}: name the plot with an extension such as .png, .svg or .pdf")
        yield figure
        with replacing(path) as file:
            figure.savefig(file, format=kind)


def plot_incrementality(results: Mapping[str, Incrementality], path: Path) -> None:
    """For each name, the share of configurations and words with at most so many components."""
    limits = range(1, _MOST_COMPONENTS + 1)
    with figure_at(path, 8, 3.2) as figure:
        for axes, (count, title) in zip(figure.subplots(1, 2), _TITLES.items(), strict=True):
            for name, result in results.items():
                values = result.values[count]
                shares = [100 * np.sum(values <= limit) / max(len(values), 1) for limit in limits]
                axes.plot(limits, shares, marker="o", label=name)
            axes.set(xlabel="at most this many components", ylabel=f"% of {title}", ylim=(0, 102))
            axes.grid(alpha=0.3)
        axes.legend(loc="lower right")


def plot_roles(results: Mapping[str, Mapping[str, Any]], path: Path) -> None:
    """For each name's scores from `evaluate_roles`, UPS and CISS by the word's position."""
    if not all("ups" in scores for scores in results.values()):
        raise UsageError("the plot needs the triples after each word, from `roles --to jsonl`")
    with figure_at(path, 9, 3.4) as figure:
        for axes, measure in zip(figure.subplots(1, 2), ("ups", "ciss"), strict=True):
            for name, scores in results.items():
                values = scores[f"{measure}_by_word"][:_LAST_POSITION]
                first = int(measure == "ciss")  # one word makes no complete triple
                axes.plot(range(1 + first, len(values) + 1), values[first:], label=name)
            axes.set(xlabel="after word", ylabel=f"{measure.upper()}, F1", ylim=(0, 100))
            axes.grid(alpha=0.3)
        axes.legend(loc="lower right", fontsize="small")


def plot_surprisal(sentences: Sequence[tuple[list[str], list[float]]], figure: Any) -> None:
    """A panel for each sentence's words and their surprisals, in a figure from `figure_at`."""
    longest = max((len(words) for words, _ in sentences), default=1)
    figure.set_size_inches(max(6, 0.4 * longest), 2.2 * max(len(sentences), 1))
    panels = figure.subplots(max(len(sentences), 1), sharey=True, squeeze=False)[:, 0]
    for axes, (words, values) in zip(panels, sentences, strict=False):
        axes.bar(range(len(words)), values)
        labels = [visible(word[:20]) for word in words]
        axes.set_xticks(range(len(words)), labels, rotation=40, ha="right")
        axes.set(ylabel="surprisal, bits", xlim=(-0.6, longest - 0.4))
