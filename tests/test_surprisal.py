import csv
import json
import math
from pathlib import Path

import pytest
import torch

import gardenpath as gp
from gardenpath.cy_ext.search import Search
from gardenpath.scorers.lexicon import Lexicon, count_features
from gardenpath.scorers.network import Network
from gardenpath.scorers.settings import Architecture
from gardenpath.scorers.vocabulary import UNKNOWN_CLASSES, Vocabulary
from gardenpath.transitions.top_down import TopDown
from gardenpath.trees.span_codec import SpanCodec
from tests.toy import TINY, toy_treebank
from tests.untrained import untrained_network

WORDS = ["a", "b", "c"]


class OneAtATime(TopDown):
    most_opened = 1


def tiny_network(scorer):
    torch.manual_seed(0)
    system = OneAtATime(SpanCodec([(), ("A",), ("B",)], [["X"]]))
    shape = Architecture.chosen(generative=True, scorer=scorer, lstm_size=8, hidden_size=32)
    vocabulary = Vocabulary([UNKNOWN_CLASSES, WORDS[:2], WORDS[2:]])
    network = Network(system, Lexicon(list(count_features(WORDS))), shape, vocabulary=vocabulary)
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.25)
    return network.eval()


@torch.no_grad()
def enumerated(network, words):
    """The probabilities of each prefix and of the sentence, over every derivation in turn.

    It is all in torch, and each state is scored from scratch.
    """
    system, scorer = network.system, network.classifier
    projected = scorer.project(network.encoder([[*words, "a"]])[-1])
    totals, pending = [0.0] * (len(words) + 1), [([], 1.0)]
    while pending:
        actions, probability = pending.pop()
        state, search = system.start([*words, "a"]), walked(system, actions, len(words) + 1)
        for action in actions:
            state = state.apply(action)
        may_end = state.consumed > 0 and not state.stack
        choices = state.legal() + [system.end_move] * may_end
        hidden = scorer.hidden(
            projected, [search], [[max(search.ranking(), key=lambda entry: entry[1])[0]]]
        )
        chances = scorer.output(hidden)[0, choices].softmax(0).tolist()
        for action, chance in zip(choices, chances, strict=True):
            at_end, after = state.consumed == len(words), probability * chance
            if action == system.end_move:
                totals[-1] += after * at_end
            elif action == system.word_move and not at_end:
                after *= math.exp(-scorer.drawing(hidden, [words[state.consumed]]))
                totals[state.consumed] += after
                pending.append(([*actions, action], after))
            elif not at_end or system.action_name(action) == "reduce":
                pending.append(([*actions, action], after))
    return totals


def walked(system, actions, length):
    search = Search(system, 1, True, True).start(length)
    for action in actions:
        search.pending()
        scores = torch.full([1, system.n_actions], -1e9).index_fill(1, torch.tensor(action), 0)
        search.advance(scores.numpy())
        search.pending()
    return search


@pytest.mark.parametrize("scorer", ["stack", "slots"])
def test_an_exhaustive_beam_gives_the_prefix_probabilities_of_enumeration(scorer):
    network, words = tiny_network(scorer), ["b", "Zed", "c"]
    [reading] = gp.surprisal(gp.Parser(network, network.decoder()), [words], beam=10_000)
    bits = torch.tensor([*reading.surprisal, reading.end], dtype=torch.float64).cumsum(0)
    assert (2**-bits).tolist() == pytest.approx(enumerated(network, words), rel=1e-4)
    [narrow] = gp.surprisal(gp.Parser(network, network.decoder()), [words], beam=2)
    assert sum(narrow.surprisal) > sum(reading.surprisal) + 0.1


@pytest.mark.parametrize("name", ["rnng", "pltag"])
def test_the_next_word_or_the_end_has_probability_one(name):
    network = tiny_network("stack") if name == "rnng" else untrained_network(name)
    parser, first = gp.Parser(network, network.decoder()), "a"
    unknown = [
        "4x",
        "?",
        "UN",
        "Zed",
        "x-y",
        *(f"z{end}" for end in "ing ed ly ion er al y s q".split()),
    ]
    words = [word for word in network.vocabulary.numbers if word not in UNKNOWN_CLASSES] + unknown
    assert sorted(map(network.vocabulary.number, words)) == list(range(len(words)))
    readings = list(gp.surprisal(parser, [[first], *([first, word] for word in words)], beam=3000))
    total = 2 ** -readings[0].end + sum(2 ** -reading.surprisal[1] for reading in readings[1:])
    # PLTAG's predictions are too many to exhaust, and what its beam loses is missing.
    assert total == pytest.approx(1, abs=1e-4) if name == "rnng" else 0.7 < total < 1.0001


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rnng")
    trees = toy_treebank("phrase", 300)
    gp.train(trees, None, folder, system="rnng", epochs=5, language="en", **TINY)
    return folder


