"""Exports a network's encoder, taggers and projection as int8 tensors and an ONNX graph."""

import numpy as np
from onnx import TensorProto

from gardenpath.scorers.graph_builder import GraphBuilder
from gardenpath.scorers.network import Network
from gardenpath.scorers.settings import STACK_GRAPHS, Architecture
from gardenpath.scorers.tensors import (
    PRODUCT_LIMIT,
    QUANTISED_ZERO,
    TABLE_LIMIT,
    Tensors,
    quantised,
    restore,
)

_UINT8, _FLOAT = TensorProto.UINT8, TensorProto.FLOAT
# These take part in no int8 product.
_TABLES = "encoder.embedding.", "classifier.table", "classifier.output.", "classifier.drawing."


def export_tensors(network: Network) -> Tensors:
    tensors: Tensors = {"lexicon": network.lexicon.keys}
    weights = {name: weight.numpy(force=True) for name, weight in network.weights().items()}
    if not network.architecture.is_exported:
        return tensors | {name: np.asarray(weight, order="C") for name, weight in weights.items()}
    for name, weight in weights.items():
        if weight.ndim != 2:
            tensors[name] = weight.copy()
        elif name.startswith(_TABLES):
            tensors |= quantised({name: weight}, TABLE_LIMIT)
        else:
            # An LSTM's two matrices go into one product, so they share their scales.
            partners = {name, name.replace("_ih", "_hh"), name.replace("_hh", "_ih")}
            tensors |= quantised({other: weights[other] for other in partners}, PRODUCT_LIMIT)
    return tensors


def export_graph(network: Network, tensors: Tensors) -> tuple[bytes, list[str]]:
    """The serialised graph, and the names of the tensors that it needs."""
    graph = GraphBuilder(tensors)
    build = _whole_sentences if network.delay is None else _one_word
    return build(graph, network), graph.weight_names


def export_stack(tensors: Tensors) -> dict[str, bytes]:
    """The graphs of `ExportedStack`. It serves phrase systems, whose entries have no relation."""
    compose, push, read = (GraphBuilder(tensors, inline=True) for _ in STACK_GRAPHS)
    labels, lstm = tensors["classifier.labels"], "classifier.lstm"

    children = compose.linear(compose.quantise("children"), "classifier.compose")
    label = compose("Gather", compose.constant(labels[:, 1]), "labels")
    composed = compose("Tanh", compose("Add", children, label))

    bias = tensors[f"{lstm}.bias_ih"] + tensors[f"{lstm}.bias_hh"]
    bias = bias + restore(tensors, f"{lstm}.weight_ih") @ labels[0, 0]
    matrix = push.matrix(f"{lstm}.weight_ih", f"{lstm}.weight_hh")
    gates = push.product(push.quantise("inputs"), matrix, push.constant(bias))
    pushed = _lstm_cell(push, gates, "cells")

    summary = read.linear(read.quantise("inputs"), "classifier.read")
    graphs = (
        compose.serialised({"labels": TensorProto.INT32, "children": _FLOAT}, {composed: _FLOAT}),
        push.serialised({"inputs": _FLOAT, "cells": _FLOAT}, dict.fromkeys(pushed, _FLOAT)),
        read.serialised({"inputs": _FLOAT}, {summary: _FLOAT}),
    )
    return dict(zip(STACK_GRAPHS, graphs, strict=True))


def _whole_sentences(graph: GraphBuilder, network: Network) -> bytes:
    """What `SentenceEncoder` runs."""
    vectors = _embed_from_int8(graph)
    for layer in range(network.architecture.layers):
        vectors = _both_ways(graph, layer, vectors, network.architecture)
    inputs = {"features": TensorProto.INT32, "lengths": TensorProto.INT64}
    return graph.serialised(inputs, _read_out(graph, network, vectors))


def _one_word(graph: GraphBuilder, network: Network) -> bytes:
    """What `WordEncoder` runs: a step, with each layer's state among its inputs and outputs."""
    window = network.encoder.window
    vectors = graph(
        "Reshape",
        graph("Transpose", _embed(graph), perm=[1, 0, 2]),
        graph.constant([-1, window * network.architecture.embedding_size]),
    )
    inputs = {"features": TensorProto.INT32}
    states: dict[str, int] = {}
    for layer in range(network.architecture.layers):
        hidden, cell = f"hidden{layer}", f"cell{layer}"
        weights = _lstm_weights(graph, f"encoder.rightward.{layer}")
        gates = graph.product(graph("Concat", vectors, hidden, axis=1), *weights)
        vectors, new_cell = _lstm_step(graph, gates, cell, network.architecture)
        inputs |= {hidden: _UINT8, cell: _FLOAT}
        states |= {vectors: _UINT8, new_cell: _FLOAT}
    return graph.serialised(inputs, _read_out(graph, network, vectors) | states)


