"""Train the models that bench/systems.py and bench/delays.py compare, each for the same time.

    python -m bench.budget_runs

It can be stopped and started again, and run once on each free core: the runs share the work.
"""

import fcntl
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import gardenpath as gp
from bench.corpora import RUNS
from bench.runs import trained
from gardenpath.registry import SYSTEMS, oracle_type

MINUTES = 4
ORACLES = "static", "dynamic"
SEEDS = 1, 2, 3
DELAYS = 0, 1, 2, None
DYNAMIC_SYSTEMS = [name for name, found in SYSTEMS.items() if oracle_type(found).is_dynamic]
#: Those whose oracles are exact for arcs or brackets.
FIVE_SYSTEMS = [name for name in DYNAMIC_SYSTEMS if not name.startswith("labels-")]


@dataclass(frozen=True)
class Run:
    system: str
    oracle: str | None = "dynamic"
    seed: int = 1
    delay: int | None = None
    beam: int = 1

    @classmethod
    def of(cls, system: str) -> "Run":
        """The bidirectional run of any system, with transitions or without."""
        return cls(system) if system in SYSTEMS else cls(system, oracle=None)

    @property
    def folder(self) -> Path:
        delay = "" if self.delay is None else f"-delay{self.delay}"
        beam = "" if self.beam == 1 else f"-beam{self.beam}"
        return RUNS / "systems" / f"{self.system}-{self.oracle}-{self.seed}{delay}{beam}"

    def train(self) -> None:
        """Unless it is finished, or another process is at it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            trained(f"systems/{self.folder.name}", minutes=MINUTES, **vars(self))

    def parser(self) -> gp.Parser:
        if not (self.folder / "model.json").exists():
            self.train()
        return gp.load(self.folder)


BEAM_TRAINED = Run("arc-eager", delay=0, beam=8)

if __name__ == "__main__":
    for seed, system, oracle in product(SEEDS, FIVE_SYSTEMS, ORACLES):
        Run(system, oracle, seed).train()
    for system, delay in product(DYNAMIC_SYSTEMS, DELAYS):
        Run(system, delay=delay).train()
    BEAM_TRAINED.train()
