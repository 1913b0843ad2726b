"""roberta-base on EWT: python -m bench.pretrained [frozen] [thawed] [fine-tuned]

It first trains whichever model is missing, by the files in bench/configs/, into runs/roberta/.
"""

import sys
import time
from pathlib import Path

import gardenpath as gp
from bench.corpora import DEVICE, RUNS, ewt, gold_trees, layer_of
from bench.report import print_table
from bench.runs import score, trained
from gardenpath.training.settings import read_config

RECIPES = Path(__file__).with_name("configs")
TUNINGS = "frozen", "thawed", "fine-tuned"
#: The system for each kind of tree. Only the first tunes a transformer, which the other shares.
SYSTEMS = {"conllu": "arc-eager", "mrg": "in-order"}
_TIMED_SENTENCES = 300


def roberta(tuning: str, system: str, cached: bool = True) -> gp.Parser:
    """`cached`: a frozen model keeps the vectors of all that it parses."""
    folder = RUNS / "roberta" / f"{tuning}-{system}"
    if not cached and (folder / "model.json").exists():
        return gp.load(folder, DEVICE)
    shares = tuning != "frozen" and system != SYSTEMS["conllu"]
    recipe = read_config(RECIPES / f"roberta-{'shared' if shares else tuning}.toml")
    if shares:
        recipe["encoder"] = f"hf:{_folder(tuning, SYSTEMS['conllu'])}"
    elif tuning == "thawed":
        recipe["init"] = _folder("frozen", system)
    parser = trained(f"roberta/{tuning}-{system}", system=system, **recipe)
    return parser if cached else gp.load(folder, DEVICE)


def _folder(tuning: str, system: str) -> Path:
    """Of a model that another one builds on."""
    roberta(tuning, system, cached=False)
    return RUNS / "roberta" / f"{tuning}-{system}"


def outside_the_transformer(parser: gp.Parser) -> tuple[float, float]:
    """Words a second, and the percentage of the time that is not the transformer's."""
    words = parser.encoder.encoder.embedding
    words.cache, inside = None, []
    words.transformer.register_forward_pre_hook(lambda *_: inside.append(-time.process_time()))
    words.transformer.register_forward_hook(lambda *_: inside.append(time.process_time()))
    sentences = [tree.words for tree in gold_trees("test", "conllu")[:_TIMED_SENTENCES]]
    started = time.process_time()
    list(parser.parse_many(sentences))
    seconds = time.process_time() - started
    return sum(map(len, sentences)) / seconds, 100 * (1 - sum(inside) / seconds)


def row(tuning: str, system: str) -> list[str]:
    parser = roberta(tuning, system)
    found = score(parser, ewt("test", layer_of(system)))
    speed, share = outside_the_transformer(parser)
    return [tuning, system, f"{found:.2f}", f"{speed:,.0f}", f"{share:.1f}%"]


if __name__ == "__main__":
    print_table(
        ["roberta-base", "system", "LAS or F1", "words/s", "time outside the transformer"],
        [row(tuning, system) for tuning in sys.argv[1:] or TUNINGS for system in SYSTEMS.values()],
    )
