import json
import pickle
from pathlib import Path

import pytest

import gardenpath as gp
from gardenpath.metrics.roles import RoleCourse
from tests.roles.grammar import srl_text
from tests.toy import TINY, conllu, from_brackets, from_conllu

ATHLETE = "The athlete realized her goals were out of reach"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roles")
    (folder / "train.srl").write_text(srl_text(400))
    options = TINY | {"epochs": 8, "dropout": 0.05, "learning_rate": 0.02}
    gp.train(folder / "train.srl", None, folder / "model", system="pltag", **options)
    return folder


@pytest.fixture(scope="module")
def parser(folder):
    return gp.load(folder / "model")


def after_each_word(parser, text):
    [course] = gp.follow_roles(parser, [text.split()])
    return [
        {t.show(course.words) for t in triples} for triples in [*course.after_words, course.final]
    ]


def test_banks_will_take_measures(parser):
    known = {"(ARG0, Banks, take)", "(ARGM-MOD, will, take)"}
    assert after_each_word(parser, "Banks will take measures") == [
        {"({ARG0, ARG1}, Banks, nil)"},
        {"({ARG0, ARG1}, Banks, nil)", "(ARGM-MOD, will, nil)"},
        known | {"(ARG1, nil, take)"},
        known | {"(ARG1, measures, take)"},
        known | {"(ARG1, measures, take)"},
    ]


def test_the_athletes_goals_are_revised(parser):
    agent = {"(ARG0, athlete, realized)"}
    revised = agent | {"(ARG1, nil, realized)", "(ARG1, goals, were)", "(ARG2, nil, were)"}
    whole = agent | {"(ARG1, reach, realized)", "(ARG1, goals, were)", "(ARG2, reach, were)"}
    assert after_each_word(parser, ATHLETE) == [
        set(),
        {"({ARG0, ARG1}, athlete, nil)"},
        agent | {"(ARG1, nil, realized)"},
        agent | {"(ARG1, nil, realized)"},
        agent | {"(ARG1, goals, realized)"},
        *[revised] * 3,
        *[whole] * 2,
    ]


def test_a_batch_a_stream_a_fork_and_a_copy_agree(parser):
    words, stream = ATHLETE.split(), parser.stream()
    snapshots = [stream.push(word) for word in words[:5]]
    fork = stream.fork()
    assert fork.finish() == parser.parse(words[:5])
    snapshots += [stream.push(word) for word in words[5:]]
    assert stream.finish() == parser.parse(words) == pickle.loads(pickle.dumps(parser)).parse(words)
    shown = set()
    for before, snapshot in zip([None, *snapshots], snapshots, strict=False):
        added, withdrawn = snapshot.changed_triples(before)
        shown = shown - set(withdrawn) | set(added)
        assert shown == set(snapshot.triples)
    assert snapshots[0].predicted_nodes() == []
    assert snapshots[3].predicted_nodes() == [(3, ("NP",))]
    assert "NP?" in str(snapshots[3])


def test_a_sentence_without_a_complete_derivation_is_a_flagged_tree(parser, folder, cli):
    assert not parser.parse(["Banks", "will", "take", "steps"]).fallback
    tree = parser.parse(["Banks", "will", "take"], beam=1)
    assert (tree.fallback, tree.words) == (True, ["Banks", "will", "take"])
    result = cli(
        "parse", "-m", folder / "model", "--from", "tokens", "--beam", 1, stdin="Banks will take"
    )
    assert "without a complete derivation: 1" in result.stderr


