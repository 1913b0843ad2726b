"""roberta-base on EWT: python -m bench.pretrained [frozen] [fine-tuned] [shared]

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
MODELS = [
    ("frozen", "arc-eager"),
    ("frozen", "in-order"),
    ("fine-tuned", "arc-eager"),
    ("shared", "in-order"),
]
_TIMED_SENTENCES = 300


def roberta(tuning: str, system: str, cached: bool = True) -> gp.Parser:
    """`cached`: a frozen model keeps the vectors of all that it parses."""
    folder = RUNS / "roberta" / f"{tuning}-{system}"
    if not cached and (folder / "model.json").exists():
        return gp.load(folder, DEVICE)
    recipe = read_config(RECIPES / f"roberta-{tuning}.toml")
    if tuning == "shared":
        roberta("fine-tuned", "arc-eager", cached=False)
        recipe["encoder"] = f"hf:{RUNS / 'roberta' / 'fine-tuned-arc-eager'}"
    parser = trained(f"roberta/{tuning}-{system}", system=system, **recipe)
    return parser if cached else gp.load(folder, DEVICE)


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
        [row(*model) for model in MODELS if model[0] in (sys.argv[1:] or model)],
    )
