from ..goal import Goal

class Trials:
    def run(
        self, starts: list[tuple[int, int]], first_seed: int, trials: int
    ) -> tuple[list[int], list[float], bytes]: ...

class Passes(Trials):
    def __init__(self, goal: Goal, options: object, is_final: bool) -> None: ...
