from ..best.drawing import Drawing
from ..watch import Watch

_Square = tuple[int, int]

def connect(
    drawing: Drawing, tip: _Square, target: _Square | None, work: int, watch: Watch
) -> bool | None: ...
