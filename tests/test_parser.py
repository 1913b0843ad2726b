import itertools
import json
import random
import shutil
import subprocess
import sys

import pytest

import gardenpath as gp
from gardenpath.model import FORMAT
from tests.small_trees import is_tree

TEXT = """Short cuts make long delays. The committee, which met on Tuesday, didn't approve the plan.
When will the banks act? I think that she gave her brother a very old book about sailing."""


def test_the_bundled_dependency_model(en_dep):
    tree = en_dep.parse("She gave him an old book.")
    assert tree.heads == [2, 0, 2, 6, 6, 2, 2]
    assert tree.deprels == ["nsubj", "root", "iobj", "det", "amod", "obj", "punct"]
    assert tree.tags == ["PRON", "VERB", "PRON", "DET", "ADJ", "NOUN", "PUNCT"]
    assert tree.xpos == ["PRP", "VBD", "PRP", "DT", "JJ", "NN", "."]


def test_the_bundled_phrase_model(en_con):
    assert str(en_con.parse("She wants to leave.")) == (
        "(TOP (S (NP (PRP She)) (VP (VBZ wants) (S (VP (TO to) (VP (VB leave))))) (. .)))"
    )


@pytest.mark.parametrize(
    ("name", "layer", "metric", "floor"),
    [
        ("en-dep", "conllu", "las", 89.0),
        ("en-con", "mrg", "f1", 88.2),
        ("en-dep-stream", "conllu", "las", 86.0),
        ("en-con-stream", "mrg", "f1", 84.3),
    ],
)
def test_accuracy_on_dev(data, name, layer, metric, floor):
    gold = list(gp.read(data / "ewt" / f"ewt-dev.{layer}.gz"))
    assert gp.evaluate(gold, gp.load(name).parse_many(gold))[metric] > floor


@pytest.mark.parametrize("beam", [1, 4])
def test_batch_position_and_threads_change_nothing(parser, beam):
    choose, words = random.Random(0), TEXT.split()
    sentences = [choose.choices(words, k=choose.randint(1, 30)) for _ in range(250)]
    alone = [parser.parse(sentence, beam) for sentence in sentences]
    assert list(parser.parse_many(sentences, beam)) == alone
    assert list(parser.parse_many(reversed(sentences), beam, threads=3)) == alone[::-1]


@pytest.mark.parametrize("threads", [1, 2])
def test_parse_many_is_lazy(en_dep, threads):
    taken = itertools.count()
    trees = en_dep.parse_many((["Go", str(n)] for n in taken), threads=threads)
    assert next(trees).words == ["Go", "0"]
    assert next(taken) < 20_000


@pytest.mark.parametrize("threads", [1, 2])
def test_trees_before_a_bad_sentence_are_not_lost(en_dep, threads):
    trees = en_dep.parse_many([["Go"]] * 700 + [7], threads=threads)
    assert len(list(itertools.islice(trees, 700))) == 700
    with pytest.raises(gp.UsageError, match="expected a list of words"):
        next(trees)


@pytest.mark.parametrize(
    "words",
    [
        ["(", ":-)", "Acme(tm)", "10 000", " ", "\n", "", "\ud800"],
        ["😀", "e\u0301", "שלום", "http://example.org/" + "a" * 5000],
        [str(number) for number in range(1000)],
        ["and", "then", "we", "went", "home"] * 2000,
    ],
    ids=["odd", "unicode", "numbers", "transcript"],
)
def test_hard_sentences_get_one_tree_over_the_same_words(parser, words):
    tree = parser.parse(words)
    assert tree.words == words
    assert gp.evaluate([tree], [tree])["gold_sentences"] == 1
    if tree.kind == "dependency":
        tree.check()
        assert tree.heads.count(0) == 1
        assert str(tree).count("\n") == len(words)
        assert len(words) > 100 or is_tree(tree.heads)


@pytest.mark.parametrize(("name", "stride", "floor"), [("en-pltag", 8, 79), ("en-rnng", 16, 79)])
def test_the_generative_models_on_a_sample_of_dev(data, name, stride, floor):
    gold = list(gp.read(data / "ewt" / "ewt-dev.mrg.gz"))[::stride]
    assert gp.evaluate(gold, gp.load(name).parse_many(gold))["f1"] > floor


