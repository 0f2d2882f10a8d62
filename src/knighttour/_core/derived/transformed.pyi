from ..route import Route

class Transformed(Route):
    def __init__(
        self,
        original: Route,
        layers: int,
        axes: tuple[int, ...],
        flips: tuple[int, ...],
        first: int,
        direction: int,
    ) -> None: ...

def first_visited(route: Route) -> int: ...
def compare_squares(one: Route, other: Route, most: int) -> int: ...
