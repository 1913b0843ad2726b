"""The attention encoder and the stack scorer beside the default: python -m bench.networks"""

import time

from bench.budget_runs import MINUTES, Run
from bench.corpora import gold_trees, layer_of
from bench.report import headline, print_table
from bench.runs import trained

_CHOICES = [
    ("arc-eager", "bilstm", "slots"),
    ("arc-eager", "attention", "slots"),
    ("arc-eager", "bilstm", "stack"),
]


def row(system: str, encoder: str, scorer: str) -> list[str]:
    if (encoder, scorer) == ("bilstm", "slots"):
        parser = Run(system, "static").parser()
    else:
        recipe = {"system": system, "encoder": encoder, "scorer": scorer}
        name = "networks/" + "-".join(recipe.values())
        parser = trained(name, oracle="static", seed=1, minutes=MINUTES, **recipe)
    gold = gold_trees("test", layer_of(system))
    started = time.process_time()
    trees = list(parser.parse_many(gold))
    speed = sum(map(len, gold)) / (time.process_time() - started)
    return [system, encoder, scorer, f"{headline(gold, trees):.1f}", f"{speed:,.0f}"]


if __name__ == "__main__":
    print_table(
        ["system", "encoder", "scorer", "LAS or F1", "words/s"], [row(*c) for c in _CHOICES]
    )