def test_the_commands(folder, cli):
    model = "-m", folder / "model"
    table = cli("roles", *model, "--from", "tokens", stdin=f"{ATHLETE}\n\n").stdout
    assert "were      - (ARG1, goals, realized)" in table
    Path("test.srl").write_text(srl_text(20, seed=1))
    lines = cli("roles", "test.srl", *model, "--to", "jsonl").stdout
    records = list(map(json.loads, lines.splitlines()))
    assert len(records) == sum(len(tree) + 1 for tree in gp.read("test.srl"))
    assert {"role": None, "argument": 1, "predicate": None, "candidates": ["ARG0", "ARG1"]} in [
        triple for record in records for triple in record["triples"]
    ]
    scores = json.loads(
        cli("eval", "test.srl", "-", "--json", "--plot", "a.png", stdin=lines).stdout
    )
    assert (scores["f1"], scores["fallback"]) == (100, 0)
    brackets = cli("parse", "test.srl", *model).stdout
    assert (
        json.loads(cli("eval", "test.srl", "-", "--json", stdin=brackets).stdout)["tagging"] == 100
    )
    assert Path("a.png").stat().st_size
    assert "(S NP↓{ARG0} (VP take NP↓{ARG1}))" in cli("lexicon", "take", *model).stdout
    assert (
        "(ARG1, nil, take)"
        in cli("view", "Banks will take steps", "--from", "tokens", *model).stdout
    )
    assert "no lexicon and no roles" in cli("roles", "-m", "en-dep", stdin="Go.", fails=True).stderr
    assert (
        "<stdin>:1: expected a line" in cli("eval", "test.srl", "-", stdin="[1]", fails=True).stderr
    )


def rows(*cells):
    bits = ["(S(NP*)", "(VP*", "(PP*", "(NP*))))"]
    words = zip(["We", "go", "to", "Rome"], ["PRP", "VBP", "IN", "NNP"], bits, cells, strict=True)
    return "".join(
        f"d 0 {i} {w} {tag} {bit} - - {cell}\n" for i, (w, tag, bit, cell) in enumerate(words)
    )


def test_the_scores_worked_out_on_paper(tmp_path):
    (gold := tmp_path / "a.srl").write_text(rows("(ARG0*)", "(V*)", "(ARG4*", "*)"))
    agent, goal, wrong = gp.Triple("ARG0", 1, 2), gp.Triple("ARG4", 4, 2), gp.Triple("ARG1", 4, 2)
    after = [[gp.Triple(None, 1, None, ("ARG0",))], [], [agent], [agent, wrong]]
    course = RoleCourse(["We", "go", "to", "Rome"], after, [agent, goal])
    scores = gp.evaluate_roles(gold, [course])
    assert (scores["ups_by_word"], scores["ciss_by_word"]) == ([100, 0, 100, 100], [0, 0, 100, 50])
    assert (scores["f1"], scores["ups"], scores["ciss"]) == pytest.approx((100, 1200 / 14, 400 / 7))
    other_heads = from_conllu(conllu("We/2/nsubj go/0/root to/2/prep Rome/3/pobj"))
    assert gp.evaluate_roles(gold, [course], other_heads)["f1"] == 50


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("(ARG0*", "(V*)", "*", "*"), ":2: role column 1: V opens inside ARG0"),
        (("*", "(V*)", "(ARG4*", "*"), ":3: role column 1: ARG4 is never closed"),
        (("*", "(V*)", "*", "*)"), ":4: role column 1: a span closes"),
        (("*", "(V*)", "ARG4", "*"), ":3: role column 1: expected"),
        (("*", "(V*)", "* *", "*"), ":3: expected 9 columns, found 10"),
        (("(ARG0*)", "*", "*", "*"), ":1: role column 1: no word is marked"),
    ],
)
def test_a_malformed_role_column_is_named_with_its_line(tmp_path, cells, message):
    (tmp_path / "a.srl").write_text(rows(*cells))
    with pytest.raises(gp.InputError, match=f"a.srl{message}"):
        list(gp.read(tmp_path / "a.srl"))


def test_the_trees_of_the_role_file_are_those_of_the_treebank(data):
    with_roles, plain = (gp.read(data / "ewt" / f"ewt-dev.{layer}.gz") for layer in ("srl", "mrg"))
    assert list(with_roles) == list(plain)


def test_fine_tuning_on_brackets_adds_trees_and_keeps_the_roles(folder, tmp_path):
    trees = from_brackets("(S (NP (NNS Banks)) (VP (VBP act) (ADVP (RB fast))))") * 20
    options = {"init": folder / "model", "epochs": 1, "threads": 1, "verbose": False}
    tuned = gp.train(trees, trees[:1], tmp_path, **options)
    assert gp.lexicon_entries(tuned, "fast")[0].tree == "[VP VP* (ADVP fast)]"
    assert gp.Triple("ARG1", 4, 3) in tuned.parse(["Banks", "will", "take", "steps"]).triples
