"""PLTAG's decoder: it reranks the finished beam, and gives each tree its triples."""

from collections.abc import Iterable
from typing import cast

from gardenpath.cy_ext.search import Search, best_items
from gardenpath.decoding.decoder import Encoded, Tags, trees_from
from gardenpath.decoding.transitions import StateScorer, TransitionDecoder
from gardenpath.roles.labeller import Labeller
from gardenpath.roles.reranking import Follower
from gardenpath.transitions.pltag import Pltag
from gardenpath.trees.files import Tree
from gardenpath.trees.lexicon_codec import LexiconCodec
from gardenpath.trees.phrase import PhraseTree
from gardenpath.trees.propositions import RoleTree
from gardenpath.trees.sentence import Sentence


class RoleDecoder(TransitionDecoder):
    system: Pltag

    def __init__(self, scorer: StateScorer, beam_trained: bool, labeller: Labeller | None) -> None:
        super().__init__(scorer, beam_trained)
        self.labeller = labeller

    def follower(self, words: Iterable[str] = (), tags: Iterable[int] = ()) -> Follower:
        """With the words that are known already, and their tags' numbers, which may be padded."""
        follower = Follower(self.system, self.labeller)
        for word, tag in zip(words, tags, strict=False):
            follower.propagation.add_word(word, self.system.codec.tagsets[0][tag])
        return follower

    def decode(self, sentences: list[Sentence], encoded: Encoded, beam: int) -> list[Tree]:
        projected, tags = encoded
        trees: list[Tree] = []
        for column, search in enumerate(self.search(sentences, projected, beam)):
            sentence, own = sentences[column], tags[:, column : column + 1]
            follower = self.follower(sentence.words, own.ravel().tolist())
            trees.append(self.finish(search, follower, sentence, own))
        return trees

    def finish(
        self, search: Search, follower: Follower, sentence: Sentence, tags: Tags
    ) -> RoleTree:
        search.put_first(best := follower.best(search))
        [tree] = trees_from(self.system, [sentence], *best_items([search]), tags)
        gave_up = follower.analysis(search, best).gave_up
        return RoleTree(cast(PhraseTree, tree), follower.triples(best), gave_up)


def transition_decoder(
    scorer: StateScorer, beam_trained: bool, labeller: Labeller | None = None
) -> TransitionDecoder:
    if isinstance(scorer.system.codec, LexiconCodec):
        return RoleDecoder(scorer, beam_trained, labeller)
    return TransitionDecoder(scorer, beam_trained)
