class Network:
    @property
    def size(self) -> int: ...

class Improver:
    @property
    def gain(self) -> int: ...
