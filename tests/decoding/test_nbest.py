import json
import math

import numpy as np
import pytest

import gardenpath as gp
from gardenpath.cy_ext.layer import Layer
from gardenpath.cy_ext.slots import SlotWeights, table_rows
from gardenpath.decoding.transitions import TransitionDecoder
from tests.cli.test_parse import validate
from tests.cy_ext.test_search import WIDTH, RandomEncoder
from tests.small_trees import PHRASE_SYSTEMS, system_with, words_of
from tests.toy import from_brackets, from_conllu

SENTENCE = "I saw the man with the telescope."


@pytest.mark.parametrize("name", PHRASE_SYSTEMS)
@pytest.mark.parametrize("beam_trained", [False, True])
def test_a_wide_beam_gives_the_list_that_enumeration_gives(name, beam_trained):
    """Each action has a fixed score."""
    system = system_with(name, "ab")
    bias = np.random.default_rng(0).standard_normal(system.n_actions, np.float32)
    best, pending = {}, [(0.0, system.start(words_of(3)))]
    while pending:
        score, state = pending.pop()
        if state.is_final:
            best[str(state.tree)] = max(score, best.get(str(state.tree), -math.inf))
        total = 0 if beam_trained else np.logaddexp.reduce(bias[state.legal()])
        pending += [(score + bias[a] - total, state.apply(a)) for a in state.legal()]
    total = np.logaddexp.reduce(list(best.values())) if beam_trained else 0
    table, output = (np.zeros((n, WIDTH), np.float32) for n in (table_rows(system), len(bias)))
    encoder = RandomEncoder(system, lambda shape: np.zeros(shape, np.float32))
    decoder = TransitionDecoder(SlotWeights(system, table, Layer(output, bias)), beam_trained)
    trees = gp.Parser(encoder, decoder).nbest(words_of(3), 1000)
    found = {str(tree): tree.scores.log_probability for tree in trees}
    assert len(trees) == len(best)
    assert found == pytest.approx({tree: score - total for tree, score in best.items()}, abs=1e-4)


def test_the_trees_are_distinct_ranked_and_led_by_the_beams_best(parser):
    trees = parser.nbest(SENTENCE, 12)
    scores = [tree.scores.log_probability for tree in trees]
    assert len(set(map(str, trees))) == 12
    assert [tree.scores.rank for tree in trees] == list(range(1, 13))
    assert scores == sorted(scores, reverse=True)
    assert 0.3 < sum(map(math.exp, scores)) <= 1
    assert parser.nbest(SENTENCE, 2, beam=8)[0] == parser.parse(SENTENCE, beam=8)
    lists = list(parser.nbest_many([["Go"], [], SENTENCE], 12, threads=2))
    assert (len(lists[1]), lists[2]) == (1, trees)


def test_a_beam_full_of_one_tree_is_widened(en_con):
    """Shift-reduce has many derivations of a flat phrase."""
    assert len(en_con.nbest("red, green, blue, black, white and brown", 4, beam=4)) == 4


def test_the_command(cli, tmp_path):
    def parse(*options):
        return cli(
            "parse", "--nbest", 3, "--confidence", *options, stdin=f"{SENTENCE} Go home!"
        ).stdout

    records = list(map(json.loads, parse("--to", "jsonl").splitlines()))
    assert [(r["id"], r["rank"]) for r in records] == [(i, k) for i in (1, 2) for k in (1, 2, 3)]
    assert records[0]["confidence"] > records[2]["confidence"]
    text = parse()
    validate(text, tmp_path)
    assert [tree.heads for tree in from_conllu(text)] == [record["heads"] for record in records]
    assert f"# tree_log_probability = {records[1]['log_probability']}\n" in text
    again = cli("parse", "--from", "conllu", stdin=text).stdout
    assert "ArcConfidence=" in text
    assert "onfidence" not in again
    assert "SpaceAfter=No" in again
    assert len(from_brackets(parse("-m", "en-con"))) == 6
    assert "between 1 and 1000" in cli("parse", "--nbest", 0, fails=True).stderr
