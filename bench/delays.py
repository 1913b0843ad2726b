"""Accuracy against delay for each system: python -m bench.delays

It first trains whichever model is missing (see bench/budget_runs.py), and redraws docs/delays.png.
"""

from matplotlib.figure import Figure

from bench.budget_runs import BEAM_TRAINED, DELAYS, DYNAMIC_SYSTEMS, Run
from bench.corpora import ROOT, gold_trees, layer_of
from bench.report import headline, print_table
from gardenpath.registry import unrestricted_systems

_NAMES = ["bidirectional" if delay is None else str(delay) for delay in DELAYS]


def score(run: Run, beam: int = 1) -> float:
    gold = gold_trees("test", layer_of(run.system))
    return headline(gold, run.parser().parse_many(gold, beam))


def plot(scores: dict[str, list[float]]) -> None:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    kinds = {"dependency": "LAS", "phrase": "F1"}
    for axes, (kind, metric) in zip(figure.subplots(1, 2), kinds.items(), strict=True):
        for system in unrestricted_systems(kind):
            axes.plot(_NAMES, scores[system], marker="o", label=system)
        axes.set(xlabel="delay", ylabel=metric)
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
    figure.savefig(ROOT / "docs" / "delays.png")


def main() -> None:
    scores = {
        system: [score(Run(system, delay=delay)) for delay in DELAYS] for system in DYNAMIC_SYSTEMS
    }
    rows = [[system, *(f"{value:.1f}" for value in row)] for system, row in scores.items()]
    print_table(["system", *_NAMES], rows)
    plot(scores)
    runs = {"without a beam": Run("arc-eager", delay=0), "on beam 8": BEAM_TRAINED}
    print_table(
        ["arc-eager at delay 0, trained", "greedy", "beam 8"],
        [[name, *(f"{score(run, beam):.1f}" for beam in (1, 8))] for name, run in runs.items()],
    )


if __name__ == "__main__":
    main()
