import random

import numpy as np
import pytest

import gardenpath as gp
from gardenpath.registry import SYSTEMS
from gardenpath.scorers.export import export_graph, export_tensors
from gardenpath.scorers.runtime import exported_encoder
from gardenpath.tag_usage import learned_tags
from tests.toy import VOCABULARY
from tests.untrained import untrained_network

LONG = "The horse raced past the barn fell , and the old man the boats that we saw there .".split()


# Beside the LSTM with the slot scorer, which every system is tried with.
OTHER_NETWORKS = [
    ("arc-eager", {"encoder": "attention"}),
    ("in-order", {"encoder": "tiny-gpt2"}),
    ("arc-standard", {"encoder": "tests.own_modules:RunningMean"}),
    ("arc-eager", {"scorer": "stack"}),
    ("shift-reduce", {"scorer": "stack"}),
    ("attach-juxtapose", {"scorer": "gcn"}),
    ("in-order", {"scorer": "tests.own_modules:Linear"}),
]
NETWORKS = [(name, {"generative": False}) for name in SYSTEMS] + OTHER_NETWORKS


def untrained(name, delay, tiny=None, **shape):
    """In torch and, if it can be, exported."""
    shape = {key: (tiny or {}).get(value, value) for key, value in shape.items()}
    network = untrained_network(name, delay=delay, **shape)
    encoders = [network]
    if network.architecture.is_exported:
        tensors = export_tensors(network)
        graph, names = export_graph(network, tensors)
        encoders.append(
            exported_encoder(network.architecture, graph, tensors, names, network.vocabulary)
        )
    return [gp.Parser(encoder, network.decoder()) for encoder in encoders]


def decided_by(parser, words, n):
    """The actions up to the one that consumes word n, and the tags so far, in a whole parse."""
    [course] = parser.follow_many([words])
    state, taken = parser.system.start(words), 0
    while state.consumed < n:
        state, taken = state.apply(course.actions[taken]), taken + 1
    return course.actions[:taken], parser.parse(words).tags[:n]


@pytest.mark.parametrize("delay", [0, 1, 2])
@pytest.mark.parametrize(("name", "shape"), NETWORKS, ids=str)
def test_later_words_change_no_earlier_action_or_tag(name, shape, delay, tiny):
    choose = random.Random(0)
    for parser in untrained(name, delay, tiny, **shape):
        the_last_word_seen_mattered = False
        for _ in range(12):
            n = choose.randint(1, 6)
            seen = choose.choices(VOCABULARY, k=n + delay)
            expected = decided_by(parser, seen, n)
            for n_later in (1, 1, 5):
                later = choose.choices(VOCABULARY, k=n_later)
                assert decided_by(parser, seen + later, n) == expected
            the_last_word_seen_mattered |= decided_by(parser, seen[:-1] + later, n) != expected
        assert the_last_word_seen_mattered


@pytest.mark.parametrize(
    ("name", "shape", "delay"),
    [(*network, delay) for network in NETWORKS for delay in (0, 1, 3)]
    + [("rnng", {}, 0), ("pltag", {}, 0)],
    ids=str,
)
def test_a_stream_ends_in_the_parse_and_keeps_what_is_agreed(name, shape, delay, tiny):
    parser, choose = untrained(name, delay, tiny, **shape)[-1], random.Random(0)
    for beam in (1, 4):
        stream = parser.stream(beam)
        for n in (0, 1, 2, 7, 70):
            words = choose.choices(VOCABULARY, k=n)
            snapshots = [stream.push(word) for word in words]
            tree = stream.finish()
            assert tree == parser.parse(words, beam)
            last, shown, agreed = None, set(), set()
            for pushed, snapshot in enumerate(snapshots, 1):
                consumed = max(pushed - delay, 0)
                assert (snapshot.words, snapshot.consumed) == (words[:pushed], consumed)
                assert snapshot.tags == tree.tags[:consumed] + [None] * (pushed - consumed)
                changes, last = snapshot.changes_since(last), snapshot
                assert set(changes.withdrawn) <= shown - agreed
                shown = shown - set(changes.withdrawn) | set(changes.added)
                agreed |= set(changes.agreed)
                assert (shown, agreed) == (set(snapshot.parts()), set(snapshot.agreed.parts()))
                assert agreed <= set(tree.parts())
                assert beam > 1 or shown == agreed
                assert str(snapshot).count("\n") == pushed


