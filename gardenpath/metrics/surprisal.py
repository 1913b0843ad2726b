"""What a generative model's beam says about each word."""

import math
from typing import Any, NamedTuple

from gardenpath.cy_ext.search import Search
from gardenpath.errors import UsageError

_BITS = 1 / math.log(2)


class Measures(NamedTuple):
    #: In bits: by how much the word lowered the probability of all that the beam holds.
    surprisal: float
    #: In bits, over the analyses in the beam after the word.
    entropy: float
    #: How many actions the search took, over all hypotheses, to get from the word before to this.
    actions: int
    #: Whether the best analysis is no continuation of the one that was best before the word.
    changed: bool


def not_generative() -> UsageError:
    return UsageError(
        "this model is not generative: it scores trees for given words, and gives the words "
        "themselves no probability. Use en-rnng, or train one with --system rnng"
    )


def measures(search: Search, first: int, end: int) -> list[Measures]:
    if not search.generative:
        raise not_generative()
    moments = search.moments(max(first - 1, 0), end)
    before, found = moments.pop(0)[0] if first else 0.0, []
    for log_mass, entropy, actions, changed in moments:
        found.append(Measures(_bits(before - log_mass), _bits(entropy), actions, changed))
        before = log_mass
    return found


def surprisal_of_the_end(search: Search) -> float:
    """For a finished search."""
    scores = [score for _, score in search.ranking()]
    log_mass = max(scores) + math.log(sum(math.exp(score - max(scores)) for score in scores))
    last = search.moments(max(search.length - 1, 0), search.length)
    return _bits(last[0][0] - log_mass) if last else 0.0


def by_name(words: list[Measures]) -> dict[str, list[Any]]:
    """A list for each measure, rounded."""
    rows = [(round(s, 4), round(e, 4), actions, changed) for s, e, actions, changed in words]
    return {name: [row[place] for row in rows] for place, name in enumerate(Measures._fields)}


def _bits(nats: float) -> float:
    return max(0.0, nats * _BITS)
