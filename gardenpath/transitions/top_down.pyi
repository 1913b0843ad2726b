from gardenpath.cy_ext.system import System

class TopDown(System):
    most_opened: int
