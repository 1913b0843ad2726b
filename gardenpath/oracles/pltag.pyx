"""The PLTAG oracle, which is static: it follows the way in which induction cuts the gold tree."""

from libcpp.vector cimport vector

from gardenpath.cy_ext.state cimport State, initial_state
from gardenpath.cy_ext.system cimport System
from gardenpath.oracles.static cimport StaticOracle

from gardenpath.errors import UnderivableError
from gardenpath.trees.induction import Cut


cdef class PltagOracle(StaticOracle):
    serves = ("pltag",)

    def __cinit__(self, System system, gold):
        cdef vector[State] arena = vector[State](1, initial_state())
        cdef vector[int] legal = vector[int](system.n_actions)
        cdef int grow = system.moves.index("grow")
        numbers = system.codec.tree_numbers
        for move, tree in Cut(gold).steps():
            wanted = [system.moves.index(move)]
            if tree is not None:
                wanted.append(system.n_moves + numbers.get(tree, len(numbers)))
            for action in wanted:
                if not self.take(arena, legal, action):
                    name = move if tree is None else f"{move} {tree.show()}"
                    raise UnderivableError(f"the lexicon has no way to {name}", gold.origin)
            while tree is not None and self.take(arena, legal, grow):
                pass
        while self.take(arena, legal, system.moves.index("up")):
            pass

    cdef bint take(self, vector[State]& arena, vector[int]& legal, int action) except -1:
        """Take an action if it is legal."""
        cdef const State* state = &arena.back()
        cdef bint at_end = state.consumed == self.length
        cdef int i
        for i in range(self.system.legal(arena.data(), state, at_end, legal.data())):
            if legal[i] == action:
                self.system.extend(arena, arena.size() - 1, action)
                self.steps.push_back(action)
                return True
        return False
