"""Other languages with the default settings: python -m bench.languages [arcs] [brackets] [xlm]

It first trains whichever model is missing, spaCy's too.
"""

import json
import sys
from pathlib import Path

import gardenpath as gp
from bench.contenders import Spacy
from bench.corpora import DATA, RUNS
from bench.measure import in_new_process
from bench.report import headline, print_table
from bench.runs import score, trained
from bench.train_peers import train_spacy

_BRACKETS = "icelandic_icepahc", "japanese_keyaki"
_BRACKET_MINUTES = 2.5
_XLM = {"encoder": "hf:FacebookAI/xlm-roberta-base", "frozen": True}
_XLM |= {"learning_rate": 0.003, "pretrained_learning_rate": 0.003}
_XLM_TREEBANK = "hungarian_szeged"
# Where its dev score is still rising at 2,400 steps.
_SPACY_STEPS = {"french_sequoia": "4800"}


def split(folder: Path, name: str) -> Path:
    return next(folder.glob(f"{name}.*.gz"))


def ours(folder: Path, suffix: str = "", **recipe: object) -> float:
    files = split(folder, "train"), split(folder, "dev")
    return score(
        trained(f"languages/{folder.name}{suffix}", files, **recipe), split(folder, "test")
    )


def spacy_score(folder: Path) -> float:
    """In a process of its own, which torch is kept out of."""
    run = RUNS / "languages" / f"spacy-{folder.name}"
    train_spacy(
        run,
        (split(folder, "train"), split(folder, "dev")),
        "xx",
        _SPACY_STEPS.get(folder.name, "2400"),
        "800",
    )
    return json.loads(in_new_process("bench.languages", "--spacy", run, split(folder, "test"))[1])


def print_spacy_score(run: str, test: str) -> None:
    gold = list(gp.read(test))
    parses = Spacy(blis=False, model=Path(run, "model-best")).many([tree.words for tree in gold])
    trees = [
        gp.DependencyTree(tree.words, heads, deprels, annotation=tree.annotation)
        for tree, (heads, deprels, _) in zip(gold, parses, strict=True)
    ]
    print(headline(gold, trees))


def arcs() -> None:
    rows = []
    for folder in sorted((DATA / "ud").iterdir()):
        words = sum(map(len, gp.read(split(folder, "train"))))
        own, peer = ours(folder), spacy_score(folder)
        rows.append([folder.name, f"{words:,}", f"{peer:.1f}", f"{own:.1f}", f"{own - peer:+.1f}"])
    print_table(["treebank", "training words", "spaCy", "gardenpath", "difference"], rows)


def brackets() -> None:
    rows = []
    for name in _BRACKETS:
        scores = [
            ours(DATA / "const" / name, f"-{delay}", delay=delay, minutes=_BRACKET_MINUTES)
            for delay in (0, 1, None)
        ]
        rows.append([name, *(f"{value:.1f}" for value in scores)])
    print_table(["treebank", "delay 0", "delay 1", "bidirectional"], rows)


def xlm() -> None:
    found = ours(DATA / "ud" / _XLM_TREEBANK, "-xlm", **_XLM)
    print_table(["treebank", "frozen xlm-roberta-base"], [[_XLM_TREEBANK, f"{found:.1f}"]])


TABLES = {"arcs": arcs, "brackets": brackets, "xlm": xlm}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--spacy"]:
        print_spacy_score(*sys.argv[2:])
    else:
        for table in sys.argv[1:] or TABLES:
            TABLES[table]()