def _embed(graph: GraphBuilder) -> str:
    """From a table of floats, made at loading: for a single word, operators are the cost."""
    table = graph(
        "Mul",
        graph("Cast", graph.weight("encoder.embedding.weight"), to=_FLOAT),
        graph("Unsqueeze", graph.weight("encoder.embedding.weight.scale"), graph.constant([1])),
    )
    rows = graph("Gather", table, "features")
    return graph.quantise(graph("Tanh", graph("ReduceSum", rows, graph.constant([2]), keepdims=0)))


def _embed_from_int8(graph: GraphBuilder) -> str:
    """As fast in batches, with a quarter of the memory. A product scales the rows and sums them."""
    rows, scales = (
        graph("Gather", graph.weight(f"encoder.embedding.weight{part}"), "features")
        for part in ("", ".scale")
    )
    kinds = graph.constant([2])
    summed = graph("MatMul", graph("Unsqueeze", scales, kinds), graph("Cast", rows, to=_FLOAT))
    return graph.quantise(graph("Tanh", graph("Squeeze", summed, kinds)))


def _read_out(graph: GraphBuilder, network: Network, vectors: str) -> dict[str, int]:
    """The projected words, and their tags with the columns last."""
    tags = [
        graph("ArgMax", graph.linear(vectors, f"taggers.{column}"), axis=-1)
        for column in range(len(network.taggers))
    ]
    return {
        graph.linear(vectors, "classifier.project"): _FLOAT,
        graph("Concat", *tags, axis=-1): TensorProto.INT64,
    }


def _lstm_weights(graph: GraphBuilder, module: str) -> tuple[tuple[str, str], str]:
    bias = graph("Add", *(graph.weight(f"{module}.bias_{side}_l0") for side in ("ih", "hh")))
    # Multiplying the word inside the loop, along with the state, keeps the gates in the cache.
    return graph.matrix(f"{module}.weight_ih_l0", f"{module}.weight_hh_l0"), bias


def _lstm_step(graph: GraphBuilder, gates: str, cell: str, shape: Architecture) -> tuple[str, str]:
    """The new hidden state, as uint8, and the new cell."""
    hidden, cell = (_coupled_cell if shape.coupled else _lstm_cell)(graph, gates, cell)
    return graph.quantise(hidden), cell


def _lstm_cell(graph: GraphBuilder, gates: str, cell: str) -> tuple[str, str]:
    admit, keep, fresh, show = graph.many(4, "Split", gates, axis=1, num_outputs=4)
    cell = graph(
        "Add",
        graph("Mul", graph("Sigmoid", keep), cell),
        graph("Mul", graph("Sigmoid", admit), graph("Tanh", fresh)),
    )
    return graph("Mul", graph("Sigmoid", show), graph("Tanh", cell)), cell


def _coupled_cell(graph: GraphBuilder, gates: str, cell: str) -> tuple[str, str]:
    keep, fresh, show = graph.many(3, "Split", gates, axis=1, num_outputs=3)
    fresh = graph("Tanh", fresh)
    cell = graph("Add", fresh, graph("Mul", graph("Sigmoid", keep), graph("Sub", cell, fresh)))
    return graph("Mul", graph("Sigmoid", show), graph("Tanh", cell)), cell


def _both_ways(graph: GraphBuilder, layer: int, vectors: str, shape: Architecture) -> str:
    """One layer, uint8 in and out.

    The sentences and their mirror images pass through one loop as one batch, with two sets of
    weights. A lone sentence spends most of its time starting operators, and so it starts fewer.
    """

    def mirrored(words: str) -> str:
        return graph("ReverseSequence", words, "lengths", time_axis=0, batch_axis=1)

    weights = [_lstm_weights(graph, f"encoder.{way}.{layer}") for way in ("rightward", "leftward")]
    words = graph("Concat", vectors, mirrored(vectors), axis=1)
    n_rows = graph("Shape", words, start=1, end=2)
    initial = [
        graph.filled(n_rows, shape.lstm_size, zero) for zero in (QUANTISED_ZERO, np.float32(0))
    ]

    first_node = len(graph.nodes)
    hidden, cell, word = (graph.name() for _ in range(3))
    halves = graph.many(2, "Split", graph("Concat", word, hidden, axis=1), axis=0, num_outputs=2)
    gates = [graph.product(half, *own) for half, own in zip(halves, weights, strict=True)]
    new_hidden, new_cell = _lstm_step(graph, graph("Concat", *gates, axis=0), cell, shape)
    outputs = {new_hidden: _UINT8, new_cell: _FLOAT, graph("Identity", new_hidden): _UINT8}
    body = graph.subgraph(first_node, {hidden: _UINT8, cell: _FLOAT, word: _UINT8}, outputs)

    states = graph.many(3, "Scan", *initial, words, body=body, num_scan_inputs=1)[2]
    rightward, leftward = graph.many(2, "Split", states, axis=1, num_outputs=2)
    return graph("Concat", rightward, mirrored(leftward), axis=2)
