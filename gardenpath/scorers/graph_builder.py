"""Builds an ONNX graph with int8 products.

Activations are uint8 at one fixed scale. ONNX Runtime's own int8 LSTM takes its scale from the
data, so that a word's result would depend on the rest of its batch, and on later words.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from gardenpath.scorers.tensors import QUANTISED_ZERO, Tensors

_RUNTIME_DOMAIN = "com.microsoft"
_SCALE = np.float32(1 / 127)


class GraphBuilder:
    """Collects nodes. Each call adds one and returns the name of its output."""

    def __init__(self, tensors: Tensors, inline: bool = False) -> None:
        """With `inline` the graph holds its own weights."""
        self.tensors, self._inline = tensors, inline
        self.nodes: list[NodeProto] = []
        self.initializers: dict[str, TensorProto] = {}
        self.weight_names: list[str] = []
        self._count = 0
        self.scale, self.zero = self.constant(_SCALE), self.constant(QUANTISED_ZERO)

    def name(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def many(self, count: int, operator: str, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [self.name() for _ in range(count)]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.many(1, operator, *inputs, **attributes)[0]

    def constant(self, value: Any) -> str:
        name = self.name()
        self.initializers[name] = numpy_helper.from_array(np.asarray(value), name)
        return name

    def weight(self, name: str) -> str:
        """A placeholder, which the runtime fills from the model's tensors."""
        if self._inline:
            return self.constant(self.tensors[name])
        if name not in self.initializers:
            array = self.tensors[name]
            placeholder = TensorProto(
                name=name,
                dims=array.shape,
                data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
                data_location=TensorProto.EXTERNAL,
            )
            placeholder.external_data.add(key="location", value="weights.safetensors")
            self.initializers[name] = placeholder
            self.weight_names.append(name)
        return name

    def quantise(self, vectors: str) -> str:
        return self("QuantizeLinear", vectors, self.scale, self.zero)

    def matrix(self, *names: str) -> tuple[str, str]:
        """Torch weights side by side, as the right side of a product, and their scales."""
        joined = self("Concat", *map(self.weight, names), axis=1)
        return self("Transpose", joined), self.weight(f"{names[0]}.scale")

    def product(self, vectors: str, matrix: tuple[str, str], bias: str = "") -> str:
        inputs = vectors, matrix[0], self.scale, matrix[1], self.zero, "", bias
        return self("MatMulIntegerToFloat", *inputs, domain=_RUNTIME_DOMAIN)

    def linear(self, vectors: str, module: str) -> str:
        bias = self.weight(f"{module}.bias") if f"{module}.bias" in self.tensors else ""
        return self.product(vectors, self.matrix(f"{module}.weight"), bias)

    def filled(self, n_rows: str, size: int, value: Any) -> str:
        shape = self("Concat", n_rows, self.constant([size]), axis=0)
        return self("ConstantOfShape", shape, value=numpy_helper.from_array(np.array([value])))

    def subgraph(
        self, first_node: int, inputs: Mapping[str, int], outputs: Mapping[str, int]
    ) -> Any:
        """Move the nodes from `first_node` on into a graph of their own."""
        body = _graph(self.nodes[first_node:], inputs, outputs, rank=2)
        del self.nodes[first_node:]
        return body

    def serialised(self, inputs: Mapping[str, int], outputs: Mapping[str, int]) -> bytes:
        whole = _graph(self.nodes, inputs, outputs)
        whole.initializer.extend(self.initializers.values())
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        return helper.make_model(whole, opset_imports=opsets, ir_version=8).SerializeToString()


def _graph(
    nodes: list[NodeProto],
    inputs: Mapping[str, int],
    outputs: Mapping[str, int],
    rank: int | None = None,
) -> GraphProto:
    shape = None if rank is None else [None] * rank

    def described(values: Mapping[str, int]) -> list[Any]:
        return [helper.make_tensor_value_info(name, kind, shape) for name, kind in values.items()]

    return helper.make_graph(nodes, "gardenpath", described(inputs), described(outputs))
