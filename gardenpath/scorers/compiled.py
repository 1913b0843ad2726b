"""Hands a slot or stack scorer's weights to its compiled twin."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from gardenpath.cy_ext.layer import Layer
from gardenpath.cy_ext.slots import SlotWeights
from gardenpath.cy_ext.stack import StackWeights
from gardenpath.cy_ext.system import System
from gardenpath.scorers.vocabulary import Vocabulary


def compiled_scorer(
    system: System,
    weight: Callable[[str], NDArray[Any]],
    vocabulary: Vocabulary | None,
    stack_layers: Any = None,
) -> SlotWeights | StackWeights:
    def layer(name: str) -> Layer:
        return Layer(weight(f"{name}.weight"), weight(f"{name}.bias"))

    drawing = None
    if vocabulary:
        drawing = layer("drawing.groups"), layer("drawing.words"), vocabulary.sizes
    slots = SlotWeights(system, weight("table"), layer("output"), drawing, bool(stack_layers))
    if not stack_layers:
        return slots
    return StackWeights(slots, stack_layers, weight("labels"), weight("empty"))
