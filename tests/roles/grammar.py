"""A small grammar of English, as an .srl file."""

import random

from tests.toy import from_brackets

SUBJECTS = ["(NNS Banks)", "(NNS Firms)", "(DT The) (NN athlete)", "(DT The) (NN coach)"]
OBJECTS = ["(NNS measures)", "(NNS steps)", "(PRP$ her) (NNS goals)", "(PRP$ her) (NNS plans)"]
_OUT_OF_REACH = "(VP (VBD were) (PP (IN out) (PP (IN of) (NP (NN reach)))))"


def sentence(choose):
    """Its brackets, and for each predicate its spans as (role, number of words) from word 0 on."""
    subject, thing = choose.choice(SUBJECTS), choose.choice(OBJECTS)
    n, m = subject.count("("), thing.count("(")
    kind = choose.random()
    if kind < 0.4:
        # Some subjects are no agents, so a subject's role is open until its verb comes.
        verb, role = choose.choice([("take", "ARG0"), ("take", "ARG0"), ("become", "ARG1")])
        spans = [(role, n), ("ARGM-MOD", 1), ("V", 1), ("ARG1" if verb == "take" else "ARG2", m)]
        return f"(S (NP {subject}) (VP (MD will) (VP (VB {verb}) (NP {thing}))))", [spans]
    if kind < 0.85:
        spans = [("ARG0", n), ("V", 1), ("ARG1", m)]
        return f"(S (NP {subject}) (VP (VBD realized) (NP {thing})))", [spans]
    return f"(S (NP {subject}) (VP (VBD realized) (SBAR (S (NP {thing}) {_OUT_OF_REACH}))))", [
        [("ARG0", n), ("V", 1), ("ARG1", m + 4)],
        [(None, n + 1), ("ARG1", m), ("V", 1), ("ARG2", 3)],
    ]


def column(spans):
    cells = []
    for role, length in spans:
        own = ["*"] * length
        if role:
            own[0] = f"({role}*"
            own[-1] += ")"
        cells += own
    return cells


def srl_text(size, seed=0):
    choose, lines = random.Random(seed), []
    for number in range(size):
        brackets, predicates = sentence(choose)
        [tree] = from_brackets(brackets)
        for index, (labels, tag, word, closing) in enumerate(tree.walk()):
            bit = "".join(f"({label}" for label in labels) + "*" + ")" * closing
            roles = [column(spans)[index] for spans in predicates]
            lines.append(
                "\t".join(["doc", str(number), str(index), word, tag, bit, "-", "-", *roles])
            )
        lines.append("")
    return "\n".join(lines) + "\n"
