from pathlib import Path

import numpy as np
import pytest
import torch

import gardenpath as gp
from gardenpath.corpus import labelling
from gardenpath.corpus.hints import HINT_SIZE, as_hints
from gardenpath.model import Model
from gardenpath.training.hints import HintLoss, with_speech
from gardenpath.trees.speech import as_speech
from tests.toy import TINY, conllu, from_brackets, from_conllu, toy_treebank, write

OPTIONS = TINY | {"input_format": "tokens", "epochs": 3, "gold_repeats": 1}


@pytest.fixture
def raw(tmp_path):
    (tmp_path / "raw").mkdir()
    for seed in (1, 2):
        lines = (" ".join(tree.words) + "\n" for tree in toy_treebank("dependency", 200, seed))
        (tmp_path / "raw" / f"{seed}.txt").write_text("".join(lines))
    return tmp_path / "raw"


def test_the_student_learns_from_the_teacher_what_its_gold_trees_lack(toy_model, raw, tmp_path):
    test, gold = toy_treebank("dependency", 100, 9), toy_treebank("dependency", 3, 4)
    alone = gp.train(gold, test, tmp_path / "alone", epochs=3, **TINY)
    student = gp.distil(toy_model, raw, gold, test, tmp_path / "student", **OPTIONS)
    before, after = (gp.evaluate(test, p.parse_many(test))["las"] for p in (alone, student))
    assert after > max(95, before + 10)
    words = sum(len(file.read_text().split()) for file in raw.iterdir())
    assert Model.load(tmp_path / "student").provenance["model_labelled_words"] == words


def test_a_stopped_job_labels_only_what_is_left(toy_model, raw, tmp_path, monkeypatch):
    teacher, gold, calls = gp.load(toy_model), toy_treebank("dependency", 20), []
    in_batches = teacher.in_batches

    def stopping(run, shard, **options):
        calls.append(len(shard))
        if len(calls) == 3:
            raise KeyboardInterrupt
        return in_batches(run, shard, **options)

    monkeypatch.setattr(teacher, "in_batches", stopping)
    with pytest.raises(KeyboardInterrupt):
        gp.distil(teacher, raw, gold, None, tmp_path / "a", **OPTIONS)
    gp.distil(teacher, raw, gold, None, tmp_path / "a", resume=True, **OPTIONS)
    assert sum(calls) - calls[2] == 400 + 19  # and the gold sentences but one, for their hints
    calls.clear()
    gp.distil(
        teacher, raw, gold, None, tmp_path / "b", labels=tmp_path / "a/model-labelled", **OPTIONS
    )
    assert not calls
    one, other = ((tmp_path / name / "weights.safetensors").read_bytes() for name in "ab")
    assert one == other


def test_each_word_keeps_its_own_hint(toy_model, tmp_path):
    teacher, gold = gp.load(toy_model), toy_treebank("dependency", 30, 5)
    raw = [gp.Sentence(tree.words) for tree in toy_treebank("dependency", 30, 6)]
    job = labelling.Labelling(teacher, tmp_path)
    job.trees(raw)
    hints = job.hints(gold)
    for sentence in raw + gold:
        [alone] = as_hints(teacher.encode([sentence])[0], [len(sentence)])
        assert np.abs(hints[tuple(sentence.words)].astype(int) - alone).max() <= 1
    assert len(list(tmp_path.glob("*.conllu.gz"))) == 1


def test_shards_without_hints_still_teach(toy_model, raw, tmp_path):
    gold, labels = toy_treebank("dependency", 20), tmp_path / "labels"
    gp.distil(toy_model, raw, gold, None, tmp_path / "a", labels=labels, **OPTIONS)
    for file in labels.glob("*.npy"):
        file.unlink()
    student = gp.distil(toy_model, raw, gold, None, tmp_path / "b", labels=labels, **OPTIONS)
    assert gp.evaluate(gold, student.parse_many(gold))["las"] > 95
    one, other = (Model.load(tmp_path / name).tensors for name in "ab")
    assert not np.array_equal(one["classifier.table"], other["classifier.table"])
    assert not [name for name in one if "hint" in name]


def test_the_hint_loss_counts_the_words_that_have_hints():
    random = np.random.default_rng(0)
    hints = {("a", "b"): random.integers(-99, 99, (2, HINT_SIZE)).astype(np.int8)}
    loss, sentences = HintLoss(hints, HINT_SIZE, 3.0), [["c"] * 3, ["a", "b"]]
    loss.guess = torch.nn.Identity()
    vectors = torch.zeros(3, 2, HINT_SIZE)
    assert loss(vectors, sentences).item() == pytest.approx(2 * 3.0, rel=1e-3)
    vectors.normal_()
    vectors[:2, 1] = (torch.from_numpy(hints["a", "b"]) - loss.mean) / loss.spread
    assert loss(vectors, sentences).item() == 0


def test_a_spoken_copy_has_the_hints_of_its_written_words():
    [tree] = from_conllu(conllu("Ann/3/nsubj ,/1/punct Left/0/root !/3/punct"))
    hints = with_speech({tuple(tree.words): np.arange(4)}, [tree, as_speech(tree)])
    assert {words: list(hint) for words, hint in hints.items()} == {
        ("Ann", ",", "Left", "!"): [0, 1, 2, 3],
        ("ann", "left"): [0, 2],
    }


def test_a_limit_on_the_words_keeps_some_of_each_text():
    texts = [[gp.Sentence([word] * 9)] * 10_000 for word in "abc"]
    words = [w for shard in labelling.shards(texts, 10_000) for s in shard for w in s.words]
    assert set(words) == set("abc")
    assert 10_000 <= len(words) < 15_000


def test_only_a_few_of_many_texts_are_open_at_once():
    opened, most = set(), []

    def text(number):
        opened.add(number)
        most.append(len(opened))
        yield from [gp.Sentence(["a"] * 100)] * 9
        opened.remove(number)

    assert sum(map(len, labelling.shards(map(text, range(300)), None))) == 2700
    assert max(most) == 64


def test_what_cannot_work_is_refused_before_labelling(toy_model, raw, cli):
    write(Path("gold.conllu"), toy_treebank("dependency", 20))
    write(Path("gold.mrg"), toy_treebank("phrase", 20))
    command = (
        "distil",
        raw,
        "--teacher",
        toy_model,
        "--dev",
        "gold.conllu",
        "--out",
        "student",
        "--train",
    )
    for more, message in [
        (["gold.conllu"], "--from tokens"),
        (["gold.conllu", "--from", "tokens", "--scorer", "gcn"], "gcn scorer needs"),
        (["gold.conllu", "--from", "tokens", "--speech", 2], "speech must be"),
        (["gold.conllu", "missing.txt", "--from", "tokens"], "missing.txt"),
    ]:
        assert message in cli(*command, *more, fails=True).stderr
    assert not Path("student").exists()
    assert (
        "are phrase trees"
        in cli(*command, "gold.mrg", "--dev", "gold.mrg", "--from", "tokens", fails=True).stderr
    )


def test_trees_as_speech():
    [tree] = from_conllu(conllu("Ann/4/nsubj -/1/punct 5%/2/dep Left/0/root &/4/dep !/4/punct"))
    spoken = as_speech(tree)
    assert (spoken.words, spoken.heads) == (["ann", "5%", "left", "&"], [3, 1, 0, 3])
    assert as_speech(from_conllu(conllu("!/0/root a/1/dep"))[0]) is None
    [tree] = from_brackets("(S (PRN (, ,)) (VP (VB Go) (X (. ...))) (. !))")
    assert str(as_speech(tree)) == "(TOP (S (VP (VB go))))"
