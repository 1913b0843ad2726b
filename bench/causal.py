"""Strictly incremental phrase structure on a frozen GPT-2: python -m bench.causal

It first trains whichever model is missing. The LSTM's rows are those of bench/delays.py.
"""

from bench.budget_runs import Run
from bench.corpora import ewt
from bench.report import print_table
from bench.runs import keep_vectors, score, trained

GPT2 = {"encoder": "hf:openai-community/gpt2", "frozen": True, "epochs": 5, "hidden_size": 128}
GPT2 |= {"learning_rate": 0.003, "pretrained_learning_rate": 0.003}
_GCN = {"system": "attach-juxtapose", "scorer": "gcn", "oracle": "static"}
RECIPES = {
    "attach-juxtapose, gcn, delay 0": _GCN | {"delay": 0},
    "attach-juxtapose, gcn, delay 1": _GCN | {"delay": 1},
    "learned-tags, 32 codes, delay 0": {"system": "learned-tags", "codes": 32},
    "learned-tags, 256 codes, delay 0": {"system": "learned-tags", "codes": 256},
}


def main() -> None:
    parsers = {
        ("LSTM", f"attach-juxtapose, slots, delay {k}"): Run("attach-juxtapose", delay=k).parser()
        for k in (0, 1)
    }
    rows = [[*name, f"{score(parser, ewt('test', 'mrg')):.1f}"] for name, parser in parsers.items()]
    for name, recipe in RECIPES.items():
        parser = trained("gpt2/" + "-".join(name.replace(",", "").split()), **GPT2 | recipe)
        rows.append(["GPT-2", name, f"{score(parser, ewt('test', 'mrg')):.1f}"])
    keep_vectors(GPT2["encoder"])
    print_table(["encoder", "decoder", "F1"], rows)


if __name__ == "__main__":
    main()
