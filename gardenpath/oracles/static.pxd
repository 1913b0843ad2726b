from libcpp.vector cimport vector

from gardenpath.cy_ext.oracle cimport Oracle


cdef class StaticOracle(Oracle):
    cdef vector[int] steps  # the gold derivation, which a subclass works out when it is made
