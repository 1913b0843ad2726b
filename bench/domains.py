"""Phrase parsers trained on EWT, outside its domain.

    python -m bench.domains [bilstm] [roberta-base]

It first trains whichever model is missing.
"""

import sys
from functools import partial

import gardenpath as gp
from bench.budget_runs import Run
from bench.corpora import DATA, ewt
from bench.pretrained import roberta
from bench.report import print_table
from bench.runs import score

TESTS = {
    "CRAFT": DATA / "const" / "craft" / "dev.mrg.gz",
    "Natural Stories": DATA / "psycholing" / "naturalstories" / "all-parses.txt.penn.gz",
}
_SYSTEMS = "in-order", "attach-juxtapose", "chart"
_PARSERS = {
    "bilstm": lambda system: Run.of(system).parser(),
    "roberta-base": partial(roberta, "frozen"),
}


def cells(parser: gp.Parser) -> list[str]:
    """F1, and by how much the error, 100 less F1, is above that at home."""
    home = score(parser, ewt("test", "mrg"))
    away = [score(parser, file) for file in TESTS.values()]
    return [f"{home:.1f}", *(f"{f1:.1f} ({(100 - f1) / (100 - home) - 1:+.0%})" for f1 in away)]


if __name__ == "__main__":
    print_table(
        ["encoder", "system", "EWT", *TESTS],
        [
            [encoder, system, *cells(_PARSERS[encoder](system))]
            for encoder in sys.argv[1:] or _PARSERS
            for system in _SYSTEMS
        ],
    )
