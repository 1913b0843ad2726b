"""Words a second in training, on one core: python -m bench.training_speed NAME"""

import json
import random
import sys
import tempfile
import time

from bench.corpora import ewt
from bench.train_peers import SPACY_MODEL

_SECONDS = 12


def ours() -> float:
    """With the recipe of `en-dep`. Scoring on dev is left out on both sides."""
    import gardenpath as gp
    from bench.recipes import RECIPES
    from gardenpath.model import Model

    dev = [next(gp.read(ewt("dev")))]
    with tempfile.TemporaryDirectory() as folder:
        settings = RECIPES["en-dep"] | {"minutes": _SECONDS / 60}
        del settings["teachers"]  # the gold trees alone, as for spaCy
        gp.train(ewt("train"), dev, folder, threads=1, verbose=False, **settings)
        provenance = Model.load(folder).provenance
    return provenance["words"] / provenance["seconds"]


def spacys(blis: bool) -> float:
    """At the batch size that its schedule ends with, which is the fastest that it uses."""
    import spacy
    from spacy.training import Corpus

    from bench.contenders import Spacy

    nlp = Spacy(blis).nlp
    corpus = Corpus(SPACY_MODEL.with_name("train.spacy"), gold_preproc=True, limit=6000)
    examples = list(corpus(nlp))
    random.Random(0).shuffle(examples)
    optimizer = nlp.resume_training()
    started, words = time.perf_counter(), 0
    for batch in spacy.training.minibatch_by_words(examples, 1000):
        nlp.update(batch, drop=0.1, sgd=optimizer)
        words += sum(map(len, batch))
        if time.perf_counter() - started > _SECONDS / 2:
            break
    return words / (time.perf_counter() - started)


if __name__ == "__main__":
    name = sys.argv[1]
    print(json.dumps(spacys(name == "spacy-blis") if name.startswith("spacy") else ours()))
