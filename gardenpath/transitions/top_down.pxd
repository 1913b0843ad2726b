cdef enum:
    REDUCE
    GENERATE
    FINISH

cdef enum:  # payload
    OPENED  # how many nodes were opened since the last word
    LAST_START  # of the innermost open node's last child; NONE if it has none yet
    LAST_LABEL  # NONE for a bare word
