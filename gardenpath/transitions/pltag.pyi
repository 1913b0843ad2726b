from gardenpath.cy_ext.system import System
from gardenpath.trees.lexicon_codec import LexiconCodec

class Pltag(System):
    codec: LexiconCodec
