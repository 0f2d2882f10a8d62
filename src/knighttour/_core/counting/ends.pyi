from collections.abc import Iterable

class BackStepper:
    def __init__(self, most_bytes: int) -> None: ...
    def take(
        self,
        step: bytes,
        reached: Iterable[bytes],
        later: Iterable[bytes],
        dealt_by: bytes,
        parts: int,
    ) -> tuple[list[bytes], int]: ...