def test_it_learns_the_trees_and_what_is_surprising(model):
    parser, test = gp.load(model), toy_treebank("phrase", 30, seed=1)
    assert gp.evaluate(test, parser.parse_many(test))["f1"] > 90
    likely, unlikely = gp.surprisal(parser, [["kulo", "tomi"], ["tomi", "kulo"]])
    assert unlikely.surprisal[0] > likely.surprisal[0] + 3
    assert unlikely.surprisal[1] > likely.surprisal[1]


def test_a_stream_a_batch_and_torch_agree(model):
    parser, sentences = gp.load(model), [tree.words for tree in toy_treebank("phrase", 25)]
    readings = list(gp.surprisal(parser, sentences, threads=2))
    for words, reading in zip(sentences, readings, strict=True):
        stream = parser.stream()
        for count, word in enumerate(words, 1):
            stream.fork().push("sito")
            assert stream.push(word).measures == reading.measures[:count]
    for ours, theirs in zip(
        readings, gp.surprisal(gp.load(model, "cpu:0"), sentences), strict=True
    ):
        assert ours.surprisal == pytest.approx(theirs.surprisal, abs=0.1)


def table(result):
    return list(csv.DictReader(result.stdout.splitlines(), delimiter="\t"))


def test_the_users_numbering_is_kept(model, cli):
    def places(*options, stdin):
        rows = table(cli("surprisal", "-m", model, *options, stdin=stdin))
        return " ".join(f"{row['item']}.{row['position']}:{row['token']}" for row in rows)

    text = "We didn't. Go!\n\n=1\n"
    assert places("--from", "paragraphs", stdin=text) == (
        "1.1:We 1.2:did 1.2:n't 1.2:. 1.3:Go 1.3:! 3.1:= 3.1:1"
    )
    assert places("--from", "tokens", stdin="a b\n\n=1") == "1.1:a 1.2:b 3.1:'=1"
    expected = "x.7:I x.7:'m x.8:here x.8:. x.9:Go y.1:No"
    cells = "word\tzone\titem\nI'm\t7\tx\nhere.\t8\tx\nGo\t9\tx\nNo\t1\ty\n"
    for saved in (cells, cells.replace("\t", ","), "\ufeff" + cells.replace("\n", "\r\n")):
        assert places("--from", "table", stdin=saved) == expected
    for bad, message in [
        ("a,b\n", ":1: the table must begin"),
        ("item,word\n1,a\n2,b\n1,c", ":4: item 1"),
        ("item,word\n1,a\n,b", ":3: the row lacks"),
    ]:
        assert (
            message
            in cli("surprisal", "-m", model, "--from", "table", stdin=bad, fails=True).stderr
        )


def test_json_lines_and_the_plot(model, cli):
    options = "--from", "lines", "--to", "jsonl", "--plot", "a.svg"
    lines = cli("surprisal", "-m", model, *options, stdin="kulo $a$ tomi\n\n").stdout.splitlines()
    first, empty = map(json.loads, lines)
    assert len(first["words"]) == len(first["surprisal"]) == len(first["changed"]) > 3
    assert empty["words"] == empty["surprisal"] == []
    assert "kulo" in Path("a.svg").read_text()
    pushed = cli("stream", "-m", model, stdin="kulo $a$ tomi").stdout.splitlines()[:-1]
    assert [bits for line in pushed for bits in json.loads(line)["surprisal"]] == first["surprisal"]


def test_a_discriminative_model_refuses_and_says_why(cli, tmp_path):
    assert "not generative" in cli("surprisal", "-m", "en-con", stdin="Go.", fails=True).stderr
    with pytest.raises(gp.UsageError, match="not generative"):
        _ = gp.load("en-dep-stream").stream().push("Go").surprisal
    trees = toy_treebank("phrase", 200)
    parser = gp.train(
        trees, None, tmp_path / "m", system="rnng", generative=False, epochs=5, **TINY
    )
    assert gp.evaluate(trees, parser.parse_many(trees))["f1"] > 90
    for options, message in [
        ({"system": "in-order", "generative": True}, "cannot be generative"),
        ({"system": "rnng", "generative": True, "delay": 1}, "at delay 0"),
        ({"system": "rnng", "oracle": "dynamic"}, "only a static oracle"),
        ({"system": "pltag", "scorer": "stack"}, "takes the slots scorer"),
    ]:
        with pytest.raises(gp.UsageError, match=message):
            gp.train(trees, None, tmp_path / "refused", **options)
