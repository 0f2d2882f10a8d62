from ..goal import Goal
from ..watch import Watch

def model_of_rooms(
    goal: Goal, row_seams: list[int], col_seams: list[int], watch: Watch, seed: int
) -> bytes | None: ...
