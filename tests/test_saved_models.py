"""Models of every released format keep working. Never save those in saved_models/ again.

Each was trained on `toy_treebank` until it parsed it without a mistake, and pltag on
tests/roles/grammar.py.
"""

from pathlib import Path

import pytest

import gardenpath as gp
from gardenpath.model import FORMAT
from tests.roles.grammar import srl_text
from tests.toy import toy_treebank

SAVED = Path(__file__).with_name("saved_models")


def test_the_current_format_has_saved_models():
    assert list(SAVED.glob(f"format-{FORMAT}/*/model.json"))


@pytest.mark.parametrize("device", ["cpu", "cpu:0"], ids=["exported", "torch"])
@pytest.mark.parametrize(
    "name", sorted(str(p.relative_to(SAVED)) for p in SAVED.glob("*/*") if p.name != "pltag")
)
def test_a_saved_model_parses_as_it_did(name, device):
    parser = gp.load(SAVED / name, device)
    gold = toy_treebank(parser.system.codec.kind, 40, seed=1)
    assert list(parser.parse_many(tree.words for tree in gold)) == gold


@pytest.mark.parametrize("folder", sorted(SAVED.glob("*/pltag")), ids=lambda path: path.parent.name)
def test_a_saved_pltag_model_finds_the_roles_that_it_did(folder, tmp_path):
    (gold := tmp_path / "gold.srl").write_text(srl_text(20, seed=1))
    assert gp.evaluate_roles(gold, gp.follow_roles(gp.load(folder), gp.read(gold)))["f1"] == 100
