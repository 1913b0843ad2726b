"""The transition systems by name, each with its oracle."""

from collections.abc import Iterable

from gardenpath.cy_ext.oracle import Oracle
from gardenpath.cy_ext.system import System
from gardenpath.errors import UsageError
from gardenpath.oracles.arc_eager import ArcEagerOracle
from gardenpath.oracles.arc_standard import ArcStandardOracle
from gardenpath.oracles.attach_juxtapose import AttachJuxtaposeOracle
from gardenpath.oracles.in_order import InOrderOracle
from gardenpath.oracles.labels import LabelOracle
from gardenpath.oracles.pltag import PltagOracle
from gardenpath.oracles.shift_reduce import ShiftReduceOracle
from gardenpath.oracles.top_down import TopDownOracle
from gardenpath.transitions.arc_eager import ArcEager
from gardenpath.transitions.arc_standard import ArcStandard
from gardenpath.transitions.attach_juxtapose import AttachJuxtapose
from gardenpath.transitions.charts import AnySystem, Chart, LearnedTags
from gardenpath.transitions.in_order import InOrder
from gardenpath.transitions.labels import AbsoluteLabels, RelativeLabels
from gardenpath.transitions.pltag import Pltag
from gardenpath.transitions.shift_reduce import ShiftReduce
from gardenpath.transitions.top_down import TopDown
from gardenpath.trees.sentence import Sentence

# The first system for each kind of tree is the one that training picks by default.
_ORACLES: dict[type[System], type[Oracle]] = {
    ArcEager: ArcEagerOracle,
    ArcStandard: ArcStandardOracle,
    ShiftReduce: ShiftReduceOracle,
    InOrder: InOrderOracle,
    AttachJuxtapose: AttachJuxtaposeOracle,
    AbsoluteLabels: LabelOracle,
    RelativeLabels: LabelOracle,
    TopDown: TopDownOracle,
    Pltag: PltagOracle,
}
SYSTEMS = {system_type.name: system_type for system_type in _ORACLES}
#: All that can be trained: those, and the systems without transitions.
TRAINABLE: dict[str, type[AnySystem]] = {**SYSTEMS, **{s.name: s for s in (Chart, LearnedTags)}}
# Exploring measures no better on dev for these; see docs/benchmarks.md.
_STATIC_BY_DEFAULT = ArcStandard, InOrder


def system_type(name: str) -> type[AnySystem]:
    if name not in TRAINABLE:
        raise UsageError(f"unknown system {name!r}: choose from {', '.join(TRAINABLE)}")
    return TRAINABLE[name]


def systems_for(kind: str) -> list[str]:
    """The systems for `dependency` or `phrase` trees, the default first."""
    return [name for name, found in SYSTEMS.items() if found.codec_type.kind == kind]


def unrestricted_systems(kind: str) -> list[str]:
    """Those with a dynamic oracle, which no grammar or cap keeps from any tree."""
    return [name for name in systems_for(kind) if oracle_type(SYSTEMS[name]).is_dynamic]


def default_oracle(system: System) -> str:
    explores = oracle_type(system).is_dynamic and not isinstance(system, _STATIC_BY_DEFAULT)
    return "dynamic" if explores else "static"


def oracle_type(system: System | type[System]) -> type[Oracle]:
    return _ORACLES[SYSTEMS[system.name]]


def system(name: str, trees: Iterable[Sentence]) -> System:
    """The named system, with the labels of some gold trees."""
    found = system_type(name)
    if not issubclass(found, System):
        raise UsageError(f"{name} has no transitions: choose from {', '.join(SYSTEMS)}")
    return found(found.codec_type.from_trees(list(trees)))


def oracle(system: System, gold: Sentence) -> Oracle:
    """The system's oracle for one gold tree."""
    return oracle_type(system)(system, gold)
