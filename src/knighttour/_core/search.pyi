from .arena import Arena
from .route import Route
from .watch import Watch

class Search(Arena):
    def without_limits(self) -> Search: ...
    def run(self, watch: Watch) -> Route | None: ...
