from ..best.drawing import Drawing

class Seating:
    @property
    def width(self) -> int: ...

def seatings(drawing: Drawing, by_rows: bool) -> list[Seating]: ...
