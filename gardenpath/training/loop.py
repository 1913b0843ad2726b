"""The training loop: a schedule that fits the budget, dev scores, and checkpoints."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from gardenpath.metrics.evaluation import HEADLINE, evaluate
from gardenpath.parser import Parser
from gardenpath.scorers.network import Network, Weights
from gardenpath.training.checkpoint import Checkpoint, Progress
from gardenpath.training.examples import Examples
from gardenpath.training.losses import Stage, batch_loss
from gardenpath.training.optimizer import WARM_UP, Optimizer
from gardenpath.training.settings import DEFAULT_EPOCHS, Settings
from gardenpath.trees.files import Tree

_MOST_EVALUATIONS = 10
_DEV_WORDS_A_MINUTE = 25_000
_SLOWDOWN = 20  # of a transformer, or of a generative model
_GENERATIVE_DEV_WORDS = 4_000
_SECONDS_BETWEEN_CHECKPOINTS = 60
_LEAST_WORK_A_CHECKPOINT = 30  # as a multiple of the time that writing one takes
_SHOWN = "las", "uas", "upos", "f1", "precision", "recall", "tagging"


def dev_scores(parser: Parser, dev: list[Tree], beam: int | None) -> dict[str, float]:
    scores = evaluate(dev, parser.parse_many(dev, beam))
    return {name: round(scores[name], 2) for name in _SHOWN if name in scores}


def format_scores(scores: dict[str, float]) -> str:
    return "  ".join(f"{name} {value:.2f}" for name, value in scores.items())


class Loop:
    def __init__(
        self,
        network: Network,
        examples: Examples,
        dev: list[Tree],
        settings: Settings,
        recipe: dict[str, Any],
        folder: Path,
    ) -> None:
        self.network, self.examples, self.dev = network, examples, dev
        self.dev_beam = settings.beam if settings.beam > 1 else None
        if network.architecture.generative:  # whose wide beam is slow
            words = _GENERATIVE_DEV_WORDS * min(settings.minutes or 1, 1)
            self.dev = dev[:: 1 + int(sum(map(len, dev)) / words)]
        self.settings, self.recipe, self.folder = settings, recipe, folder
        self.progress = Progress()
        self.best: Weights = {}
        self.optimizer = Optimizer(network, settings)

    def restore(self, checkpoint: Checkpoint) -> None:
        self.progress, self.best = checkpoint.progress, checkpoint.best
        self.network.set_weights(checkpoint.current)
        self.optimizer.load_state_dict(
            self.optimizer.state_dict() | {"state": checkpoint.optimizer}
        )

    def run(self, clock: Callable[[], float], verbose: bool) -> None:
        """Train to the end of the budget, and leave the best weights in the network."""
        progress = self.progress
        batches = self.examples.epoch(progress.epoch)
        started = clock() - progress.seconds
        done = self._share_done(len(batches))
        evaluations = self._count_evaluations()
        next_save = self._save()
        layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
        # None shows the bar on a terminal only; a log still gets the dev scores.
        bar = tqdm(
            total=1, initial=done, miniters=0, bar_format=layout, disable=None if verbose else True
        )
        with bar:
            while done < 1:
                self.update(batches[progress.batch], done)
                progress.batch += 1
                if progress.batch == len(batches):
                    progress.epoch, progress.batch = progress.epoch + 1, 0
                    batches = self.examples.epoch(progress.epoch)
                progress.seconds = clock() - started
                before, done = done, self._share_done(len(batches))
                speed = f"{progress.words / max(progress.seconds, 1e-9):,.0f} words/s"
                bar.set_postfix_str(speed, refresh=False)
                bar.n = done
                bar.update(0)
                if int(done * evaluations) > int(before * evaluations):
                    scores = format_scores(self.evaluate())
                    if verbose:
                        epoch = progress.epoch + progress.batch / len(batches)
                        line = f"{done:4.0%}  epoch {epoch:.1f}  {speed}  dev {scores}"
                        bar.write(line, sys.stderr)
                elif progress.seconds < next_save:
                    continue
                next_save = self._save()
        if not self.best:  # resumed with a budget that was already spent
            self.evaluate()
        self.network.set_weights(self.best)
        self.network.hint_loss = None
        self.network.eval()

    def _count_evaluations(self) -> int:
        """Fewer in a short budget, which they would otherwise use up."""
        shape, minutes = self.network.architecture, self.settings.minutes
        slow = (shape.pretrained and not shape.frozen) or shape.generative
        affordable = (self.settings.epochs or 1.0) if slow else _MOST_EVALUATIONS
        if minutes:
            affordable = minutes * _DEV_WORDS_A_MINUTE / sum(map(len, self.dev))
            affordable /= _SLOWDOWN if slow else 1
        return max(1, min(round(affordable), _MOST_EVALUATIONS))

    def _share_done(self, n_batches: int) -> float:
        minutes, epochs = self.settings.minutes, self.settings.epochs
        by_time = self.progress.seconds / (60 * minutes) if minutes else 0.0
        if minutes and not epochs:
            return min(by_time, 1.0)
        passes = self.progress.epoch + self.progress.batch / n_batches
        return min(max(by_time, passes / (epochs or DEFAULT_EPOCHS)), 1.0)

    def update(self, indices: list[int], done: float) -> None:
        # Seeding each update makes a resumed run the same as an unbroken one.
        random = np.random.default_rng([self.settings.seed, self.progress.updates, 0xDA7A])
        seed = int(random.integers(2**63))
        torch.manual_seed(seed)
        batch = self.examples.batch(indices, random)
        explore = self.settings.oracle == "dynamic" and done > WARM_UP
        beam = self.settings.beam if done > WARM_UP else 1
        words = sum(batch.lengths)
        stage = Stage(explore, beam, seed, done, self.settings.tag_weight)
        (batch_loss(self.network, batch, stage) / words).backward()
        self.optimizer.update(done)
        self.progress.updates += 1
        self.progress.words += words

    def evaluate(self) -> dict[str, float]:
        """Score the current weights on dev, and keep them if they are the best so far."""
        network = self.network.eval()
        parser = Parser(network, network.decoder(self.settings.beam > 1))
        scores = dev_scores(parser, self.dev, self.dev_beam)
        network.train()
        headline = HEADLINE[network.system.codec.kind]
        # A generative model's sample of dev is too small to choose weights by.
        if network.architecture.generative or scores[headline] >= self.progress.best.get(
            headline, 0
        ):
            self.progress.best = scores
            kept = network.weights(with_fixed=False)
            self.best = {name: weight.clone() for name, weight in kept.items()}
        return scores

    def _save(self) -> float:
        """Write a checkpoint, and return when the next is due."""
        started = time.perf_counter()
        optimizer = self.optimizer.state_dict()["state"]
        current = self.network.weights(with_fixed=False)
        Checkpoint(self.recipe, self.progress, current, self.best, optimizer).save(self.folder)
        wait = _LEAST_WORK_A_CHECKPOINT * (time.perf_counter() - started)
        return self.progress.seconds + max(wait, _SECONDS_BETWEEN_CHECKPOINTS)
