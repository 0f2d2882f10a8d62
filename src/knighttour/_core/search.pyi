from .arena import Arena
from .route import Route
from .watch import Watch

class Search(Arena):
    def run(self, watch: Watch) -> Route | None: ...