@pytest.mark.parametrize("name", ["en-pltag", "en-rnng"])
def test_the_generative_models_take_hard_sentences(name):
    odd = ["(", "10 000", " ", "\n", "", "\ud800", "😀", "שלום", "a" * 5000]
    sentences = [odd, [], ["and", "then", "we", "went", "home"] * 300, ["."]]
    parser = gp.load(name)
    trees = list(parser.parse_many(sentences, 4, confidence=True))
    assert [tree.words for tree in trees] == sentences
    assert trees == [parser.parse(words, 4) for words in sentences]
    assert (0, 2, ("X",)) in parser.parse(odd, keep=[(0, 2, "X")]).spans()


def test_empty_input(parser):
    assert parser.parse([]).words == parser.parse("").words == []
    assert [len(tree) for tree in parser.parse_many([["a"], [], ["b", "c"]])] == [1, 0, 2]
    assert parser.parse_text(" \n") == []


def test_parse_text(parser):
    assert [len(tree) for tree in parser.parse_text(TEXT)] == [6, 14, 6, 14]


def test_escaped_brackets_are_the_same_words(en_dep):
    plain, escaped = (en_dep.parse(["A", a, "b", b]) for a, b in ["()", ("-LRB-", "-RRB-")])
    assert (plain.heads, plain.xpos) == (escaped.heads, escaped.xpos)


def test_bad_requests(en_dep):
    for call, message in [
        (lambda: en_dep.parse(["a"], beam=0), "beam must be"),
        (lambda: en_dep.parse_many([], threads=0), "threads must be"),
        (lambda: en_dep.parse_many("Some text."), "use parse_text"),
        (lambda: en_dep.parse(["a", 1]), "must be a string"),
        (lambda: en_dep.parse(["a"] * 100_001), "more than 100,000 words"),
        (lambda: gp.load("en-nope"), "one of en-con, en-con-stream, en-dep"),
        (lambda: gp.load(device="nowhere"), "device 'nowhere' is not available"),
    ]:
        with pytest.raises(gp.GardenpathError, match=message):
            call()


def test_another_languages_model_refuses_raw_text(toy_model):
    parser = gp.load(toy_model)
    for call in (parser.parse, parser.parse_text):
        with pytest.raises(gp.UsageError, match="--from tokens"):
            call("kulo tomi")


def test_the_torch_encoder_serves_other_devices(en_dep):
    sentence = "She gave him an old book."
    assert gp.load("en-dep", device="cpu:0").parse(sentence) == en_dep.parse(sentence)


@pytest.mark.parametrize("file", ["model.json", "weights.safetensors", "encoder.onnx"])
def test_a_damaged_model_says_which_file(toy_model, tmp_path, file):
    damaged = shutil.copytree(toy_model, tmp_path / "model") / file
    damaged.write_bytes(damaged.read_bytes()[:-40])
    with pytest.raises(gp.ModelError, match=f"{file} is cut off or corrupt"):
        gp.load(damaged.parent)
    damaged.unlink()
    with pytest.raises(gp.ModelError, match=f"{file} is missing"):
        gp.load(damaged.parent)


def test_a_newer_model_says_so(tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(gp.ModelError, match="newer format"):
        gp.load(tmp_path)


def test_parsing_needs_no_torch_and_training_names_its_extra(tmp_path):
    program = """
import sys
sys.modules["torch"] = sys.modules["onnx"] = sys.modules["nltk"] = None
from gardenpath.cli import main
main(["parse"], standalone_mode=False)
for command in ("roles", "surprisal"):
    main([command, sys.argv[1]], standalone_mode=False)
main(["train", "--train", "a", "--out", "b"])
"""
    (text := tmp_path / "a.txt").write_text("We left.")
    done = subprocess.run([sys.executable, "-c", program, text], input=b"Go.", capture_output=True)
    assert b"(ARG0, We, left)" in done.stdout
    assert b"\tsurprisal\t" in done.stdout
    assert b"1\tGo\t" in done.stdout
    assert done.stderr.startswith(b"Error: training needs torch and onnx: install the `train`")
