class Trials:
    def run(
        self,
        starts: list[tuple[int, int]],
        first_seed: int,
        trials: int,
        summed: int,
        is_final: bool,
    ) -> tuple[list[int], list[float], bytes]: ...
