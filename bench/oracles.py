"""How fast the oracles are off the gold path, and what exploring costs: python -m bench.oracles"""

import random
import time
from pathlib import Path

import numpy as np
import torch

import gardenpath as gp
from bench.budget_runs import FIVE_SYSTEMS, Run
from bench.corpora import ewt, layer_of
from bench.report import print_table
from gardenpath.cy_ext.layer import Layer
from gardenpath.cy_ext.rollout import Rollout
from gardenpath.cy_ext.slots import SlotWeights, table_rows
from gardenpath.cy_ext.system import System
from gardenpath.model import Model
from gardenpath.training.examples import Examples
from gardenpath.training.loop import Loop
from gardenpath.training.settings import Settings

_BATCHES = 12


def from_python(system: System, gold: list[gp.Sentence]) -> float:
    """States a second through `oracle.costs`, along uniformly random derivations."""
    choose = random.Random(0).choice
    count, seconds = 0, 0.0
    for tree in gold:
        states = [system.start(tree.words)]
        while legal := states[-1].legal():
            states.append(states[-1].apply(choose(legal)))
        costs = gp.oracle(system, tree).costs
        started = time.perf_counter()
        for state in states:
            costs(state)
        seconds += time.perf_counter() - started
        count += len(states)
    return count / seconds


def in_rollouts(system: System, gold: list[gp.Sentence]) -> float:
    """States with a choice, a second, as the trainer costs them. All scores are equal."""
    width, oracles = 32, [gp.oracle(system, tree) for tree in gold]
    shapes = (table_rows(system), width), (system.n_actions, width), system.n_actions
    table, *output = (np.zeros(shape, np.float32) for shape in shapes)
    weights = SlotWeights(system, table, Layer(*output))
    shape = max(map(len, gold)), len(gold), system.n_word_slots * width
    projected = np.ones(shape, np.float32)
    started = time.perf_counter()
    rollouts = [Rollout.along(oracle, True, seed) for seed, oracle in enumerate(oracles)]
    weights.run(rollouts, projected)
    return sum(rollout.visited for rollout in rollouts) / (time.perf_counter() - started)


def slowdown(name: str, gold: list[gp.Sentence]) -> float:
    """Percent more time for the same updates of a trained network, when they explore."""
    Run(name).train()
    model = Model.load(Run(name).folder)
    network = model.network().train()
    settings = {oracle: Settings(oracle=oracle) for oracle in ("static", "dynamic")}
    examples = Examples(gold, network, settings["static"])
    loops = {o: Loop(network, examples, [], settings[o], {}, Path()) for o in settings}
    seconds = dict.fromkeys(loops, 0.0)
    for batch in examples.epoch(0)[:_BATCHES]:
        loops["static"].update(batch, 0.99)  # torch prepares its kernels for each new shape
        for oracle, loop in loops.items():
            started = time.perf_counter()
            loop.update(batch, 0.99)
            seconds[oracle] += time.perf_counter() - started
    return 100 * (seconds["dynamic"] / seconds["static"] - 1)


def row(name: str) -> list[str]:
    gold = list(gp.read(ewt("dev", layer_of(name))))
    system = gp.system(name, gold)
    speeds = in_rollouts(system, gold), from_python(system, gold)
    return [name, *(f"{speed:,.0f}" for speed in speeds), f"{slowdown(name, gold):+.0f}%"]


if __name__ == "__main__":
    torch.set_num_threads(1)
    header = ["system", "states/s in roll-outs", "states/s from Python", "time of an update"]
    print_table(header, map(row, FIVE_SYSTEMS))
