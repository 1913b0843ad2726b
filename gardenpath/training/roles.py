"""Trains the roles of a PLTAG parser: the lexicon's candidates and the classifiers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import nn

from gardenpath.errors import InputError, UnderivableError
from gardenpath.registry import oracle
from gardenpath.roles.labeller import Labeller, hashed
from gardenpath.roles.pairs import Pair
from gardenpath.roles.propagation import Analysis, Propagation, slot_keys
from gardenpath.transitions.pltag import Pltag
from gardenpath.trees.elementary import ROOT
from gardenpath.trees.propositions import PropBankTree, Triple

Annotated = list[tuple[PropBankTree, set[Triple]]]
_ROWS, _WIDTH, _EPOCHS, _BATCH, _FEWEST_UPDATES = 40_000, 32, 6, 512, 300
# A word's own roles count from so many cases on. A node has roles if it had one so often, and they
# are those with at least this share.
_FEWEST_CASES, _LEAST_ROLED, _LEAST_SHARE = 3, 0.4, 0.08


@dataclass
class Cases:
    """What the gold derivations show."""

    features: list[tuple[str, ...]] = field(default_factory=list)
    roles: list[str | None] = field(default_factory=list)
    #: For each pair of keys, how often the node had each role, or None.
    nodes: defaultdict[tuple[str, str], Counter[str | None]] = field(
        default_factory=lambda: defaultdict(Counter)
    )

    def add(self, system: Pltag, tree: PropBankTree, gold: set[Triple]) -> None:
        role_of = {(triple.argument, triple.predicate): triple.role for triple in sorted(gold)}

        def judge(pair: Pair, features: tuple[str, ...]) -> str | None:
            self.features.append(features)
            self.roles.append(role := role_of.get((pair.argument.head, pair.predicate)))
            if pair.argument.slot != ROOT and not set(pair.path[:-1]) & set("/+"):
                word = propagation.text.words[pair.predicate]
                self.nodes[slot_keys(pair.tree, pair.argument.slot, word)][role] += 1
            return role

        propagation, early = Propagation(system, judge), {}
        for analysis in analyses(propagation, system, tree):
            word = analysis.words
            own = min((t for t in role_of if t[0] == word), default=None)
            keys = slot_keys(analysis.tree, ROOT, propagation.text.words[word])
            self.nodes[keys][own and role_of[own]] += 1
            for argument, _, keys in propagation.gaps(analysis):
                later = [pair for pair in role_of if pair[0] == argument and (pair[1] or 0) > word]
                if argument:
                    early[argument, keys] = role_of[min(later)] if later else None
        for (_, keys), role in early.items():
            self.nodes[keys][role] += 1

    def candidates(self) -> dict[str, list[str]]:
        general: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        for (_, key), counts in self.nodes.items():
            general[key] += counts
        found = {key: roles for key, counts in general.items() if (roles := _likely(counts))}
        for (own, key), counts in self.nodes.items():
            if counts.total() >= _FEWEST_CASES and _likely(counts) != found.get(key, []):
                found[own] = _likely(counts)
        return found


def analyses(propagation: Propagation, system: Pltag, tree: PropBankTree) -> Iterator[Analysis]:
    """After each word of the gold derivation."""
    derivation, analysis = oracle(system, tree).derivation(), Analysis()
    starts = [
        i for i, action in enumerate(derivation) if action in (system.word_move, system.end_move)
    ]
    for word, tag, start, end in zip(tree.words, tree.tags, starts, starts[1:], strict=False):
        propagation.add_word(word, tag)
        yield (analysis := propagation.after(analysis, derivation[start:end]))


def _likely(counts: Counter[str | None]) -> list[str]:
    roled = counts.total() - counts[None]
    if roled < _LEAST_ROLED * counts.total():
        return []
    return [role for role, count in counts.most_common() if role and count >= _LEAST_SHARE * roled]


def gold_cases(system: Pltag, annotated: Annotated) -> Cases:
    cases = Cases()
    for tree, gold in annotated:
        with suppress(UnderivableError):
            cases.add(system, tree, gold)
    if not any(cases.roles):
        raise InputError("the training trees have no verb with an argument")
    return cases


def train_labeller(cases: Cases, seed: int) -> Labeller:
    """Its reranker has no weights yet."""
    roles = [role for role, _ in Counter(cases.roles).most_common() if role]
    numbers = {role: number for number, role in enumerate(roles)}
    hashes = np.array([list(hashed(features)) for features in cases.features], np.uint32)
    keys, places, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    kept = np.argsort(-counts, kind="stable")[:_ROWS]
    size, row_of = len(kept), np.full(len(keys), -1)
    row_of[kept] = np.arange(size)
    rows = torch.from_numpy(row_of[places].reshape(hashes.shape))
    gold = torch.tensor([numbers.get(role or "", -1) for role in cases.roles])
    torch.manual_seed(seed)
    table, output = (
        nn.Parameter(0.02 * torch.randn(size, _WIDTH)),
        nn.Linear(_WIDTH, 1 + len(roles)),
    )
    optimizer = torch.optim.AdamW([table, *output.parameters()], weight_decay=0.15, fused=True)
    updates = max(_EPOCHS * len(rows) // _BATCH, _FEWEST_UPDATES)
    for update in range(updates):
        batch = torch.randint(len(rows), [_BATCH])
        # Hiding features keeps the rare ones, which a new text mostly lacks, from deciding alone.
        shown = ((torch.rand(_BATCH, rows.shape[1]) > 0.25) & (rows[batch] >= 0)) / 0.75
        hidden = nn.functional.embedding_bag(
            rows[batch].clamp(min=0), table, mode="sum", per_sample_weights=shown
        )
        scores, wanted = output(nn.functional.dropout(hidden.relu(), 0.1)), gold[batch]
        is_argument = (wanted >= 0).float()
        loss = nn.functional.binary_cross_entropy_with_logits(
            scores[:, 0], is_argument, reduction="sum"
        )
        loss += nn.functional.cross_entropy(scores[:, 1:], wanted, ignore_index=-1, reduction="sum")
        (loss / _BATCH).backward()
        optimizer.param_groups[0]["lr"] = 0.008 * (1 - update / updates)
        optimizer.step()
        optimizer.zero_grad()
    vectors, weight, bias = (w.numpy(force=True) for w in (table, output.weight, output.bias))
    return Labeller(
        roles, cases.candidates(), keys[kept], vectors, weight, bias, np.zeros(1, np.float32)
    )
