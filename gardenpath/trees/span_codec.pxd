from gardenpath.trees.codec cimport Codec

cdef enum:
    # The reserved label, an empty chain, of a root that is no phrase: it has several children,
    # or is a lone word. It leaves no span behind.
    BARE_ROOT = 0


cdef class SpanCodec(Codec):
    pass