@pytest.mark.parametrize(
    ("name", "shape"), [*OTHER_NETWORKS, ("learned-tags", {}), ("pltag", {})], ids=str
)
def test_forks_of_any_network_are_independent(name, shape, tiny):
    parser, words = untrained(name, 1, tiny, **shape)[0], VOCABULARY[::-1] + VOCABULARY[:5]
    stream = parser.stream(beam=2)
    for count, word in enumerate(words):
        trial = stream.fork()
        trial.push("sito")
        stream.push(word)
        assert trial.finish() == parser.parse([*words[:count], "sito"], beam=2)
    assert stream.finish() == parser.parse(words, beam=2)


@pytest.mark.parametrize("delay", [0, 1])
@pytest.mark.parametrize("shape", [{}, {"encoder": "tiny-gpt2"}], ids=str)
def test_learned_tags_come_with_the_words_and_are_never_revised(shape, delay, tiny):
    [parser], words = untrained("learned-tags", delay, tiny, **shape), VOCABULARY * 3
    [tagged] = learned_tags(parser, [words])
    codes, stream, last = [code for _, code in tagged], parser.stream(), None
    assert len(set(codes)) > 2
    for pushed, word in enumerate(words, 1):
        snapshot, known = stream.push(word), pushed - delay
        assert snapshot.codes == codes[:known] + [None] * delay
        assert snapshot.changes_since(last).codes == [(known, codes[known - 1])] * (known > 0)
        last = snapshot
    assert stream.finish() == parser.parse(words)
    assert stream.finish().words == []


def test_the_exported_encoder_equals_the_torch_one_up_to_rounding():
    sentences = [VOCABULARY, VOCABULARY[:1], VOCABULARY[3:6]]
    expected, found = (parser.encoder.encode(sentences)[0] for parser in untrained("in-order", 2))
    assert np.linalg.norm(found - expected) < 0.15 * np.linalg.norm(expected)


def test_a_dependency_snapshot():
    stream = gp.load("en-dep-stream").stream()
    snapshots = [stream.push(word) for word in "She saw the dog .".split()]
    assert [snapshot.heads for snapshot in snapshots] == [
        [None],
        [None, None],
        [2, None, None],
        [2, None, None, None],
        [2, None, 4, 2, None],
    ]
    assert [snapshot.components for snapshot in snapshots] == [0, 1, 1, 2, 1]
    assert snapshots[2].deprels == ["nsubj", None, None]
    assert snapshots[2].xpos == ["PRP", "VBD", None]
    assert stream.finish().heads == [2, 0, 4, 2, 2]


def test_a_phrase_snapshot():
    stream = gp.load("en-con-stream").stream()
    *_, snapshot = map(stream.push, "She saw the old dog".split())
    assert snapshot.spans() == {(0, 1, ("NP",))}
    assert snapshot.open_nodes() == [(0, ("S",)), (1, ("VP",)), (2, ("NP",))]


def test_a_snapshot_never_changes():
    stream = gp.load("en-dep-stream").stream(beam=8)
    *_, snapshot = map(stream.push, LONG[:5])
    before = repr(snapshot.to_dict())
    snapshot.words.clear()
    snapshot.heads.clear()
    with pytest.raises(AttributeError):
        snapshot.heads = []
    for word in LONG * 5:
        stream.push(word)
    stream.finish().words.clear()
    stream.push("Next")
    assert repr(snapshot.to_dict()) == before


@pytest.mark.parametrize("beam", [1, 8])
@pytest.mark.parametrize("model", ["en-dep-stream", "en-con-stream"])
def test_forks_are_independent(model, beam):
    parser = gp.load(model)
    stream = parser.stream(beam)
    for count, word in enumerate(LONG * 2):
        trial = stream.fork()
        assert trial.snapshot() == stream.snapshot()
        trial.push("wreck")
        stream.push(word)
        trial.push("it")
        assert trial.finish() == parser.parse([*(LONG * 2)[:count], "wreck", "it"], beam)
    assert stream.finish() == parser.parse(LONG * 2, beam)


def test_refusals(en_dep, en_con):
    parser = gp.load("en-dep-stream")
    stream = parser.stream()
    for call, message in [
        (en_dep.stream, "needs the whole sentence.*en-dep-stream"),
        (en_con.stream, "needs the whole sentence.*en-con-stream"),
        (lambda: parser.stream(beam=0), "beam must be"),
        (lambda: stream.push(["a"]), "must be a string"),
        (lambda: stream.push("Go").changes_since(stream.fork().snapshot()), "another stream"),
    ]:
        with pytest.raises(gp.UsageError, match=message):
            call()
    assert (stream.finish().words, parser.delay, en_dep.delay) == (["Go"], 1, None)
