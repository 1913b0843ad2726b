"""What a teacher's hints are worth, on the gold trees alone: python -m bench.hints"""

from bench.corpora import RUNS, ewt
from bench.pretrained import roberta
from bench.report import print_table
from bench.runs import score, trained
from gardenpath.corpus.labelling import Labelling

_STUDENT = {
    "system": "arc-eager", "embedding_size": 96, "lstm_size": 96, "hidden_size": 96,
    "coupled": True, "dropout": 0.15, "epochs": 8,
}  # fmt: skip

if __name__ == "__main__":
    hints = Labelling(roberta("frozen", "arc-eager"), RUNS / "hints" / "model-labelled").hints
    rows = []
    for weight in (0, 6):
        student = trained(f"hints/weight-{weight}", hints=hints, hint_weight=weight, **_STUDENT)
        rows.append([weight, f"{score(student, ewt('test')):.2f}"])
    print_table(["hint_weight", "LAS"], rows)
